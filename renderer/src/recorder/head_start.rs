//! Gives the GPU a head start on work that the program is going to wait for.
//!
//! A frame is normally one batch, which the GPU draws while the program records the next. A program that reads pixels,
//! asks for a query's result or calls `glFinish` in every frame would lose that overlap: it and the GPU would take turns.
//! So once it has waited, its work is flushed in parts, and the GPU draws each part while the next is recorded.

use std::time::Duration;

use web_time::Instant;

/// A part that is recorded more quickly than this saves less than its submission and its pass cost.
const LEAST_RECORDING_TIME: Duration = Duration::from_millis(2);

/// The clock is too slow to read at each draw, so it is read whenever the batch has grown by this many bytes.
const BYTES_BETWEEN_CHECKS: usize = 128 << 10;

/// How lately the program has waited for all of its work.
#[derive(Clone, Copy, PartialEq)]
enum LastWait {
    ThisFrame,
    PreviousFrame,
    LongAgo,
}

/// Decides when a batch is flushed early.
pub(super) struct HeadStart {
    last_wait: LastWait,
    batch_began: Instant,
    /// The size of batch at which the clock is next read.
    next_check: usize,
}

impl HeadStart {
    pub fn new() -> Self {
        Self { last_wait: LastWait::LongAgo, batch_began: Instant::now(), next_check: BYTES_BETWEEN_CHECKS }
    }

    /// A smaller batch than this, in bytes, is never [due](Self::is_due).
    #[inline]
    pub fn least_size(&self) -> usize {
        if self.last_wait == LastWait::LongAgo { usize::MAX } else { self.next_check }
    }

    /// Whether a batch of `size` bytes is to be flushed now.
    #[inline]
    pub fn is_due(&mut self, size: usize) -> bool {
        if size < self.least_size() {
            return false;
        }
        self.next_check = size.saturating_add(BYTES_BETWEEN_CHECKS);
        self.batch_began.elapsed() >= LEAST_RECORDING_TIME
    }

    pub fn begin_batch(&mut self) {
        *self = Self { last_wait: self.last_wait, ..Self::new() };
    }

    /// Says that a wait has just ended. The time that it took was not spent on recording.
    pub fn note_wait(&mut self) {
        *self = Self { last_wait: LastWait::ThisFrame, ..Self::new() };
    }

    pub fn end_frame(&mut self) {
        self.last_wait = match self.last_wait {
            LastWait::ThisFrame => LastWait::PreviousFrame,
            LastWait::PreviousFrame | LastWait::LongAgo => LastWait::LongAgo,
        };
    }
}
