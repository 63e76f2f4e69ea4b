//! Waiting for a buffer to be mapped.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::gpu::{Gpu, Submission};

/// On a lost device the callback may never run.
const LONGEST_CALLBACK_WAIT: Duration = Duration::from_secs(1);

/// A wait for the callback of a mapping.
///
/// Waiting for the submission is not enough. wgpu runs the callback in whichever poll first finds the submission done,
/// and that may be another thread's, which is still at it when this thread's poll returns.
pub(crate) struct MapWait {
    /// Nothing is sent. The sender is dropped, which also happens if wgpu drops the callback without running it.
    callback_is_over: Receiver<()>,
}

/// What a mapping's callback holds. The wait is over when every clone of it has been dropped.
#[derive(Clone)]
pub(crate) struct MapSignal(#[expect(dead_code, reason = "it is only there to be dropped")] Sender<()>);

impl MapWait {
    pub fn new() -> (Self, MapSignal) {
        let (sender, callback_is_over) = mpsc::channel();
        (Self { callback_is_over }, MapSignal(sender))
    }

    /// Waits for `submission`, and then for the callback. If the mapping has failed, so does the next use of the buffer.
    pub fn wait(self, gpu: &Gpu, submission: Option<Submission>) {
        gpu.wait(submission);
        self.wait_for_callback();
    }

    /// The same, for a caller that knows the submission to be done.
    pub fn wait_for_callback(self) {
        // A page has no other thread, and its callback has come before the submission was reported done.
        if cfg!(not(target_family = "wasm")) {
            let _ = self.callback_is_over.recv_timeout(LONGEST_CALLBACK_WAIT);
        }
    }
}
