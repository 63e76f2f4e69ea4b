//! Choosing an adapter and opening it, or taking on a device that the program has opened.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use pollster::block_on;

use super::capabilities::is_lavapipe;
use super::failure::Failures;
use super::formats::FormatTable;
use super::{Gate, Gpu, platform};
use crate::Error;
use crate::format::DepthStorage;

/// Each of these has a fallback.
const OPTIONAL_FEATURES: wgpu::Features = wgpu::Features::DEPTH_CLIP_CONTROL
    .union(wgpu::Features::CLIP_DISTANCES)
    .union(wgpu::Features::DEPTH32FLOAT_STENCIL8)
    .union(wgpu::Features::PIPELINE_CACHE)
    .union(wgpu::Features::TEXTURE_COMPRESSION_BC)
    .union(wgpu::Features::TEXTURE_FORMAT_16BIT_NORM)
    .union(wgpu::Features::FLOAT32_FILTERABLE)
    .union(wgpu::Features::FLOAT32_BLENDABLE)
    .union(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);

/// Only lavapipe is asked for these, to [cut its passes into scenes](crate::submit).
pub(crate) const TIMESTAMPS_IN_PASSES: wgpu::Features =
    wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TIMESTAMP_QUERY_INSIDE_PASSES);

/// The features that lavapipe is fastest with, in place of `wanted`.
fn suited_to_lavapipe(wanted: wgpu::Features) -> wgpu::Features {
    let mut features = wanted | TIMESTAMPS_IN_PASSES;
    // It decodes a compressed texture at every lookup, which takes twice as long as reading one that was decoded when it
    // was uploaded. That one takes up to eight times the memory, for which a 32-bit process has no addresses.
    if cfg!(target_pointer_width = "64") {
        features.remove(wgpu::Features::TEXTURE_COMPRESSION_BC);
    }
    features
}

/// Which adapter to take, and how to use it.
#[derive(Clone, Debug, Default)]
pub struct DeviceOptions {
    /// The only graphics API to look at. Without one, `WGPU_BACKEND` chooses, or else any will do.
    pub backend: Option<wgpu::Backend>,
    /// A part of the adapter's name. If it is empty, `WGPU_ADAPTER_NAME` is taken, or else the fastest adapter.
    pub adapter: String,
    /// Behave as the least device that wgpu promises, so that every fallback is taken: no optional feature, the default
    /// limits, floats in a 24-bit depth buffer, and occlusion queries that tell only zero from more.
    pub baseline: bool,
    /// Abort at a wgpu validation error, which is a bug of Afterglow's. Otherwise it is logged once.
    pub strict: bool,
    /// Give each operation a batch of its own, as a reference for finding bugs in merging.
    pub separate_batches: bool,
    /// Whether shaders' loops get a counter that ends them.
    pub loops: Loops,
    /// The process has few addresses to spare, so memory is taken in small blocks.
    pub scarce_addresses: bool,
}

impl DeviceOptions {
    /// The part of an adapter's name that the player has given. It is empty if the choice is Afterglow's.
    fn adapter_name(&self) -> String {
        match self.adapter.trim() {
            "" => std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default().trim().to_owned(),
            name => name.to_owned(),
        }
    }
}

/// Whether a shader's loops may be assumed to end. A GPU's compiler can drop the bounds checks around one that does not.
///
/// By default they may not, and wgpu adds a counter to each, which can halve its speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loops {
    are_trusted: bool,
}

impl Loops {
    /// The loops stay as they are.
    ///
    /// # Safety
    /// Every shader that the device runs must end, or come from someone who answers for undefined behaviour anyway.
    pub const unsafe fn trusted() -> Self {
        Self { are_trusted: true }
    }

    pub(crate) fn are_trusted(self) -> bool {
        self.are_trusted
    }
}

/// A GPU that has been chosen, and the instance that found it.
#[derive(Debug)]
pub struct Adapter {
    pub(crate) instance: wgpu::Instance,
    pub(crate) raw: wgpu::Adapter,
}

impl Adapter {
    /// Loads the drivers of the back ends that `options` allow. `WGPU_VALIDATION` turns on their validation layers.
    pub fn load_drivers(options: &DeviceOptions) -> wgpu::Instance {
        instance(options.backend, wgpu::Dx12Compiler::Fxc)
    }

    /// The adapter that `options` name, or else the fastest.
    pub fn choose(instance: wgpu::Instance, options: &DeviceOptions) -> Result<Self, Error> {
        block_on(Self::choose_async(instance, options))
    }

