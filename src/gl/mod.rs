//! OpenGL's commands as methods of [`Context`](crate::Context): a table for each area, and the types that it needs.

#[macro_use]
mod table;

mod assembly;
mod fragment;
mod pixel;
mod query;
mod transform;
mod vertex;

pub use assembly::*;
pub use fragment::*;
pub use pixel::*;
pub use query::*;
pub use transform::*;
pub use vertex::*;
