//! Copies in place of pointers, for callers that cannot vouch for a pointer beyond the call.

use std::ops::Range;
use std::sync::Arc;

use super::{Buffer, BufferTarget, BufferUsage, Line, MapFlags};
use crate::client::Source;
use crate::{Context, Result, heap};

/// A copy of a buffer's mapped range. Dropping it writes it back and unmaps the buffer, unless that was done already.
pub struct MappedCopy {
    buffer: Arc<Buffer>,
    version: u64,
    range: Range<usize>,
    lines: Vec<Line>,
}

impl MappedCopy {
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
        if (self.buffer.version(), &store.map_range) == (self.version, &self.range) {
            if store.map_flags.contains(MapFlags::WRITE) {
                store.bytes_mut()[self.range.clone()].copy_from_slice(self.bytes());
            }
            drop(store);
            self.buffer.unmap();
        }
    }
}

impl Context {
    /// A copy of what has just been mapped of the buffer at `target`.
    pub fn copy_mapping(&mut self, target: BufferTarget) -> Result<MappedCopy> {
        let buffer = self.buffer(target)?;
        let mut store = buffer.store.write();
        let range = store.map_range.clone();
        let lines = heap::zeroed(range.len().div_ceil(size_of::<Line>()))?;
        let mut copy = MappedCopy { buffer: buffer.clone(), version: buffer.version(), range: range.clone(), lines };
        copy.bytes_mut().copy_from_slice(&store.bytes_mut()[range]);
        Ok(copy)
    }

    /// Runs `command` as if nothing were bound to `target`.
    #[inline]
    pub fn without_buffer<T>(&mut self, target: BufferTarget, command: impl FnOnce(&mut Self) -> T) -> T {
        let bound = self.buffer_binding(target).take();
        self.holding(bound, |gl, bound| *gl.buffer_binding(target) = bound, |gl, _| command(gl))
    }

    /// Runs `command` as if the array buffer were a nameless one that holds `data`. Arrays that it sets keep that alive.
    pub fn with_array_copy(&mut self, data: &[u8], command: impl FnOnce(&mut Self) -> Result) -> Result {
        self.without_buffer(BufferTarget::Array, |gl| {
            *gl.buffer_binding(BufferTarget::Array) = Some(Arc::default());
            gl.buffer_data(BufferTarget::Array, data.len(), Source::new(data), BufferUsage::StaticDraw)?;
            command(gl)
        })
    }
}
