//! GL's objects, and a context's bindings of them.
//!
//! | Module | Holds |
//! |---|---|
//! | `buffer`, `pixel_buffer` | Buffer objects, and pixels that lie in one |
//! | `vertex_array` | Vertex arrays, and how a draw reads them |
//! | `geometry` | The vertices that a display list holds |
//! | `logical_buffer` | An image that can be drawn to, whoever owns it |
//! | [`texture`], [`framebuffer`], [`program`] | Each kind of object, with its bindings |
//! | `query` | Occlusion queries |
//! | `resolve`, `samplers` | The first phase of a draw, which finds the images and programs that the bindings stand for |

mod buffer;
pub mod framebuffer;
mod geometry;
mod logical_buffer;
mod pixel_buffer;
pub mod program;
mod query;
mod resolve;
mod samplers;
pub mod texture;
mod vertex_array;

pub use buffer::*;
pub(crate) use geometry::*;
pub(crate) use logical_buffer::*;
pub(crate) use pixel_buffer::*;
pub use query::*;
pub(crate) use resolve::*;
pub(crate) use samplers::*;
pub(crate) use vertex_array::*;
