//! From a recorded batch to the GPU.
//!
//! | File | Job |
//! |---|---|
//! | `batch`, `streams`, `texels`, `transfer` | What a recorder fills in: the steps, and the data that they read |
//! | `queue`, `scheduler` | Take a flushed batch to the thread that runs it |
//! | `executor` | Runs a batch: `reorder`, then `staging`, then `encode`, and submits it |
//! | `scene_cuts` | Keeps all of lavapipe's threads busy during a long pass |
//! | `queries` | Brings occlusion counts back |
//! | `low_memory` | Runs a batch on a GPU that is full |
//! | `presenter`, `post_process`, `canvas`, `jobs` | Draw the batch's picture for a window |
//! | `mapping` | Waits for a buffer to be mapped |

mod batch;
mod canvas;
mod encode;
mod executor;
mod jobs;
mod low_memory;
mod mapping;
mod post_process;
mod presenter;
mod queries;
mod queue;
mod reorder;
mod scene_cuts;
mod scheduler;
mod staging;
mod streams;
mod texels;
mod transfer;

pub use batch::Batch;
pub(crate) use batch::{Loads, Op, Order, Pass, PassState, Published, Step};
pub use executor::Executor;
pub(crate) use jobs::InlineJobs;
pub use jobs::{Job, JobRunner};
pub(crate) use mapping::{MapSignal, MapWait};
pub use post_process::{PostProcess, PostProcessShader};
pub use presenter::Frame;
pub(crate) use presenter::{Destination, Presentation};
pub(crate) use queries::{CHANNELS, Count, CountedArea, CountedBy, MAX_COUNTED_AREAS, MAX_SEGMENTS, QuerySegment};
pub(crate) use queue::Queue;
pub(crate) use scheduler::InlineScheduler;
pub use scheduler::{IfBusy, Scheduler, Timing};
pub use streams::Streams;
pub(crate) use streams::{MAX_BOUND_CONSTANTS, UNIFORM_ALIGNMENT};
pub(crate) use transfer::{Download, RowLayout, Upload};
