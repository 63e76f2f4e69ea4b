//! The second phase of a draw: from a read-only snapshot and some vertices to what the renderer records.
//!
//! | Files | Job |
//! |---|---|
//! | `drawer` | The [`Drawer`], and the [`Route`] by which it takes each draw to the GPU |
//! | `gpu_path` | The table of steps that keeps the renderer's state up to date |
//! | `fixed_function`, `shaders` | The caches of programs and of shaders that those steps use |
//! | `light_changes`, `light_sets` | Whether lights and fog belong in each draw's record, and which lights a program has |
//! | `arrays`, `geometry` | Draws from the enabled arrays, and from a list |
//! | `stream`, `sequences`, `kept` | Vertices and indices: copied into the batch, or kept on the GPU |
//! | `copies`, `flat_quads`, `outline_cuts` | Draws that need other vertices than the program's |
//! | `among_segments` | Polygons that join the GPU draw of the segments before them |
//! | `order`, `footprint` | Draws that have to be cut into pieces, and where a draw lands |
//! | `pure_colors` | Draws whose logic op the GPU's blender can do, so that they need no cutting |
//! | `rectangle`, `atlas` | Pixel rectangles and bitmaps |
//! | `clear`, `accumulation` | The operations on whole buffers |

mod accumulation;
mod among_segments;
mod arrays;
mod atlas;
mod clear;
mod copies;
mod drawer;
mod fixed_function;
mod flat_quads;
mod footprint;
mod geometry;
mod gpu_path;
mod instanced;
mod kept;
mod light_changes;
mod light_sets;
mod order;
mod outline_cuts;
mod pure_colors;
mod rectangle;
mod sequences;
mod shaders;
mod stream;

use accumulation::*;
use among_segments::*;
use atlas::*;
use copies::*;
pub(crate) use drawer::*;
use fixed_function::*;
pub(crate) use geometry::*;
use gpu_path::*;
use kept::*;
use light_changes::*;
use light_sets::*;
use outline_cuts::*;
pub(crate) use rectangle::*;
use sequences::*;
use shaders::*;
