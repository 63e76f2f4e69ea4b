//! Which bytes of a buffer have changed lately, so that a copy on the GPU can be brought up to date in part.

use std::collections::VecDeque;
use std::ops::Range;

/// The most changes that are remembered. A copy that is further behind than this is made again.
const MOST_CHANGES: usize = 1024;

/// The bytes that each of the latest versions changed, the newest last.
#[derive(Default)]
pub(super) struct ChangeLog(VecDeque<Range<usize>>);

impl ChangeLog {
    pub fn push(&mut self, changed: Range<usize>) {
        if self.0.len() == MOST_CHANGES {
            self.0.pop_front();
        }
        self.0.push_back(changed);
    }

    /// The changes of the last `versions`, unless some of those are forgotten.
    pub fn latest(&self, versions: u64) -> Option<impl Iterator<Item = &Range<usize>>> {
        let first = self.0.len().checked_sub(versions.try_into().ok()?)?;
        Some(self.0.range(first..))
    }
}
