//! The vertex path on the CPU: selection, feedback, the raster position, and the rasterisation that wgpu lacks.
//!
//! It records no draw. It gives its caller data, in these steps:
//!
//! | Files | Job |
//! |---|---|
//! | `shade`, `sample`, `vertices` | Run the vertex program in the interpreter, and hold its results |
//! | `setup`, `assemble`, `clip`, `viewport` | Join those into primitives, clip and cull them, and apply the polygon modes |
//! | `report` | Turns the pieces that are left into hit records, tokens or the raster position |
//! | `expand`, `batch`, `line`, `polygon`, `whole_pixels` | Or turn them into triangles for the pass-through program |

mod assemble;
mod batch;
mod clip;
mod expand;
mod line;
mod polygon;
mod report;
mod sample;
mod setup;
mod shade;
mod vertices;
mod viewport;
mod whole_pixels;

use assemble::*;
pub(crate) use batch::*;
use clip::*;
pub(crate) use expand::*;
use line::*;
use polygon::*;
use sample::*;
use setup::*;
pub(crate) use shade::*;
use vertices::*;
use viewport::*;
use whole_pixels::*;
