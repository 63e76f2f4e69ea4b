//! wgpu's instance, adapter, device and queue.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use afterglow_settings::Backend;
use parking_lot::Mutex;
use pollster::block_on;

use super::Counters;
use super::exit::Exit;
use super::failure::Failures;
use super::formats::FormatTable;
use crate::ahead::Ahead;
use crate::{Error, Loops, address_space};

/// Each of these has a fallback.
pub(super) const OPTIONAL_FEATURES: wgpu::Features = wgpu::Features::DEPTH_CLIP_CONTROL
    .union(wgpu::Features::CLIP_DISTANCES)
    .union(wgpu::Features::PIPELINE_CACHE)
    .union(wgpu::Features::TEXTURE_COMPRESSION_BC)
    .union(wgpu::Features::TEXTURE_FORMAT_16BIT_NORM)
    .union(wgpu::Features::FLOAT32_FILTERABLE)
    .union(wgpu::Features::FLOAT32_BLENDABLE)
    .union(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);

#[derive(Debug)]
pub(crate) struct Gpu {
    /// `None` if the device is the program's, whose instance and adapter cannot be reached.
    pub own: Option<(wgpu::Instance, wgpu::Adapter)>,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub features: wgpu::Features,
    pub limits: wgpu::Limits,
    pub baseline: bool,
    pub loops: Loops,
    pub formats: FormatTable,
    /// Copies that fill new buffers, to be submitted before the next batch.
    pub fills: Mutex<Vec<BufferFill>>,
    /// The bytes of all the textures and pipelines ever made. A batch keeps those that it uses, deleted or not.
    pub made_bytes: AtomicU64,
    pub counters: Mutex<Counters>,
    pub ahead: OnceLock<Option<Ahead>>,
    pub failures: Arc<Failures>,
    pub exit: Arc<Exit>,
}

#[derive(Debug)]
pub(crate) struct BufferFill {
    staged: wgpu::Buffer,
    buffer: wgpu::Buffer,
}

impl Gpu {
    pub fn open(baseline: bool) -> Result<Self, Error> {
        // The GPU's driver starts threads of its own.
        address_space::prepare_for_threads();
        crate::thread::without_signals(|| Self::choose(baseline))
    }

