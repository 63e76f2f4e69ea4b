//! The mapped buffers through which batches' data reach the GPU.
//!
//! They go round, where `Queue::write_buffer` would allocate for each batch: that is slow on a GPU, fragments the heap
//! on lavapipe, and loses the device if it fails.

use std::sync::mpsc::{Receiver, Sender, channel};

use crate::Error;
use crate::gpu::Gpu;

/// A buffer has a quarter to spare, within these bounds, since one frame is much like the last.
const LEAST_SPARE: u64 = 64 << 10;
const MOST_SPARE: u64 = 4 << 20;
/// A buffer that is larger than this, and four times what is needed, is left from loading a level.
const ALWAYS_KEPT: u64 = 4 << 20;
/// Only a huge image needs more, and its buffer is not kept at all.
const NEVER_KEPT: u64 = 32 << 20;

/// Holds no more buffers than there have been batches under way at once.
pub(super) struct StagingPool {
    returns: Sender<wgpu::Buffer>,
    mapped: Receiver<wgpu::Buffer>,
}

impl StagingPool {
    pub fn new() -> Self {
        let (returns, mapped) = channel();
        Self { returns, mapped }
    }

    /// A buffer of at least `size` bytes that has each of `parts` at its offset, until `commands` are done.
    pub fn fill<'a>(
        &self,
        gpu: &Gpu,
        commands: &wgpu::CommandEncoder,
        size: u64,
        parts: impl Iterator<Item = (u64, &'a [u8])>,
    ) -> Result<wgpu::Buffer, Error> {
        let buffer = self.take(gpu, size)?;
        let mut view = buffer.get_mapped_range_mut(..size).map_err(|error| Error::Device(error.to_string()))?;
        for (offset, part) in parts {
            view.slice(offset as usize..offset as usize + part.len()).copy_from_slice(part);
        }
        drop(view);
        buffer.unmap();
        if buffer.size() <= NEVER_KEPT {
            let returns = self.returns.clone();
            let returned = buffer.clone();
            commands.map_buffer_on_submit(&buffer, wgpu::MapMode::Write, .., move |result| {
                // The device may be on its way out.
                let _ = result.map(|()| returns.send(returned));
            });
        }
        Ok(buffer)
    }

    /// Frees the buffers that no batch is using.
    pub fn free_spares(&self) {
        self.mapped.try_iter().for_each(drop);
    }

    fn take(&self, gpu: &Gpu, size: u64) -> Result<wgpu::Buffer, Error> {
        let fits = |buffer: &wgpu::Buffer| (size..=ALWAYS_KEPT.max(4 * size)).contains(&buffer.size());
        self.mapped.try_iter().find(fits).map_or_else(
            || {
                let size = size + (size / 4).clamp(LEAST_SPARE, MOST_SPARE);
                gpu.staging_buffer(size.next_multiple_of(wgpu::MAP_ALIGNMENT))
            },
            Ok,
        )
    }
}
