//! Vertices on their way to a draw (sections 2.6 to 2.8).
//!
//! | File | Job |
//! |---|---|
//! | `immediate` | Gathers those between `glBegin` and `glEnd` |
//! | `array`, `interleaved`, `indices` | The formats of arrays and of indices |
//! | `fetch` | Converts an array's elements to vec4s |
//! | `source`, `column` | The one interface through which a draw reads vertices of any kind, and how it writes them |
//! | `packed`, `flat_quads`, `copies` | More kinds: those of a list, and those that are made of others |
//! | `primitive`, `figures` | Join them into a GPU's points and triangles, or into GL's segments and polygons |
//! | `plane` | The plane that fits a polygon |
//! | `borrowed` | Arrays that the Rust API lends for one draw |
//! | `weld` | The vertices that a list repeats |

mod aliases;
mod array;
mod borrowed;
mod column;
mod copies;
mod fetch;
mod figures;
mod flat_quads;
mod immediate;
mod indices;
mod instances;
mod interleaved;
mod packed;
mod plane;
mod primitive;
mod source;
mod weld;

pub(crate) use aliases::*;
pub use array::*;
pub use borrowed::*;
pub(crate) use column::*;
pub(crate) use copies::*;
pub use fetch::*;
pub(crate) use figures::*;
pub(crate) use flat_quads::*;
pub(crate) use immediate::*;
pub use indices::*;
pub(crate) use instances::*;
pub use interleaved::*;
pub(crate) use packed::*;
pub(crate) use plane::*;
pub use primitive::*;
pub(crate) use source::*;
pub(crate) use weld::*;
