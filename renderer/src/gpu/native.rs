//! What the renderer asks of wgpu's native back ends, which can wait for the GPU and report an error at once.
//!
//! `browser.rs` has the same items for WebGPU.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::Duration;

use super::Gpu;

/// How long a lost device gets to finish its work.
const LONGEST_LAST_WAIT: Duration = Duration::from_secs(1);

/// Names the work of one call of [`Gpu::submit`].
pub(crate) type Submission = wgpu::SubmissionIndex;

impl Gpu {
    /// `None` if wgpu has refused the commands.
    pub(crate) fn submit(&self, commands: wgpu::CommandBuffer) -> Option<Submission> {
        self.queue.submit([commands])
    }

    /// Whether a call can wait for the GPU.
    pub(crate) fn can_wait(&self) -> bool {
        true
    }

    /// Runs the callbacks that are due.
    pub(crate) fn poll(&self) {
        self.poll_device(wgpu::PollType::Poll);
    }

    /// Waits for a submission, or for them all, and runs the callbacks that are due. Returns false if `timeout` came first.
    pub(crate) fn wait_at_most(&self, submission_index: Option<Submission>, timeout: Option<Duration>) -> bool {
        self.poll_device(wgpu::PollType::Wait { submission_index, timeout })
    }

    /// Follows a wait for the GPU in an `async` function. That wait has left nothing to do.
    pub(crate) async fn catch_up(&self) {}

    fn poll_device(&self, how: wgpu::PollType) -> bool {
        if self.is_lost() {
            return true;
        }
        // wgpu panics if it is a poll that finds the device lost.
        match catch_unwind(AssertUnwindSafe(|| self.device.poll(how))) {
            Ok(Ok(_)) => {}
            _ if self.is_lost() => {}
            Ok(Err(wgpu::PollError::Timeout)) => return false,
            Ok(Err(error)) => log::error!("waiting for the GPU failed: {error}"),
            Err(panic) => resume_unwind(panic),
        }
        true
    }

    #[inline]
    pub(super) fn has_been_given_up(&self) -> bool {
        // The callback of a borrowed device is the program's, so the device itself is asked.
        self.device.as_core().is_some_and(|core| !core.is_valid())
    }

    /// Whether it was lost at an error of the driver's that wgpu does not expect.
    pub(super) fn was_lost_to_drivers_error(&self) -> bool {
        self.is_lost() && self.cause_of_loss().contains(&wgpu::hal::DeviceError::Unexpected.to_string())
    }

    /// Has wgpu free all of a lost device's buffers and textures, which it does in a poll that finds the GPU idle.
    ///
    /// That works where wgpu has given the device up for want of memory. A driver that has lost the device answers no
    /// poll, and then the memory goes with the last of the device's objects.
    pub(crate) fn free_lost_memory(&self) {
        let _unmapped = self.mappings.write();
        if let Some(core) = self.device.as_core() {
            // wgpu's own `poll` would panic at the error.
            let _ = core.poll(wgpu::wgt::PollType::Wait { submission_index: None, timeout: Some(LONGEST_LAST_WAIT) });
        }
    }
}

/// Runs `work`, and returns the gravest of its errors in place of the device's handler hearing of any.
pub(crate) fn catching<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> (T, Option<wgpu::Error>) {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let result = work();
    (result, scopes.into_iter().rev().map(|scope| pollster::block_on(scope.pop())).fold(None, Option::or))
}

/// Whether `queue` is known to be another device's.
pub(super) fn is_foreign(queue: &wgpu::Queue, device: &wgpu::Device) -> bool {
    let Some((device, queue)) = device.as_core().zip(queue.as_core()) else { return false };
    !device.get_queue().is_some_and(|own| Arc::ptr_eq(&own, &queue))
}
