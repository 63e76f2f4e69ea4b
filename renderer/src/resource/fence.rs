//! A place in the stream of work, which the GPU passes once it has done all that came before.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use web_time::Instant;

use crate::gpu::Submission;

/// A place in a recorder's work. Any thread can wait for it, with [`Recorder::wait_for`](crate::Recorder::wait_for).
#[derive(Clone, Debug, Default)]
pub struct Fence(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    progress: Mutex<Progress>,
    changed: Condvar,
}

/// How far a fence has come.
#[derive(Clone, Debug, Default)]
pub(crate) enum Progress {
    /// Its batch has not reached wgpu.
    #[default]
    Recorded,
    Submitted(Submission),
    Passed,
}

impl Fence {
    pub(crate) fn progress(&self) -> Progress {
        self.lock().clone()
    }

    pub(crate) fn advance(&self, progress: Progress) {
        *self.lock() = progress;
        self.0.changed.notify_all();
    }

    /// Waits for the fence's batch to be submitted, until `deadline` if there is one.
    pub(crate) fn wait_for_submission(&self, deadline: Option<Instant>) {
        // A page has no other thread that could submit it meanwhile.
        if cfg!(target_family = "wasm") {
            return;
        }
        let is_recorded = |progress: &mut Progress| matches!(progress, Progress::Recorded);
        let time_left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        match time_left {
            Some(time_left) => drop(self.0.changed.wait_timeout_while(self.lock(), time_left, is_recorded)),
            None => drop(self.0.changed.wait_while(self.lock(), is_recorded)),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Progress> {
        self.0.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A fence in a batch. If the batch is dropped the fence counts as passed, so that nobody is left waiting.
pub(crate) struct RecordedFence(pub Fence);

impl RecordedFence {
    pub fn is(&self, fence: &Fence) -> bool {
        Arc::ptr_eq(&self.0.0, &fence.0)
    }
}

impl Drop for RecordedFence {
    fn drop(&mut self) {
        if matches!(self.0.progress(), Progress::Recorded) {
            self.0.advance(Progress::Passed);
        }
    }
}
