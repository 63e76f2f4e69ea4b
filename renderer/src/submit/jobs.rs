//! Work that a host may move to a thread of its own.

use crate::Error;

/// Work that can go on beside the next frame.
pub type Job = Box<dyn FnOnce() + Send>;

/// Runs jobs one after another.
pub trait JobRunner: Send + Sync {
    /// Starts `job`, once the one before it is over.
    fn run(&self, job: Job) -> Result<(), Error>;

    /// Waits until the last job is over.
    fn wait_idle(&self) {}
}

/// Runs each job at once, on the caller's thread.
#[derive(Debug)]
pub(crate) struct InlineJobs;

impl JobRunner for InlineJobs {
    fn run(&self, job: Job) -> Result<(), Error> {
        job();
        Ok(())
    }
}