    /// [`Self::choose`], in the form that a browser needs.
    pub async fn choose_async(instance: wgpu::Instance, options: &DeviceOptions) -> Result<Self, Error> {
        let raw = match options.adapter_name().as_str() {
            "" => fastest(&instance, options.backend, None).await.inspect(warn_if_software),
            name => named(&instance, &name.to_lowercase()).await,
        };
        let adapter = Self { raw: raw.map_err(Error::NoAdapter)?, instance };
        #[cfg(not(target_family = "wasm"))]
        let adapter = adapter.preferring_dxc();
        Ok(adapter)
    }

    /// The fastest adapter that can present to `surface`, if this one cannot and `options` leave the choice open.
    pub(crate) fn better_for(&self, surface: &wgpu::Surface<'_>, options: &DeviceOptions) -> Option<Self> {
        if self.raw.is_surface_supported(surface) || !options.adapter_name().is_empty() {
            return None;
        }
        let raw = block_on(fastest(&self.instance, options.backend, Some(surface))).ok()?;
        Some(Self { instance: self.instance.clone(), raw })
    }

    /// An adapter that validates everything and draws nothing.
    pub fn noop() -> Result<Self, Error> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = wgpu::Backends::NOOP;
        descriptor.backend_options.noop.enable = true;
        descriptor.backend_options.noop.limits = Some(wgpu::Limits::default());
        let instance = wgpu::Instance::new(descriptor);
        let raw = block_on(fastest(&instance, None, None)).map_err(Error::NoAdapter)?;
        Ok(Self { instance, raw })
    }

    /// Whether the CPU does the drawing.
    pub fn is_software(&self) -> bool {
        self.raw.get_info().device_type == wgpu::DeviceType::Cpu
    }

    fn memory_hints(&self, options: &DeviceOptions) -> wgpu::MemoryHints {
        // lavapipe's blocks come from `malloc`. 64-bit glibc takes those under 32 MiB from its heap, which then grows
        // for as long as large textures come and go.
        if self.is_software() && cfg!(target_pointer_width = "64") && !options.scarce_addresses {
            wgpu::MemoryHints::Manual { suballocated_device_memory_block_size: 64 << 20..64 << 20 }
        } else {
            wgpu::MemoryHints::MemoryUsage
        }
    }
}

/// wgpu's variables may override `dx12_compiler`, and choose the back end if `backend` does not.
pub(super) fn instance(backend: Option<wgpu::Backend>, dx12_compiler: wgpu::Dx12Compiler) -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.flags = wgpu::InstanceFlags::empty();
    descriptor.backend_options.dx12.shader_compiler = dx12_compiler;
    let mut descriptor = descriptor.with_env();
    if let Some(backend) = backend {
        descriptor.backends = backend.into();
    }
    wgpu::Instance::new(descriptor)
}

