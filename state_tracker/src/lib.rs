//! The OpenGL specification: state, objects, errors, display lists, pixel transfer and batching.
//!
//! A GL command is a safe, typed method of [`Context`], named as GL's is. It is declared once, with [`command`], which
//! adds the rules for `glBegin` and display lists:
//!
//! ```text
//! /// `glFog`
//! #[command(listed)]
//! pub fn fog(&mut self, name: FogParam, value: Params) -> Result {
//!     self.dirty |= self.state.fog.set(name, value)?;
//!     Ok(())
//! }
//! ```
//!
//! A setter only marks its group dirty. A draw works out what follows from the dirty groups and records plain data
//! with the renderer, which merges it with the draw before if it can. So no command has to end a batch.
//!
//! The modules are layers, or *floors*. Each imports only from those below it in this table, and only the top one knows
//! the context.
//!
//! | Module | Holds |
//! |---|---|
//! | [`commands`] | The context and its commands, display lists, `glGet`, and what OpenGL ES does differently |
//! | `draw` | The drawer, which takes a draw from a read-only snapshot to the renderer |
//! | `software` | Transform and clipping on the CPU: selection, feedback, the raster position, and lines and outlines |
//! | `derive` | Pure functions from a snapshot to shader keys, pipeline state and constants |
//! | [`objects`] | Buffers, vertex arrays, textures, framebuffers, programs and queries, and their bindings |
//! | [`vertices`] | Vertex formats, and their assembly into primitives |
//! | [`state`] | Plain values that own their rules |
//! | [`pixel`] | Pixel formats and transfer |
//! | `base` | Errors, enumerants, values, names, client memory, limits and options |

#![deny(unsafe_code)]

#[macro_use]
mod base;

pub mod commands;
mod derive;
mod draw;
pub mod objects;
pub mod pixel;
mod software;
pub mod state;
pub mod vertices;

pub use afterglow_macros::command;
pub use base::{
    AnyEnum, Enumerant, Error, ErrorCode, Fixed, Identity, Listed, Nth, Number, Options, ParamName, Params, Profile,
    ReleaseBehavior, Result, SamplingOverrides, ShaderObserver, Value, client, consts, limits,
};
pub use commands::{Context, ShareGroup};
