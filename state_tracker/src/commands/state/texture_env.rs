//! `glActiveTexture` and `glTexEnv` (section 3.8.13).

use afterglow_shader::fixed::texture_shaders::consistency;

use crate::base::{Params, Profile, Result, Value};
use crate::command;
use crate::commands::{Context, es1};
use crate::state::{Dirty, ImageUnit, TexEnvParam, TexEnvTarget};

impl Context {
    /// `glActiveTexture`
    #[command(listed)]
    pub fn active_texture(&mut self, unit: ImageUnit) -> Result {
        self.state.texturing.active = unit;
        self.state.texturing.selected_transform = None;
        Ok(())
    }

    /// `glTexEnv`
    #[command(listed)]
    pub fn tex_env(&mut self, target: TexEnvTarget, name: TexEnvParam, value: Params) -> Result {
        if self.profile() == Profile::OpenGlEs1 {
            es1::check_tex_env(name, value)?;
        }
        self.dirty |= self.state.set_tex_env(target, name, value)?;
        Ok(())
    }

    /// `glGetTexEnv`
    #[command]
    pub fn get_tex_env(&mut self, target: TexEnvTarget, name: TexEnvParam) -> Result<Value> {
        match self.state.get_tex_env(target, name, |color| self.queried_color(color))? {
            Some(value) => Ok(value),
            None => self.is_shader_consistent().map(Value::from),
        }
    }

    /// `GL_SHADER_CONSISTENT_NV`, which has an answer whether or not texture shaders are on.
    fn is_shader_consistent(&mut self) -> Result<bool> {
        let active = self.state.texturing.shader_unit()?;
        let stages = self.state.texturing.shaders.map(|shader| shader.stage);
        let mut types = [None; _];
        // Making a texture complete may move its images, which the next draw has to find again.
        self.dirty |= Dirty::TEXTURES;
        for (unit, stage) in stages.iter().enumerate() {
            if let Some(target) = stage.operation.target() {
                let texture =
                    self.objects.textures.complete(unit, target, &self.state.enables, self.drawer.recorder())?;
                types[unit] = texture.map(|texture| texture.texel_type());
            }
        }
        Ok(consistency(&stages, &types)[active])
    }
}