async fn fastest(
    instance: &wgpu::Instance,
    backend: Option<wgpu::Backend>,
    compatible_surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter, String> {
    let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let request = wgpu::RequestAdapterOptions { power_preference, compatible_surface, ..Default::default() };
    instance.request_adapter(&request).await.map_err(|error| match backend {
        None => error.to_string(),
        Some(chosen) => format!("the `backend` setting is {chosen:?}, which has none here"),
    })
}

/// Otherwise a player would see a slide show, and have no idea why. A page can do nothing about its browser's choice.
fn warn_if_software(adapter: &wgpu::Adapter) {
    static WARNED: std::sync::Once = std::sync::Once::new();
    let wgpu::AdapterInfo { name, device_type, .. } = adapter.get_info();
    if device_type == wgpu::DeviceType::Cpu && !cfg!(target_family = "wasm") {
        WARNED.call_once(|| {
            log::warn!(
                "no GPU was found, so the software adapter {name} draws, which is slow. If there is a GPU, install its \
                 driver. Naming the adapter in the `adapter` setting stops this warning"
            );
        });
    }
}

/// wgpu has a helper for this, but it panics when nothing matches.
async fn named(instance: &wgpu::Instance, name: &str) -> Result<wgpu::Adapter, String> {
    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    let names = Vec::from_iter(adapters.iter().map(|adapter| adapter.get_info().name));
    match names.iter().position(|known| known.to_lowercase().contains(name)) {
        Some(found) => Ok(adapters.swap_remove(found)),
        None => Err(format!("none of {names:?} matches `{name}`, from the `adapter` setting or WGPU_ADAPTER_NAME")),
    }
}

fn next_id() -> u64 {
    static NEXT_ID: AtomicU64 = AtomicU64::new(0);
    NEXT_ID.fetch_add(1, Ordering::Relaxed)
}

impl Gpu {
    /// Opens a device of Afterglow's own.
    pub fn open(adapter: Adapter, options: DeviceOptions, gate: Arc<dyn Gate>) -> Result<Arc<Self>, Error> {
        block_on(Self::open_async(adapter, options, gate))
    }

    /// [`Self::open`], in the form that a browser needs.
    pub async fn open_async(adapter: Adapter, options: DeviceOptions, gate: Arc<dyn Gate>) -> Result<Arc<Self>, Error> {
        Self::open_with(adapter, OPTIONAL_FEATURES, options, gate).await
    }

    /// Opens a device to replace this one. It takes no feature that this one lacks, so that new textures are stored in
    /// the same formats as those that it inherits.
    pub(crate) fn open_replacement(&self, adapter: Adapter) -> Result<Arc<Self>, Error> {
        block_on(Self::open_with(adapter, self.features, self.options.clone(), self.gate.clone()))
    }

    async fn open_with(
        adapter: Adapter,
        wanted: wgpu::Features,
        options: DeviceOptions,
        gate: Arc<dyn Gate>,
    ) -> Result<Arc<Self>, Error> {
        let least = wgpu::Limits::default();
        let wanted = if is_lavapipe(&adapter.raw.get_info()) { suited_to_lavapipe(wanted) } else { wanted };
        let mut features = adapter.raw.features() & wanted;
        // The noop adapter claims more groups than wgpu can derive a layout for.
        let mut limits = wgpu::Limits { max_bind_groups: least.max_bind_groups, ..adapter.raw.limits() };
        if options.baseline {
            // It is the way to get the depth buffer that AMD's and Apple's GPUs have.
            features = adapter.raw.features() & wgpu::Features::DEPTH32FLOAT_STENCIL8;
        }
        // In a browser, a page that works on one machine then works on all.
        if options.baseline || cfg!(target_family = "wasm") {
            limits = least.or_worse_values_from(&limits);
        }
        let descriptor = wgpu::DeviceDescriptor {
            required_features: features,
            required_limits: limits.clone(),
            memory_hints: adapter.memory_hints(&options),
            ..Default::default()
        };
        let opened = adapter.raw.request_device(&descriptor).await;
        let (device, queue) = opened.map_err(|error| Error::Device(error.to_string()))?;
        #[cfg(all(windows, target_pointer_width = "32"))]
        super::pipeline_stream::mend(&device);
        let imitates_floats = options.baseline && features.contains(wgpu::Features::DEPTH32FLOAT_STENCIL8);
        let depths = if imitates_floats { DepthStorage::Floats } else { DepthStorage::Native };
        Ok(Arc::new(Self {
            formats: FormatTable::new(Some(&adapter.raw), features, depths),
            depths,
            failures: Failures::watch(&device, options.strict),
            adapter: Some(adapter),
            backend: device.adapter_info().backend,
            device,
            queue,
            features,
            limits,
            options,
            gate,
            id: next_id(),
            mappings: Default::default(),
            fills: Default::default(),
            made_bytes: Default::default(),
            counters: Default::default(),
            #[cfg(target_family = "wasm")]
            idle_polls: Default::default(),
        }))
    }

    /// Takes on the program's `device`, and those of its features that there is a use for.
    ///
    /// The program's handlers stay in place. Work is submitted by the thread that flushes it, so it is in order with
    /// that thread's own submissions.
    pub fn borrow(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        options: DeviceOptions,
        gate: Arc<dyn Gate>,
    ) -> Result<Arc<Self>, Error> {
        if platform::is_foreign(queue, device) {
            return Err(Error::Device("the queue is another device's".into()));
        }
        let mut limits = device.limits();
        let mut lacking = Vec::new();
        wgpu::Limits::downlevel_webgl2_defaults().check_limits_with_fail_fn(&limits, false, |name, needed, has| {
            lacking.push(format!("{name} is {has}, and {needed} is needed"));
        });
        if !lacking.is_empty() {
            return Err(Error::Device(format!("its limits are too low: {}", lacking.join("; "))));
        }
        // Clears are written for four attachments and for eight.
        limits.max_color_attachments = if limits.max_color_attachments < 8 { 4 } else { 8 };
        #[cfg(all(windows, target_pointer_width = "32"))]
        super::pipeline_stream::mend(device);
        let features = device.features() & OPTIONAL_FEATURES;
        Ok(Arc::new(Self {
            formats: FormatTable::new(None, features, DepthStorage::Native),
            depths: DepthStorage::Native,
            failures: Default::default(),
            adapter: None,
            backend: device.adapter_info().backend,
            device: device.clone(),
            queue: queue.clone(),
            features,
            limits,
            // The program has chosen the features.
            options: DeviceOptions { baseline: false, ..options },
            gate,
            id: next_id(),
            mappings: Default::default(),
            fills: Default::default(),
            made_bytes: Default::default(),
            counters: Default::default(),
            #[cfg(target_family = "wasm")]
            idle_polls: Default::default(),
        }))
    }
}
