//! The thread that copies finished frames to a canvas, while the worker goes on with the next.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::mpsc::{self, SyncSender};

use afterglow_renderer::{Error, Job, JobRunner};

use crate::thread;

/// The thread starts at the first job, and lives for as long as this does.
#[derive(Default)]
pub(crate) struct PresentThread {
    /// The channel has no buffer, so a send returns only when the thread has finished the job before.
    jobs: OnceLock<SyncSender<Job>>,
}

impl PresentThread {
    /// Whether it is waiting for a job.
    pub fn is_idle(&self) -> bool {
        self.jobs.get().is_none_or(|jobs| jobs.try_send(Box::new(|| ())).is_ok())
    }

    fn start(&self) -> Result<&SyncSender<Job>, Error> {
        let (sender, jobs) = mpsc::sync_channel::<Job>(0);
        let work = move || {
            for job in jobs {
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
        jobs.send(job).map_err(|error| Error::Device(error.to_string()))
    }

    fn wait_idle(&self) {
        if let Some(jobs) = self.jobs.get() {
            // If the thread is gone, it is idle.
            let _ = jobs.send(Box::new(|| ()));
        }
    }
}
