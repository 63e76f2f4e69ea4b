//! What the language predeclares: the variables of section 7 and the functions of section 8.

mod borrowed;
mod es;
mod functions;
mod gpu_shader4;
mod lookups;
mod state;
mod variables;

pub(super) use borrowed::{borrowed_overloads, borrowed_type};
use functions::overloads;
pub(super) use functions::{Implementation, Math, MatrixElement, Need, Operation, Overload, Split};
pub(super) use lookups::{Access, Detail, Lookup};
pub(super) use state::{StatePart, state, structure};
pub(super) use variables::{BuiltinVariable, extension_of, interpolated_color, variable};

use super::language::{Extension, Language};

/// `gl_MaxTextureCoords`.
pub(super) const TEXTURE_COORDINATES: u32 = crate::MAX_TEXTURE_UNITS as u32;

/// Every overload that `language` gives a name, whatever else it needs.
pub(super) fn overloads_in(language: &Language, name: &str) -> Vec<Overload> {
    if language.is_es() {
        es::overloads(name)
    } else if language.has(Extension::GpuShader4) {
        gpu_shader4::overloads(name)
    } else {
        overloads(name)
    }
}
