//! The commands of `ATI_fragment_shader`.

use afterglow_shader::ati::{Arithmetic, Constant, Route};
use glam::Vec4;

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::state::Dirty;

/// The most names that `glGenFragmentShadersATI` finds at once.
const LONGEST_RUN: u32 = 1 << 20;

impl Context {
    /// `glGenFragmentShadersATI`. It returns the first of `range` consecutive names, or 0 if there is no such run.
    #[command]
    pub fn gen_fragment_shaders_ati(&mut self, range: u32) -> Result<u32> {
        if range == 0 {
            return Err(invalid_value!("`range` is 0"));
        }
        self.objects.programs.ati.require_no_definition()?;
        if range > LONGEST_RUN {
            return Ok(0);
        }
        let run = self.shared.ati.lock().generate_run(range);
        Ok(run.map_or(0, |run| run.start))
    }

    /// `glBindFragmentShaderATI`
    #[command(listed)]
    pub fn bind_fragment_shader_ati(&mut self, name: u32) -> Result {
        self.objects.programs.ati.bind(name, &self.shared.ati)?;
        self.dirty |= Dirty::PROGRAMS;
        Ok(())
    }

    /// `glDeleteFragmentShaderATI`
    #[command]
    pub fn delete_fragment_shader_ati(&mut self, name: u32) -> Result {
        self.dirty |= self.objects.programs.ati.delete(name, &self.shared.ati)?;
        Ok(())
    }

    /// `glBeginFragmentShaderATI`
    #[command]
    pub fn begin_fragment_shader_ati(&mut self) -> Result {
        self.objects.programs.ati.begin_definition()?;
        self.dirty |= Dirty::PROGRAMS;
        Ok(())
    }

    /// `glEndFragmentShaderATI`. It ends the definition even if the shader is refused.
    #[command]
    pub fn end_fragment_shader_ati(&mut self) -> Result {
        self.objects.programs.ati.end_definition()?;
        self.dirty |= Dirty::PROGRAMS;
        Ok(())
    }

    /// `glPassTexCoordATI` and `glSampleMapATI`
    #[command]
    pub fn route_ati(&mut self, route: Route) -> Result {
        Ok(self.objects.programs.ati.definition()?.route(route)?)
    }

    /// `glColorFragmentOp*ATI`
    #[command]
    pub fn color_fragment_op_ati(&mut self, instruction: Arithmetic, mask: [bool; 3]) -> Result {
        Ok(self.objects.programs.ati.definition()?.color(instruction, mask)?)
    }

    /// `glAlphaFragmentOp*ATI`
    #[command]
    pub fn alpha_fragment_op_ati(&mut self, instruction: Arithmetic) -> Result {
        Ok(self.objects.programs.ati.definition()?.alpha(instruction)?)
    }

    /// `glSetFragmentShaderConstantATI`. Inside a definition, the value is that shader's own.
    #[command(listed)]
    pub fn set_fragment_shader_constant_ati(&mut self, constant: Constant, value: Vec4) -> Result {
        self.dirty |= self.objects.programs.ati.set_constant(constant, value);
        Ok(())
    }
}
