//! `glTexGen` (section 2.11.4).

use crate::base::{Params, Result, Value};
use crate::command;
use crate::commands::Context;
use crate::state::{TexCoordName, TexGenParam};

impl Context {
    /// `glTexGen`
    #[command(listed)]
    pub fn tex_gen(&mut self, coordinate: TexCoordName, name: TexGenParam, value: Params) -> Result {
        let unit = self.state.texturing.fixed_unit()?;
        self.dirty |= self.state.texturing.generate[unit].set(coordinate, name, value, &self.state.matrices)?;
        Ok(())
    }

    /// `glGetTexGen`
    #[command]
    pub fn get_tex_gen(&mut self, coordinate: TexCoordName, name: TexGenParam) -> Result<Value> {
        let unit = self.state.texturing.fixed_unit()?;
        Ok(self.state.texturing.generate[unit].get(coordinate, name))
    }
}
