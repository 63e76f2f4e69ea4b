//! Setting fences, and waiting for them.

use std::time::Duration;

use web_time::Instant;

use super::Recorder;
use crate::Fence;
use crate::resource::{Progress, RecordedFence};

impl Recorder {
    /// A fence after all that has been recorded. It ends no pass, so the GPU passes it at the end of the batch.
    pub fn fence(&mut self) -> Fence {
        self.make_room();
        let fence = Fence::default();
        self.batch.fences.push(RecordedFence(fence.clone()));
        fence
    }

    /// Waits for at most `timeout`, and returns whether the GPU has passed `fence`. One of this recorder's is flushed.
    pub fn wait_for(&mut self, fence: &Fence, timeout: Duration) -> bool {
        if matches!(fence.progress(), Progress::Passed) {
            return true;
        }
        if self.batch.fences.iter().any(|recorded| recorded.is(fence)) {
            self.flush();
        }
        self.device.gpu.counters.lock().waits += u64::from(!timeout.is_zero());
        // A timeout that is too long for the clock is none at all.
        let deadline = Instant::now().checked_add(timeout);
        self.device.queue.wait_for(fence, deadline)
    }
}
