//! The mapped buffers through which batches' data reach the GPU.
//!
//! Each is used again once the GPU is done with it. `Queue::write_buffer` would allocate for each batch instead, which is
//! slow on a GPU, fragments the heap on lavapipe, and loses the device if it fails.

use std::sync::mpsc::{Receiver, Sender, channel};

use crate::Error;
use crate::gpu::Gpu;

/// A new buffer is a quarter larger than it has to be, within these bounds, so that it fits the next frame too.
const LEAST_SPARE: u64 = 64 << 10;
const MOST_SPARE: u64 = 4 << 20;
/// A buffer up to this size is reused for any batch that fits. A larger one is freed if it is more than four times what
/// a batch needs, since it is probably left from loading a level.
const ALWAYS_KEPT: u64 = 4 << 20;
/// A buffer over this size is freed after one use. Only a huge image needs one.
const NEVER_KEPT: u64 = 32 << 20;

/// Bytes, and where they go in a buffer.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub offset: u64,
    pub bytes: &'a [u8],
}

/// Holds no more buffers than there have been batches under way at once.
pub(super) struct StagingPool {
    /// wgpu's callback sends a buffer here when it is mapped again.
    recycle: Sender<wgpu::Buffer>,
    spares: Receiver<wgpu::Buffer>,
}

impl StagingPool {
    pub fn new() -> Self {
        let (recycle, spares) = channel();
        Self { recycle, spares }
    }

    /// A buffer of at least `size` bytes that holds `parts` until `commands` are done.
    pub fn fill<'a>(
        &self,
        gpu: &Gpu,
        commands: &wgpu::CommandEncoder,
        size: u64,
        parts: impl Iterator<Item = Placed<'a>>,
    ) -> Result<wgpu::Buffer, Error> {
        let buffer = self.take(gpu, size)?;
        let mut view = buffer.get_mapped_range_mut(..size).map_err(|error| Error::Device(error.to_string()))?;
        for Placed { offset, bytes } in parts {
            let start = offset as usize;
            view.slice(start..start + bytes.len()).copy_from_slice(bytes);
        }
        drop(view);
        buffer.unmap();
        if buffer.size() <= NEVER_KEPT {
            self.recycle_after(commands, &buffer);
        }
        Ok(buffer)
    }

    /// Frees the buffers that no batch is using.
    pub fn free_spares(&self) {
        self.spares.try_iter().for_each(drop);
    }

    /// A mapped buffer of at least `size` bytes. The spares that are tried and do not suit are freed.
    fn take(&self, gpu: &Gpu, size: u64) -> Result<wgpu::Buffer, Error> {
        let suitable_sizes = size..=ALWAYS_KEPT.max(4 * size);
        let spare = self.spares.try_iter().find(|buffer| suitable_sizes.contains(&buffer.size()));
        if let Some(buffer) = spare {
            return Ok(buffer);
        }
        let size = size + (size / 4).clamp(LEAST_SPARE, MOST_SPARE);
        gpu.staging_buffer(size.next_multiple_of(wgpu::MAP_ALIGNMENT))
    }

    fn recycle_after(&self, commands: &wgpu::CommandEncoder, buffer: &wgpu::Buffer) {
        let recycle = self.recycle.clone();
        let spare = buffer.clone();
        commands.map_buffer_on_submit(buffer, wgpu::MapMode::Write, .., move |mapped| {
            if mapped.is_ok() {
                // This fails only if the pool has gone, and then the buffer is not wanted.
                let _ = recycle.send(spare);
            }
        });
    }
}
