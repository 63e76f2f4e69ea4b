//! `glFog` (section 3.10).

use crate::base::{Params, Result};
use crate::command;
use crate::commands::Context;
use crate::state::FogParam;

impl Context {
    /// `glFog`
    #[command(listed)]
    pub fn fog(&mut self, name: FogParam, value: Params) -> Result {
        self.dirty |= self.state.fog.set(name, value)?;
        Ok(())
    }
}
