//! The elements that runs of a buffer's indices span, kept so that a static mesh is not scanned for each draw.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::base::Result;
use crate::vertices::IndexType;

/// More runs than a mesh has parts.
const MOST_RUNS: usize = 4096;

/// Some of a buffer's indices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct IndexSpan {
    pub ty: IndexType,
    pub offset: usize,
    pub count: usize,
}

#[derive(Default)]
pub(crate) struct IndexRanges {
    /// The buffer's version for which `ranges` hold.
    version: u64,
    ranges: FxHashMap<IndexSpan, Range<usize>>,
}

impl IndexRanges {
    /// The range of `span` in the buffer's `version`, which `scan` finds unless it is known.
    pub fn get(
        &mut self,
        version: u64,
        span: IndexSpan,
        scan: impl FnOnce() -> Result<Range<usize>>,
    ) -> Result<Range<usize>> {
        if self.version != version || self.ranges.len() == MOST_RUNS {
            self.version = version;
            self.ranges.clear();
        }
        if let Some(range) = self.ranges.get(&span) {
            return Ok(range.clone());
        }
        let range = scan()?;
        self.ranges.insert(span, range.clone());
        Ok(range)
    }
}
