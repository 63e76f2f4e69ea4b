//! A copy in place of a mapped buffer's pointer, for callers that cannot vouch for a pointer beyond the call.

use std::ops::Range;
use std::sync::Arc;

use super::{Buffer, CacheLine, MapFlags};
use crate::base::{Result, heap};

/// A copy of a buffer's mapped range. Dropping it writes it back and unmaps the buffer, unless that was done already.
pub struct MappedCopy {
    buffer: Arc<Buffer>,
    /// The number of the mapping that it is a copy of.
    mapping: Option<u64>,
    range: Range<usize>,
    lines: Vec<CacheLine>,
}

impl MappedCopy {
    /// A copy of what has just been mapped of `buffer`.
    pub(crate) fn new(buffer: &Arc<Buffer>) -> Result<Self> {
        let mut store = buffer.store.write();
        let range = store.map_range.clone();
        let lines = heap::zeroed(range.len().div_ceil(size_of::<CacheLine>()))?;
        let mut copy = Self { buffer: buffer.clone(), mapping: store.mapping, range: range.clone(), lines };
        copy.bytes_mut().copy_from_slice(&store.bytes_mut()[range]);
        Ok(copy)
    }

    /// The bytes, which start at a multiple of 64.
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.lines)[..self.range.len()]
    }

    /// The bytes, to change.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.range.len()]
    }
}

impl Drop for MappedCopy {
    fn drop(&mut self) {
        let mut store = self.buffer.store.write();
        if store.mapping == self.mapping {
            if store.map_flags.contains(MapFlags::WRITE) {
                store.bytes_mut()[self.range.clone()].copy_from_slice(self.bytes());
            }
            drop(store);
            self.buffer.unmap();
        }
    }
}
