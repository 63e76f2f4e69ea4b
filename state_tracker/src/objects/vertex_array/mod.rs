//! Vertex arrays (section 2.8).

mod array;
mod binding;
mod object;
mod source;

pub(crate) use array::*;
pub(crate) use binding::*;
pub(crate) use object::*;
pub(crate) use source::*;
