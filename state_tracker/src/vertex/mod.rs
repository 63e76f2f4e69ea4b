//! Where vertices come from: immediate mode and arrays (sections 2.6 to 2.8).

mod array;
mod draw;
mod fetch;
mod flat_quads;
mod immediate;
mod interleaved;
mod object;
mod primitive;
mod source;

pub use array::*;
pub(crate) use draw::ArraySource;
pub use draw::IndexType;
pub(crate) use fetch::Format;
pub use fetch::{ComponentType, padded};
pub(crate) use flat_quads::FlatQuads;
pub(crate) use immediate::Immediate;
pub use interleaved::InterleavedFormat;
pub(crate) use object::*;
pub(crate) use primitive::Elements;
pub use primitive::Primitive;
pub(crate) use source::*;