    fn choose(baseline: bool) -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let mut descriptor = descriptor.with_env();
        descriptor.backends = match afterglow_settings::get().backend {
            Backend::Auto => descriptor.backends,
            Backend::Vulkan => wgpu::Backends::VULKAN,
            Backend::Metal => wgpu::Backends::METAL,
            Backend::Dx12 => wgpu::Backends::DX12,
        };
        let instance = wgpu::Instance::new(descriptor);
        // Loading the GPUs' drivers has taken much of it, and may have failed for want of more.
        address_space::require_room()?;
        let adapter = choose_adapter(&instance).map_err(Error::NoAdapter)?;
        address_space::require_room()?;
        if adapter.get_info().device_type == wgpu::DeviceType::Cpu {
            // lavapipe frees its scene's memory after each frame, and glibc hands it back to the kernel, to be faulted in again.
            // glibc keeps up to twice the largest block that has ever been freed.
            drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
        }
        Self::on(instance, adapter, baseline)
    }

    pub fn noop() -> Result<Self, Error> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = wgpu::Backends::NOOP;
        descriptor.backend_options.noop.enable = true;
        descriptor.backend_options.noop.limits = Some(wgpu::Limits::default());
        let instance = wgpu::Instance::new(descriptor);
        let adapter = block_on(instance.request_adapter(&Default::default()))
            .map_err(|error| Error::NoAdapter(error.to_string()))?;
        Self::on(instance, adapter, true)
    }

    fn on(instance: wgpu::Instance, adapter: wgpu::Adapter, baseline: bool) -> Result<Self, Error> {
        let mut features = adapter.features() & OPTIONAL_FEATURES;
        // The noop adapter claims more groups than wgpu can derive a layout for.
        let mut limits = wgpu::Limits { max_bind_groups: wgpu::Limits::default().max_bind_groups, ..adapter.limits() };
        if baseline {
            features = wgpu::Features::empty();
            let usual = wgpu::Limits::default().max_inter_stage_shader_variables;
            limits.max_inter_stage_shader_variables = limits.max_inter_stage_shader_variables.min(usual);
        }
        let descriptor = wgpu::DeviceDescriptor {
            required_features: features,
            required_limits: limits.clone(),
            memory_hints: memory_hints(&adapter),
            ..Default::default()
        };
        let (device, queue) =
            block_on(adapter.request_device(&descriptor)).map_err(|error| Error::Device(error.to_string()))?;
        Ok(Self {
            formats: FormatTable::new(Some(&adapter), features),
            fills: Mutex::default(),
            made_bytes: AtomicU64::new(0),
            own: Some((instance, adapter)),
            failures: Failures::watch(&device),
            exit: Arc::default(),
            device,
            queue,
            features,
            limits,
            baseline,
            loops: Loops::BOUNDED,
            counters: Mutex::default(),
            ahead: OnceLock::new(),
        })
    }

    /// What compiles pipelines ahead, if they are kept between runs.
    pub fn ahead(&self) -> Option<&Ahead> {
        self.ahead.get()?.as_ref()
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> Result<wgpu::Buffer, Error> {
        self.create_buffer(size, usage, false)
    }

    /// A mapped buffer to copy from.
    pub fn staging_buffer(&self, size: u64) -> Result<wgpu::Buffer, Error> {
        self.create_buffer(size, wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC, true)
    }

    /// A buffer that holds `parts`, one after another. Their total length is a multiple of 4.
    pub fn buffer_of(&self, parts: &[&[u8]], usage: wgpu::BufferUsages) -> Result<wgpu::Buffer, Error> {
        let size = parts.iter().map(|part| part.len() as u64).sum();
        // wgpu would stage a mapped one itself, and lose the device if there is no room for that.
        let buffer = self.buffer(size, usage | wgpu::BufferUsages::COPY_DST)?;
        let staged = self.staged(parts)?;
        self.fills.lock().push(BufferFill { staged, buffer: buffer.clone() });
        self.counters.lock().uploaded_bytes += size;
        Ok(buffer)
    }

    /// A buffer to copy `parts` from, one after another. Their total length is a multiple of 4.
    pub fn staged(&self, parts: &[&[u8]]) -> Result<wgpu::Buffer, Error> {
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
    pub fn submit_fills(&self) {
        let fills = std::mem::take(&mut *self.fills.lock());
        if !fills.is_empty() {
            let mut commands = self.device.create_command_encoder(&Default::default());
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

    /// Waits for a submission, or for them all, and runs the callbacks that are due.
    pub fn wait(&self, submission_index: Option<wgpu::SubmissionIndex>) {
        self.poll(wgpu::PollType::Wait { submission_index, timeout: None });
    }
}

fn memory_hints(adapter: &wgpu::Adapter) -> wgpu::MemoryHints {
    // lavapipe's blocks come from `malloc`. 64-bit glibc takes those under 32 MiB from its heap, which then grows for
    // as long as large textures come and go.
    let has_addresses_to_spare = cfg!(target_pointer_width = "64") && !address_space::is_tight();
    if adapter.get_info().device_type == wgpu::DeviceType::Cpu && has_addresses_to_spare {
        wgpu::MemoryHints::Manual { suballocated_device_memory_block_size: 64 << 20..64 << 20 }
    } else {
        wgpu::MemoryHints::MemoryUsage
    }
}

/// The adapter that the settings name, or else the fastest.
fn choose_adapter(instance: &wgpu::Instance) -> Result<wgpu::Adapter, String> {
    let settings = afterglow_settings::get();
    let name = Some(settings.adapter.clone()).filter(|name| !name.is_empty());
    let name = name.or_else(|| std::env::var("WGPU_ADAPTER_NAME").ok()).unwrap_or_default().trim().to_lowercase();
    if name.is_empty() {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        return block_on(instance.request_adapter(&options)).map_err(|error| match settings.backend {
            Backend::Auto => error.to_string(),
            chosen => format!("the `backend` setting is {chosen:?}, which has none here"),
        });
    }
    // wgpu's helper for its variable panics when nothing matches.
    let adapters = block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    let names: Vec<_> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
    let found = adapters.into_iter().zip(&names).find(|(_, known)| known.to_lowercase().contains(&name));
    let missing = || format!("none of {names:?} matches `{name}`, from the `adapter` setting or WGPU_ADAPTER_NAME");
    Ok(found.ok_or_else(missing)?.0)
}
