//! `glHint` (section 5.6).

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::state::{HintMode, HintTarget};

impl Context {
    /// `glHint`
    #[command(listed)]
    pub fn hint(&mut self, target: HintTarget, mode: HintMode) -> Result {
        self.state.hints[target.index()] = mode;
        Ok(())
    }
}
