//! Which thread carries out a batch. The renderer starts none, so that is the caller's unless a host brings its own.

use parking_lot::Mutex;

use super::{Batch, Executor, Streams};
use crate::Error;

/// When a batch has to be submitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Before the call returns, and by the calling thread. That is quickest for a caller that will wait for it anyway.
    Now,
    /// Before any later batch, by any thread.
    Later,
}

/// What a caller does when the executor is busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfBusy {
    /// It waits until every batch so far has been submitted.
    Wait,
    /// It returns at once, and its action is not run.
    Skip,
}

/// Owns a device's [`Executor`], and gives it the batches of all threads in the order that they arrive.
pub trait Scheduler: Send + Sync {
    /// Has `batch` carried out. Returns empty streams, whose memory the caller can use for its next batch.
    fn run(&self, batch: Batch, timing: Timing) -> Result<Streams, Error>;

    /// Lends the executor to `action`, unless the calling thread cannot have it.
    fn with_executor(&self, if_busy: IfBusy, action: &mut dyn FnMut(&mut Executor));

    /// Whether the calling thread's batches are dropped, so that it would wait for their results in vain.
    fn drops_batches(&self) -> bool {
        false
    }

    /// Whether the calling thread may show frames. One that is ending may not, since the process may be ending too.
    fn shows_frames(&self) -> bool {
        true
    }

    /// Says that the calling thread is going to record.
    fn adopt_thread(&self) {}

    /// Says that the device is gone or lost. Any batch that still comes is run by the thread that brings it.
    fn stop(&self) {}
}

/// Submits each batch at once, on the caller's thread.
pub(crate) struct InlineScheduler {
    executor: Mutex<Executor>,
}

impl InlineScheduler {
    pub fn new(executor: Executor) -> Self {
        Self { executor: Mutex::new(executor) }
    }
}

impl Scheduler for InlineScheduler {
    fn run(&self, batch: Batch, _: Timing) -> Result<Streams, Error> {
        let mut executor = self.executor.lock();
        executor.enqueue(batch);
        Ok(executor.run_queued())
    }

    fn with_executor(&self, if_busy: IfBusy, action: &mut dyn FnMut(&mut Executor)) {
        let executor = match if_busy {
            IfBusy::Wait => Some(self.executor.lock()),
            IfBusy::Skip => self.executor.try_lock(),
        };
        if let Some(mut executor) = executor {
            action(&mut executor);
        }
    }
}
