//! Display lists (section 5.4).
//!
//! A list is a run of nodes. Most are a command with its arguments, closed over by `#[command(listed)]`. Vertex
//! commands are kept as data, so that `glEndList` can fold them into geometry.

mod call;
mod fold;
mod names;
mod record;

use call::*;
use fold::*;
pub use names::*;
pub use record::*;
