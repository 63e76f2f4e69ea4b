//! The second phase of a draw: from a read-only snapshot and some vertices to what the renderer records.
//!
//! | Files | Job |
//! |---|---|
//! | `drawer` | The [`Drawer`], and the [`Route`] by which it takes each draw to the GPU |
//! | `gpu_path` | The table of steps that keeps the renderer's state up to date |
//! | `fixed_function`, `shaders` | The caches of programs and of shaders that those steps use |
//! | `stream`, `meshes`, `geometry` | Vertices: copied into the batch, or kept on the GPU for arrays and for lists |
//! | `flat_quads`, `order` | Draws that need other vertices, or have to be cut into pieces |
//! | `rectangle`, `atlas` | Pixel rectangles and bitmaps |
//! | `clear`, `accumulation` | The operations on whole buffers |

mod accumulation;
mod atlas;
mod clear;
mod drawer;
mod fixed_function;
mod flat_quads;
mod footprint;
mod geometry;
mod gpu_path;
mod meshes;
mod order;
mod rectangle;
mod shaders;
mod stream;

use accumulation::*;
use atlas::*;
pub(crate) use drawer::*;
use fixed_function::*;
pub(crate) use geometry::*;
use gpu_path::*;
use meshes::*;
pub(crate) use rectangle::*;
use shaders::*;
