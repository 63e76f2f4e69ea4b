//! From a recorded batch to the GPU.

mod batch;
mod canvas;
mod counts;
mod download;
mod encode;
mod executor;
mod frugal;
mod jobs;
mod post_process;
mod queue;
mod regroup;
mod scheduler;
mod staging;
mod streams;

pub use batch::Batch;
pub(crate) use batch::{Loads, Op, Order, Pass, Presentation, Published, Step};
pub(crate) use counts::{CounterSlots, MAX_SEGMENTS, Segment};
pub(crate) use download::{Download, Rows};
pub use executor::Executor;
pub(crate) use jobs::InlineJobs;
pub use jobs::{Job, JobRunner};
pub use post_process::{Overlay, PostProcess};
pub(crate) use queue::Queue;
pub(crate) use scheduler::InlineScheduler;
pub use scheduler::{IfBusy, Scheduler, Timing};
pub use streams::Streams;
pub(crate) use streams::{RECORD_WINDOW, TEXEL_ALIGNMENT, UNIFORM_ALIGNMENT};
