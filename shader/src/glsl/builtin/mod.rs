//! What the language predeclares: the variables of section 7 and the functions of section 8.

mod functions;
mod lookups;
mod state;
mod variables;

pub(super) use functions::{Implementation, Math, Need, Operation, Overload, overloads};
pub(super) use lookups::{Detail, Lookup};
pub(super) use state::{StatePart, state, structure};
pub(super) use variables::{BuiltinVariable, variable};

/// `gl_MaxTextureCoords`.
pub(super) const TEXTURE_COORDINATES: u32 = crate::MAX_TEXTURE_UNITS as u32;
