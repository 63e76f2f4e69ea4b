//! What OpenGL means: state, objects, errors, display lists, pixel transfer and batching.
//!
//! A GL command is a safe, typed method of [`Context`], named as GL's is, and written beside the state that it changes.
//! It is declared once, with [`command`], which adds the rules for `glBegin` and display lists:
//!
//! ```text
//! /// `glDepthFunc`
//! #[command(listed)]
//! pub fn depth_func(&mut self, func: Compare) -> Result {
//!     self.dirty.assign(&mut self.state.depth_buffer.func, func, Dirty::DEPTH_BUFFER);
//!     Ok(())
//! }
//! ```
//!
//! A setter only marks its group dirty. A draw works out what follows from the dirty groups and records plain data
//! with the renderer, which merges it with the draw before if it can. So no command has to end a batch.
//!
//! | Module | Holds |
//! |---|---|
//! | [`state`] | The attribute groups, the matrices and the attribute stacks |
//! | [`vertex`], [`buffer`], [`evaluator`] | Where vertices come from |
//! | [`list`] | Display lists |
//! | [`pixel`], [`texture`] | Pixel formats and transfer, and texture objects |
//! | [`framebuffer`], [`rectangle`] | What is drawn to, and the pixel rectangles that go in and out of it |
//! | [`assembly`], [`ati`], [`glsl`] | The three kinds of program |
//! | `draw` | From state to shaders, pipelines and constants |
//! | [`cpu`] | Selection, feedback, the raster position, and the lines and outlines that a GPU lacks |
//! | [`get`], [`query`], [`sync`], [`debug`] | What a program can ask |
//! | [`es`] | What OpenGL ES 1.1 does differently |

#![deny(unsafe_code)]

#[macro_use]
mod macros;

pub mod assembly;
pub mod ati;
pub mod buffer;
pub mod client;
mod context;
pub mod cpu;
pub mod debug;
mod draw;
mod enumerant;
mod error;
pub mod es;
pub mod evaluator;
pub mod framebuffer;
pub mod get;
pub mod glsl;
mod heap;
pub mod limits;
pub mod list;
mod names;
mod options;
pub mod pixel;
pub mod query;
pub mod rectangle;
pub mod state;
pub mod sync;
pub mod texture;
mod unwind;
mod value;
pub mod vertex;

pub use afterglow_macros::command;
pub use context::{Context, ShareGroup};
pub use enumerant::{AnyEnum, Enumerant, Nth};
pub use error::{Error, ErrorCode, Listed, Result};
pub(crate) use names::Names;
pub use options::{Options, ShaderObserver};
pub use value::{Number, ParamName, Params, Value};

/// Every enumerant in Khronos's registry, without its `GL_`.
#[allow(missing_docs, non_upper_case_globals, reason = "generated")]
pub mod consts {
    include!(concat!(env!("OUT_DIR"), "/consts.rs"));
}
