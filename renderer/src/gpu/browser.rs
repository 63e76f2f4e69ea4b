//! What the renderer asks of WebGPU, whose every answer arrives later, through the page's event loop.
//!
//! So a call can wait only if the host can [suspend](super::Gate::suspender) it. `native.rs` has the same items.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use parking_lot::Mutex;

use super::Gpu;

/// A program that has asked this often without submitting anything is taken to be asking in a loop. The answer cannot
/// change until the event loop has had a turn, so that loop would never end.
const MOST_IDLE_POLLS: u32 = 256;

/// The work of one call of [`Gpu::submit`], and of those before it. As a future, it ends when the GPU has done that.
#[derive(Clone, Debug, Default)]
pub(crate) struct Submission(Arc<Mutex<Completion>>);

#[derive(Debug, Default)]
struct Completion {
    is_done: bool,
    waker: Option<Waker>,
}

impl Submission {
    /// All that has been submitted. WebGPU settles the mappings that have been asked for before it reports this done.
    fn latest(queue: &wgpu::Queue) -> Self {
        let submission = Self::default();
        let completion = submission.0.clone();
        queue.on_submitted_work_done(move || {
            let before = std::mem::replace(&mut *completion.lock(), Completion { is_done: true, waker: None });
            if let Some(waker) = before.waker {
                waker.wake();
            }
        });
        submission
    }

    fn is_done(&self) -> bool {
        self.0.lock().is_done
    }
}

impl Future for Submission {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let mut completion = self.0.lock();
        completion.waker = Some(context.waker().clone());
        if completion.is_done { Poll::Ready(()) } else { Poll::Pending }
    }
}

impl Gpu {
    pub(crate) fn submit(&self, commands: wgpu::CommandBuffer) -> Option<Submission> {
        self.queue.submit([commands]);
        self.idle_polls.store(0, Relaxed);
        Some(Submission::latest(&self.queue))
    }

    /// Whether a call can wait for the GPU.
    pub(crate) fn can_wait(&self) -> bool {
        self.gate.suspender().is_some()
    }

    /// The browser runs the callbacks itself, so this only keeps a program's loop from being endless.
    pub(crate) fn poll(&self) {
        if self.idle_polls.fetch_add(1, Relaxed) >= MOST_IDLE_POLLS {
            self.idle_polls.store(0, Relaxed);
            self.wait(None);
        }
    }

    /// Waits for a submission, or for them all, if it can. Returns whether the work is known to be done.
    ///
    /// Any timeout but zero is taken as endless.
    pub(crate) fn wait_at_most(&self, submission: Option<Submission>, timeout: Option<Duration>) -> bool {
        let submission = submission.unwrap_or_else(|| Submission::latest(&self.queue));
        match self.gate.suspender() {
            _ if submission.is_done() => {}
            Some(_) if timeout == Some(Duration::ZERO) => self.poll(),
            Some(suspend_until) => suspend_until(pin!(submission.clone())),
            None => {}
        }
        submission.is_done()
    }

    /// Follows a wait for the GPU in an `async` function, and does the waiting if that could not.
    pub(crate) async fn catch_up(&self) {
        Submission::latest(&self.queue).await;
    }

    /// Only the device's callback tells, and that of a borrowed device is the program's.
    #[inline]
    pub(super) fn has_been_given_up(&self) -> bool {
        self.failures.has_heard_of_loss()
    }

    /// A browser refuses a shader with an ordinary error.
    pub(super) fn was_lost_to_drivers_error(&self) -> bool {
        false
    }

    /// The browser has freed it.
    pub(crate) fn free_lost_memory(&self) {}
}

/// Runs `work`. Its errors are known too late to be returned, so they go to the device's handler.
pub(crate) fn catching<T>(_: &wgpu::Device, work: impl FnOnce() -> T) -> (T, Option<wgpu::Error>) {
    (work(), None)
}

/// Whether `queue` is known to be another device's. wgpu has no way to ask a browser that.
pub(super) fn is_foreign(_: &wgpu::Queue, _: &wgpu::Device) -> bool {
    false
}
