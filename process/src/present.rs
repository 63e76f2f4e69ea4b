//! The thread that copies finished frames to a canvas, while the worker goes on with the next.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::mpsc::{self, SyncSender, TrySendError};

use afterglow_renderer::{Error, Job, JobRunner};

use crate::thread;

/// The thread starts at the first job, and lives for as long as this does, unless it is stopped.
#[derive(Default)]
pub(crate) struct PresentThread {
    /// The channel has no buffer, so a send returns only when the thread has finished the job before. `None` ends
    /// the thread.
    jobs: OnceLock<SyncSender<Option<Job>>>,
}

impl PresentThread {
    /// Whether it is waiting for a job.
    pub fn is_idle(&self) -> bool {
        self.jobs.get().is_none_or(|jobs| !matches!(jobs.try_send(Some(Box::new(|| ()))), Err(TrySendError::Full(_))))
    }

    /// Ends the thread, once it has finished its job.
    pub fn stop(&self) {
        if let Some(jobs) = self.jobs.get() {
            // If the thread is gone, it has been stopped before.
            let _ = jobs.send(None);
        }
    }

    fn start(&self) -> Result<&SyncSender<Option<Job>>, Error> {
        let (sender, jobs) = mpsc::sync_channel::<Option<Job>>(0);
        let work = move || {
            while let Ok(Some(job)) = jobs.recv() {
                // A panic costs only its own frame.
                let _ = catch_unwind(AssertUnwindSafe(job));
            }
        };
        thread::spawn("afterglow-present", work).map_err(|error| Error::Device(error.to_string()))?;
        Ok(self.jobs.get_or_init(|| sender))
    }
}

impl JobRunner for PresentThread {
    fn run(&self, job: Job) -> Result<(), Error> {
        let jobs = self.jobs.get().map_or_else(|| self.start(), Ok)?;
        jobs.send(Some(job)).map_err(|error| Error::Device(error.to_string()))
    }

    fn wait_idle(&self) {
        if let Some(jobs) = self.jobs.get() {
            // If the thread is gone, it is idle.
            let _ = jobs.send(Some(Box::new(|| ())));
        }
    }
}
