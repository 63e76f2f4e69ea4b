//! `glActiveTexture` and `glTexEnv` (section 3.8.13).

use crate::base::{Params, Profile, Result, Value};
use crate::command;
use crate::commands::{Context, es1};
use crate::state::{ImageUnit, TexEnvParam, TexEnvTarget};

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
        self.state.get_tex_env(target, name, |color| self.queried_color(color))
    }
}
