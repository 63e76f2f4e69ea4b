//! The commands that set and query assembly programs' environment and local parameters.

use glam::Vec4;

use crate::base::{Result, Value};
use crate::command;
use crate::commands::Context;
use crate::objects::program::assembly::{ProgramTarget, parameter_range};

impl Context {
    /// `glProgramEnvParameter4*ARB`
    #[command(listed)]
    #[inline]
    pub fn program_env_parameter(&mut self, target: ProgramTarget, index: u32, value: Vec4) -> Result {
        self.program_env_parameters_now(target, index, &[value.into()])
    }

    /// `glProgramEnvParameters4fvEXT`
    #[command(listed)]
    #[inline]
    pub fn program_env_parameters(&mut self, target: ProgramTarget, first: u32, values: &[[f32; 4]]) -> Result {
        self.dirty |= self.objects.programs.assembly.set_environment(target, first, values)?;
        Ok(())
    }

    /// `glProgramLocalParameter4*ARB`
    #[command(listed)]
    #[inline]
    pub fn program_local_parameter(&mut self, target: ProgramTarget, index: u32, value: Vec4) -> Result {
        self.program_local_parameters_now(target, index, &[value.into()])
    }

    /// `glProgramLocalParameters4fvEXT`
    #[command(listed)]
    #[inline]
    pub fn program_local_parameters(&mut self, target: ProgramTarget, first: u32, values: &[[f32; 4]]) -> Result {
        let locals = &self.objects.programs.assembly.target(target)?.bound.locals;
        self.dirty |= locals.set(parameter_range(first, values.len(), target.local_parameters())?.start, values);
        Ok(())
    }

    /// `glGetProgramEnvParameter*vARB`
    #[command]
    pub fn get_program_env_parameter(&mut self, target: ProgramTarget, index: u32) -> Result<Value> {
        self.objects.programs.assembly.follow_matrices(&self.state.matrices, &mut self.dirty);
        Ok(self.objects.programs.assembly.environment(target, index)?.into())
    }

    /// `glGetProgramLocalParameter*vARB`
    #[command]
    pub fn get_program_local_parameter(&mut self, target: ProgramTarget, index: u32) -> Result<Value> {
        let locals = &self.objects.programs.assembly.target(target)?.bound.locals;
        Ok(locals.get(parameter_range(index, 1, target.local_parameters())?.start).into())
    }
}
