//! From a recorded batch to the GPU.

mod batch;
mod canvas;
mod download;
mod encode;
mod executor;
mod jobs;
mod low_memory;
mod post_process;
mod presenter;
mod queries;
mod queue;
mod reorder;
mod scheduler;
mod staging;
mod streams;

pub use batch::Batch;
pub(crate) use batch::{Loads, Op, Order, Pass, Published, Step};
pub(crate) use download::{Download, RowLayout};
pub use executor::Executor;
pub(crate) use jobs::InlineJobs;
pub use jobs::{Job, JobRunner};
pub use post_process::{PostProcess, PostProcessShader};
pub(crate) use presenter::Presentation;
pub(crate) use queries::{CounterChannels, MAX_SEGMENTS, QuerySegment};
pub(crate) use queue::Queue;
pub(crate) use scheduler::InlineScheduler;
pub use scheduler::{IfBusy, Scheduler, Timing};
pub use streams::Streams;
pub(crate) use streams::{MAX_BOUND_CONSTANTS, TEXEL_ALIGNMENT, UNIFORM_ALIGNMENT};
