//! `ARB_vertex_program` and `ARB_fragment_program`.

mod object;
mod parameters;

pub use object::*;
pub(crate) use parameters::*;
