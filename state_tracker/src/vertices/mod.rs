//! Vertices on their way to a draw (sections 2.6 to 2.8).
//!
//! | File | Job |
//! |---|---|
//! | `immediate` | Gathers those between `glBegin` and `glEnd` |
//! | `array`, `interleaved`, `indices` | The formats of arrays and of indices |
//! | `fetch` | Converts an array's elements to vec4s |
//! | `source`, `flat_quads` | The one interface through which a draw reads vertices of any kind |
//! | `primitive` | Joins them into points and triangles |

mod array;
mod fetch;
mod flat_quads;
mod immediate;
mod indices;
mod interleaved;
mod primitive;
mod source;

pub use array::*;
pub use fetch::*;
pub(crate) use flat_quads::*;
pub(crate) use immediate::*;
pub use indices::*;
pub use interleaved::*;
pub use primitive::*;
pub(crate) use source::*;
