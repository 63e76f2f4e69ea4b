//! From a recorded batch to the GPU.

mod batch;
mod counts;
mod download;
mod encode;
mod executor;
mod frugal;
mod monitor;
mod painter;
mod queue;
mod regroup;
mod retouch;
mod staging;
mod streams;

pub(crate) use batch::{Batch, Loads, Op, Order, Pass, Presentation, Step};
pub(crate) use counts::{CounterSlots, MAX_SEGMENTS, Segment};
pub(crate) use download::{Download, Rows};
pub(crate) use queue::Queue;
pub use retouch::{Overlay, Retouch};
pub(crate) use streams::{RECORD_WINDOW, Streams, TEXEL_ALIGNMENT, UNIFORM_ALIGNMENT, constants_layout};
