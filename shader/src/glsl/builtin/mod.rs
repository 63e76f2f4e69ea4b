//! What the language predeclares: the variables of section 7 and the functions of section 8.

mod borrowed;
mod functions;
mod lookups;
mod state;
mod variables;

pub(super) use borrowed::{borrowed_overloads, borrowed_type};
pub(super) use functions::{Implementation, Math, MatrixElement, Need, Operation, Overload, Split, overloads};
pub(super) use lookups::{Access, Detail, Lookup};
pub(super) use state::{StatePart, state, structure};
pub(super) use variables::{BuiltinVariable, interpolated_color, variable};

/// `gl_MaxTextureCoords`.
pub(super) const TEXTURE_COORDINATES: u32 = crate::MAX_TEXTURE_UNITS as u32;
