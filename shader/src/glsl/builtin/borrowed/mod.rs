//! The types and functions that the lenient dialect borrows from Cg and from later versions of GLSL.
//!
//! NVIDIA compiled GLSL with its Cg compiler, which knew all of these whatever a shader's `#version` said. None of the
//! names is reserved in GLSL 1.20, so each is looked up only after the shader's own.

mod functions;
mod lookups;
mod types;

use super::Overload;
pub(in crate::glsl) use types::borrowed_type;

/// The overloads of a name that GLSL 1.20 lacks. For `abs` and its like, they add to GLSL's own.
pub(in crate::glsl) fn borrowed_overloads(name: &str) -> Vec<Overload> {
    functions::overloads(name).or_else(|| lookups::overloads(name)).unwrap_or_default()
}
