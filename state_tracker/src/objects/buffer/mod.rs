//! Buffer objects (section 2.9).
//!
//! Their data lives in ordinary memory, so mapping one never waits and a write never races a draw. The GPU gets
//! converted copies: `draw/meshes.rs` keeps those of buffers that stay the same.

mod enums;
mod mapped_copy;
mod object;

pub use enums::*;
pub use mapped_copy::*;
pub(crate) use object::*;
