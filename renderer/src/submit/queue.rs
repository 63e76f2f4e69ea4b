//! The way from every recorder of a device to its scheduler.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Batch, Executor, IfBusy, Published, Scheduler, Streams, Timing};
use crate::Fence;
use crate::gpu::Gpu;
use crate::resource::Progress;

pub(crate) struct Queue {
    gpu: Arc<Gpu>,
    pub scheduler: Arc<dyn Scheduler>,
    pub published: Published,
}

impl Queue {
    pub fn new(gpu: Arc<Gpu>, scheduler: Arc<dyn Scheduler>, published: Published) -> Self {
        Self { gpu, scheduler, published }
    }

    /// Has the published transfers carried out, and then `batch`. Returns empty streams for the next batch.
    pub fn submit(&self, mut batch: Batch, timing: Timing) -> Streams {
        if batch.is_empty() && self.published.lock().is_empty() {
            batch.streams.clear();
            return batch.streams;
        }
        let scheduled = if self.gpu.is_borrowed() {
            // A submission from another thread would have no order among the program's own. And the program's error
            // handler, which panics by default, is not there to hear of Afterglow's errors.
            self.gpu.checked(|_| self.scheduler.run(batch, Timing::Now)).unwrap_or_else(|_| Ok(Streams::default()))
        } else {
            self.scheduler.run(batch, timing)
        };
        scheduled.unwrap_or_else(|error| {
            self.gpu.note_dropped_work(error);
            Streams::default()
        })
    }

    /// Delivers the counts that the GPU has finished, and starts any batch that was put off, which may owe one.
    ///
    /// The device is polled only by whoever has the executor, and by the jobs that the executor waits for. So a thread
    /// that has waited knows that wgpu's callbacks are over.
    pub fn poll(&self) {
        self.scheduler.with_executor(IfBusy::Skip, &mut |executor| {
            executor.run_queued();
            self.gpu.poll(wgpu::PollType::Poll);
        });
    }

    /// Waits until the GPU passes `fence`, or until `deadline` if there is one. Returns whether it has passed.
    pub fn wait_for(&self, fence: &Fence, deadline: Option<Instant>) -> bool {
        if self.scheduler.drops_batches() {
            return true;
        }
        let time_left = || deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let if_busy = || if time_left() == Some(Duration::ZERO) { IfBusy::Skip } else { IfBusy::Wait };
        // The fence's batch may have been put off.
        self.scheduler.with_executor(if_busy(), &mut |executor| drop(executor.run_queued()));
        fence.wait_for_submission(deadline);
        if let Progress::Submitted(submission) = fence.progress() {
            self.scheduler.with_executor(if_busy(), &mut |_| {
                let wait = wgpu::PollType::Wait { submission_index: Some(submission.clone()), timeout: time_left() };
                if self.gpu.poll(wait) {
                    fence.advance(Progress::Passed);
                }
            });
        }
        matches!(fence.progress(), Progress::Passed)
    }

    /// Waits for all that has been submitted.
    pub fn wait_idle(&self) {
        self.scheduler.with_executor(IfBusy::Wait, &mut Executor::wait_idle);
    }
}
