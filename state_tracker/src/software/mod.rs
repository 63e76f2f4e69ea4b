//! The vertex path on the CPU: selection, feedback, the raster position, and the rasterisation that wgpu lacks.
//!
//! It records no draw, and only returns data. Its stages are:
//!
//! | Files | Job |
//! |---|---|
//! | `shade`, `sample`, `vertices` | Run the vertex program in the interpreter, and hold its results |
//! | `setup`, `clip`, `viewport` | Make *pieces*: the points, segments and polygons that are to be rasterised |
//! | `report` | Turns the pieces into hit records, tokens or the raster position |
//! | `expand`, `batch`, `line`, `polygon`, `whole_pixels` | Or turn them into triangles in clip space, for the GPU |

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
