//! The switches and the queries (sections 4.1 and 6.1).

use crate::base::consts::*;
use crate::base::{AnyEnum, Enumerant, Listed, Result, Value};
use crate::commands::Context;
use crate::state::Capability;

/// OpenGL ES lists every format that it takes, where OpenGL lists those for general use.
const COMPRESSED_FORMATS: [u32; 4] = [
    COMPRESSED_RGB_S3TC_DXT1_EXT,
    COMPRESSED_RGBA_S3TC_DXT1_EXT,
    COMPRESSED_RGBA_S3TC_DXT3_EXT,
    COMPRESSED_RGBA_S3TC_DXT5_EXT,
];

/// The profile's part of `glGet`'s table, which comes before the others. It gives `None` for a name that is not its own.
pub(crate) fn get(name: u32) -> Option<Value> {
    match name {
        NUM_COMPRESSED_TEXTURE_FORMATS => Some(COMPRESSED_FORMATS.len().into()),
        COMPRESSED_TEXTURE_FORMATS => Some(COMPRESSED_FORMATS.into()),
        _ => None,
    }
}

/// One of the profile's switches. It has the names of the texture targets too, but cannot switch those.
fn capability(name: AnyEnum) -> Result<Capability> {
    let capability = Capability::from_gl(name.0).filter(|capability| !capability.is_per_unit());
    capability.ok_or_else(|| invalid_enum!("{name} is no switch in OpenGL ES 2.0"))
}

impl Context {
    /// `glEnable`
    pub fn es2_enable(&mut self, name: AnyEnum) -> Result<Listed> {
        self.enable(capability(name)?)
    }

    /// `glDisable`
    pub fn es2_disable(&mut self, name: AnyEnum) -> Result<Listed> {
        self.disable(capability(name)?)
    }

    /// `glIsEnabled`
    pub fn es2_is_enabled(&mut self, name: AnyEnum) -> Result<bool> {
        self.state.is_enabled(capability(name)?)
    }
}
