//! Buffer objects (section 2.9).
//!
//! Their data lives in ordinary memory, so mapping one never waits and a write never races a draw. The GPU gets
//! converted copies: `draw/kept/` keeps those of buffers that stay the same, or nearly.

mod changes;
mod enums;
mod index_ranges;
mod mapped_copy;
mod object;
mod pending;

use changes::*;
pub use enums::*;
pub(crate) use index_ranges::*;
pub use mapped_copy::*;
pub(crate) use object::*;
pub(crate) use pending::*;
