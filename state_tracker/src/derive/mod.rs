//! Pure functions from a read-only [`Snapshot`] of a context to what the renderer and the shader crate are told.
//!
//! | File | Derives |
//! |---|---|
//! | `snapshot` | The questions about the state that several parts of a draw ask |
//! | `draw_kind` | What a draw is made of, and so its topology and its facing |
//! | `rasterization` | Whether the GPU can draw it, and how points and segments are shaped there |
//! | `sample_pass` | Where each sample lies, for polygons that are drawn a sample at a time |
//! | `fixed_function` | The keys of fixed function's two programs |
//! | `link_key` | The key under which two programs become a shader |
//! | `output`, `blend`, `polygon_offset` | The pipeline state that follows the fragment stage |
//! | `constants` | The value of each piece of state that a shader reads |

mod blend;
mod constants;
mod draw_kind;
mod fixed_function;
mod link_key;
mod output;
mod polygon_offset;
mod rasterization;
mod sample_pass;
mod snapshot;

use blend::*;
pub(crate) use constants::*;
pub(crate) use draw_kind::*;
pub(crate) use fixed_function::*;
pub(crate) use link_key::*;
pub(crate) use output::*;
pub(crate) use polygon_offset::*;
pub(crate) use rasterization::*;
pub(crate) use sample_pass::*;
pub(crate) use snapshot::*;
