//! The way from every recorder of a device to its scheduler.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use web_time::Instant;

use super::{Batch, Executor, IfBusy, Published, Scheduler, Streams, Timing};
use crate::gpu::Gpu;
use crate::resource::Progress;
use crate::{Error, Fence};

pub(crate) struct Queue {
    gpu: Arc<Gpu>,
    pub scheduler: Arc<dyn Scheduler>,
    pub published: Published,
    /// How many batches all recorders have submitted.
    submitted: AtomicU64,
}

impl Queue {
    pub fn new(gpu: Arc<Gpu>, scheduler: Arc<dyn Scheduler>, published: Published) -> Self {
        Self { gpu, scheduler, published, submitted: 0.into() }
    }

    /// A number that changes whenever any recorder submits work.
    pub fn submitted(&self) -> u64 {
        self.submitted.load(Relaxed)
    }

    /// Has the published transfers carried out, and then `batch`. Returns empty streams for the next batch.
    pub fn submit(&self, mut batch: Batch, timing: Timing) -> Streams {
        if batch.is_empty() && self.published.lock().is_empty() {
            batch.streams.clear();
            return batch.streams;
        }
        self.submitted.fetch_add(1, Relaxed);
        let scheduled =
            if self.gpu.is_borrowed() { self.run_borrowed(batch) } else { self.scheduler.run(batch, timing) };
        scheduled.unwrap_or_else(|error| {
            self.gpu.note_dropped_work(error);
            Streams::default()
        })
    }

    /// Runs `batch` on a device that is the program's.
    fn run_borrowed(&self, batch: Batch) -> Result<Streams, Error> {
        // A submission from another thread would have no order among the program's own, so this thread submits.
        let run = |_: &wgpu::Device| self.scheduler.run(batch, Timing::Now);
        // wgpu's errors are caught, since they would reach the program's error handler, which panics by default.
        match self.gpu.checked(run) {
            Ok(scheduled) => scheduled,
            Err(_) => Ok(Streams::default()),
        }
    }

    /// Delivers the counts that the GPU has finished, and starts any batch that was put off, which may have more.
    ///
    /// The device is polled only by whoever has the executor, and by the jobs that the executor waits for. So a thread
    /// that has waited knows that wgpu's callbacks are over.
    pub fn poll(&self) {
        self.scheduler.with_executor(IfBusy::Skip, &mut |executor| {
            executor.run_queued();
            self.gpu.poll();
        });
    }

    /// Waits until the GPU passes `fence`, or until `deadline` if there is one. Returns whether it has passed.
    pub fn wait_for(&self, fence: &Fence, deadline: Option<Instant>) -> bool {
        if self.scheduler.drops_batches() {
            return true;
        }
        // A thread whose time is up only asks, and so does not wait for its turn at the executor either.
        let time_left = || deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let if_busy = || if time_left() == Some(Duration::ZERO) { IfBusy::Skip } else { IfBusy::Wait };
        // The fence's batch may have been put off, as those of an ending thread are.
        self.scheduler.with_executor(if_busy(), &mut |executor| drop(executor.run_queued()));
        fence.wait_for_submission(deadline);
        if let Progress::Submitted(submission) = fence.progress() {
            self.scheduler.with_executor(if_busy(), &mut |_| {
                let is_done = self.gpu.wait_at_most(Some(submission.clone()), time_left());
                if is_done {
                    fence.advance(Progress::Passed);
                }
            });
        }
        matches!(fence.progress(), Progress::Passed)
    }

    /// Drops a lost device's batches, which lets their fences pass, and stops its scheduler.
    pub fn retire(&self) {
        self.scheduler.with_executor(IfBusy::Wait, &mut |executor| {
            executor.run_queued();
            executor.wait_idle();
        });
        self.scheduler.stop();
    }

    /// Waits for all that has been submitted.
    pub fn wait_idle(&self) {
        self.scheduler.with_executor(IfBusy::Wait, &mut Executor::wait_idle);
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // The last user of a lost device may go in an exit handler, or in a child of `fork`. Then the executor is
        // leaked, and with it the device, so that the GPU's driver is not called.
        let mut may_destroy = false;
        self.gpu.gate.destroy(&mut || may_destroy = true);
        if !may_destroy {
            std::mem::forget(self.scheduler.clone());
        }
    }
}
