//! `glEnable`, `glDisable` and `glIsEnabled`.

use crate::base::{AnyEnum, Enumerant, Profile, Result, consts};
use crate::command;
use crate::commands::Context;
use crate::state::Capability;
use crate::vertices::ClientArray;

impl Context {
    /// `glEnable`
    #[command(listed)]
    pub fn enable(&mut self, capability: Capability) -> Result {
        self.dirty |= self.state.switch(capability, true)?;
        Ok(())
    }

    /// `glDisable`
    #[command(listed)]
    pub fn disable(&mut self, capability: Capability) -> Result {
        self.dirty |= self.state.switch(capability, false)?;
        Ok(())
    }

    /// `glIsEnabled`, for a [`Capability`] or a client array.
    #[command]
    pub fn is_enabled(&mut self, name: AnyEnum) -> Result<bool> {
        if let Some(array) = ClientArray::from_gl(name.0) {
            return Ok(self.objects.arrays.is_enabled(array));
        }
        if name.0 == consts::VERTEX_ARRAY_RANGE_NV {
            return Ok(self.objects.arrays.range.is_enabled);
        }
        if self.profile() == Profile::OpenGlEs1 && name.0 == consts::POINT_SIZE_ARRAY_OES {
            return Ok(self.objects.arrays.has_point_sizes());
        }
        self.state.is_enabled(Capability::parse(name.0)?)
    }
}
