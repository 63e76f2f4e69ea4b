//! Gives the GPU a head start on work that the program is going to wait for.
//!
//! A frame is normally one batch, which the GPU draws while the program records the next. A program that reads pixels,
//! asks for a query's result or calls `glFinish` in every frame would lose that overlap: it and the GPU would take turns.
//! So once it has waited, its work is flushed in parts, and the GPU draws each part while the next is recorded.

/// A smaller part is not worth a submission and a pass.
const LEAST_PART: usize = 128 << 10;

/// A part is at least this fraction of what has been flushed since the wait, so that a large frame has few of them.
const GROWTH_DIVISOR: usize = 4;

/// An op takes about as long to record as this many bytes of vertices.
pub(super) const BYTES_PER_OP: usize = 256;

/// How lately the program has waited for all of its work.
#[derive(Clone, Copy, Default, PartialEq)]
enum LastWait {
    ThisFrame,
    PreviousFrame,
    #[default]
    LongAgo,
}

/// Decides how large a batch may grow. Sizes are in bytes.
#[derive(Default)]
pub(super) struct HeadStart {
    last_wait: LastWait,
    flushed_since_wait: usize,
}

impl HeadStart {
    /// The size at which the batch is to be flushed. `None` if no wait is expected.
    pub fn part_size(&self) -> Option<usize> {
        let expects_wait = self.last_wait != LastWait::LongAgo;
        expects_wait.then(|| LEAST_PART.max(self.flushed_since_wait / GROWTH_DIVISOR))
    }

    pub fn note_flush(&mut self, size: usize) {
        self.flushed_since_wait = self.flushed_since_wait.saturating_add(size);
    }

    pub fn note_wait(&mut self) {
        *self = Self { last_wait: LastWait::ThisFrame, flushed_since_wait: 0 };
    }

    pub fn end_frame(&mut self) {
        self.last_wait = match self.last_wait {
            LastWait::ThisFrame => LastWait::PreviousFrame,
            LastWait::PreviousFrame | LastWait::LongAgo => LastWait::LongAgo,
        };
    }
}
