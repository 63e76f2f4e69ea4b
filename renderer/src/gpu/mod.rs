//! wgpu's device and queue, and what the renderer knows about them.

mod capabilities;
mod counters;
#[cfg(not(target_family = "wasm"))]
mod dxc;
mod failure;
mod formats;
mod gate;
mod handle;
#[cfg(target_family = "wasm")]
pub(crate) mod occlusion_set;
mod open;
#[cfg(all(windows, target_pointer_width = "32"))]
mod pipeline_stream;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod platform;
mod records;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

pub use capabilities::{Features, Info, Limits};
pub(crate) use capabilities::{compiler_of, vendor};
pub use counters::{CallCounts, Counters};
use failure::Failures;
use formats::FormatTable;
pub use gate::{Gate, OpenGate, Suspender};
pub(crate) use handle::{Handle, WeakHandle};
pub(crate) use open::TIMESTAMPS_IN_PASSES;
pub use open::{Adapter, DeviceOptions, Loops};
use parking_lot::{Mutex, RwLock};
pub(crate) use platform::{Submission, catching};

use crate::Error;
use crate::format::DepthStorage;

/// An open device of wgpu's. A [`Device`](crate::Device) adds the means of submitting work to it.
#[derive(Debug)]
pub struct Gpu {
    /// No other device of the process has the same.
    pub(crate) id: u64,
    /// `None` if the device is the program's, whose instance and adapter cannot be reached.
    pub(crate) adapter: Option<Adapter>,
    pub(crate) backend: wgpu::Backend,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) features: wgpu::Features,
    pub(crate) depths: DepthStorage,
    pub(crate) limits: wgpu::Limits,
    pub(crate) options: DeviceOptions,
    pub(crate) gate: Arc<dyn Gate>,
    /// The bytes of all the textures and pipelines ever made. A batch keeps those that it uses, deleted or not.
    pub(crate) made_bytes: AtomicU64,
    pub(crate) counters: Mutex<Counters>,
    /// Held for reading while a thread that does not have the executor uses a mapped buffer, and for writing while a
    /// lost device's buffers are freed.
    pub(crate) mappings: RwLock<()>,
    formats: FormatTable,
    /// Copies that fill new buffers, to be submitted before the next batch.
    fills: Mutex<Vec<BufferFill>>,
    failures: Arc<Failures>,
    /// How often the program has asked for a result since the last submission.
    #[cfg(target_family = "wasm")]
    idle_polls: std::sync::atomic::AtomicU32,
}

#[derive(Debug)]
struct BufferFill {
    staged: wgpu::Buffer,
    buffer: wgpu::Buffer,
}

impl Gpu {
    /// Whether it is the program's device.
    pub(crate) fn is_borrowed(&self) -> bool {
        self.adapter.is_none()
    }

    pub(crate) fn command_encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub(crate) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> Result<wgpu::Buffer, Error> {
        self.create_buffer(size, usage, false)
    }

    /// A mapped buffer to copy from.
    pub(crate) fn staging_buffer(&self, size: u64) -> Result<wgpu::Buffer, Error> {
        self.create_buffer(size, wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC, true)
    }

    /// A buffer that holds `parts`, one after another. Their total length is a multiple of 4.
    pub(crate) fn buffer_of(&self, parts: &[&[u8]], usage: wgpu::BufferUsages) -> Result<wgpu::Buffer, Error> {
        let size = parts.iter().map(|part| part.len() as u64).sum();
        // wgpu would stage a mapped one itself, and lose the device if there is no room for that.
        let buffer = self.buffer(size, usage | wgpu::BufferUsages::COPY_DST)?;
        let staged = self.staged(parts)?;
        self.fills.lock().push(BufferFill { staged, buffer: buffer.clone() });
        self.counters.lock().uploaded_bytes += size;
        Ok(buffer)
    }

    /// A buffer to copy `parts` from, one after another. Their total length is a multiple of 4.
    pub(crate) fn staged(&self, parts: &[&[u8]]) -> Result<wgpu::Buffer, Error> {
        let _mapped = self.mappings.read();
        let staged = self.staging_buffer(parts.iter().map(|part| part.len() as u64).sum())?;
        let mut view = staged.get_mapped_range_mut(..).map_err(|error| Error::Device(error.to_string()))?;
        let mut offset = 0;
        for part in parts {
            view.slice(offset..offset + part.len()).copy_from_slice(part);
            offset += part.len();
        }
        drop(view);
        staged.unmap();
        Ok(staged)
    }

    /// Starts the copies for [`Self::buffer_of`]. They are no part of a batch, so they outlast one that is dropped.
    pub(crate) fn submit_fills(&self) {
        let fills = std::mem::take(&mut *self.fills.lock());
        if !fills.is_empty() {
            let mut commands = self.command_encoder();
            fills.iter().for_each(|fill| commands.copy_buffer_to_buffer(&fill.staged, 0, &fill.buffer, 0, None));
            self.queue.submit([commands.finish()]);
        }
    }

    fn create_buffer(&self, size: u64, usage: wgpu::BufferUsages, mapped: bool) -> Result<wgpu::Buffer, Error> {
        if size > self.limits.max_buffer_size {
            return Err(Error::OutOfMemory);
        }
        let descriptor = wgpu::BufferDescriptor { label: None, size: size.max(4), usage, mapped_at_creation: mapped };
        self.checked(|device| device.create_buffer(&descriptor))
    }

    /// Waits for a submission, or for them all, and runs the callbacks that are due. Returns false if it
    /// [cannot wait](Self::can_wait), and the work is not done.
    pub(crate) fn wait(&self, submission: Option<Submission>) -> bool {
        self.wait_at_most(submission, None)
    }
}
