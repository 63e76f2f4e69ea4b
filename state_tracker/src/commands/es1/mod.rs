//! What OpenGL ES 1.1, Common profile, does differently. It is a subset of fixed function, with a few things of its own.
//!
//! The entry points have already refused the commands and enumerants that the profile lacks. Of the rest, a command
//! that takes other arguments than OpenGL's is a method here whose name starts with `es_`. One that only refuses more
//! looks at the context's [`Profile`](crate::Profile), and calls a check in `checks.rs`.
//!
//! Section numbers here are those of the OpenGL ES 1.1.12 full specification.

mod array;
mod checks;
mod draw_texture;
mod get;
mod image;
mod paletted;

pub use array::*;
pub(crate) use checks::*;
pub use get::*;
use image::*;
pub use paletted::*;
