//! The device that all of a process's contexts share.

mod borrowed;
mod formats;
mod succession;
mod swapchain;

use std::sync::{Arc, OnceLock};

use afterglow_shader::Linked;
pub use succession::Reopener;
use succession::Succession;
pub use swapchain::{NotShown, Swapchain};

use crate::builtin::{Builtins, COUNT_WORKGROUP};
use crate::gpu::{Adapter, Counters, DeviceOptions, Features, Gpu, Info, Limits, OpenGate, vendor};
use crate::precompile::Precompiler;
use crate::shader::Shader;
use crate::submit::{Executor, InlineJobs, InlineScheduler, JobRunner, Published, Queue, Scheduler};
use crate::{Error, Mesh, Texture, TextureDescription};

/// A GPU, and the maker of its textures, shaders and swapchains.
pub struct Device {
    pub(crate) gpu: Arc<Gpu>,
    pub(crate) builtins: Arc<Builtins>,
    pub(crate) queue: Arc<Queue>,
    /// Whether samples are counted by wgpu's occlusion queries, which on some GPUs tell only zero from more. Unless that
    /// is settled at the start, the first query finds out with a test draw.
    pub(crate) counts_natively: OnceLock<bool>,
    /// Set if the device is replaced when it is lost.
    pub(crate) succession: OnceLock<Succession>,
    precompiler: OnceLock<Arc<Precompiler>>,
    info: Info,
    limits: Limits,
    features: Features,
}

impl Device {
    /// Opens `adapter`. All of the device's work is done by the threads that call it.
    pub fn open(adapter: Adapter, options: DeviceOptions) -> Result<Arc<Self>, Error> {
        Self::inline(Gpu::open(adapter, options, Arc::new(OpenGate))?)
    }

    /// A device that validates everything and draws nothing, for tests. A validation error ends the process.
    pub fn noop() -> Result<Arc<Self>, Error> {
        Self::open(Adapter::noop()?, DeviceOptions { baseline: true, strict: true, ..DeviceOptions::default() })
    }

    /// A device on `gpu`, all of whose work is done by the threads that call it.
    pub fn inline(gpu: Arc<Gpu>) -> Result<Arc<Self>, Error> {
        let schedule = |executor| Ok(Arc::new(InlineScheduler::new(executor)));
        let (device, _) = Self::scheduled(gpu, Arc::new(InlineJobs), schedule)?;
        Ok(device)
    }

    /// A device on `gpu`, and the scheduler that `schedule` has made for its batches. `jobs` copies frames to canvases.
    pub fn scheduled<S: Scheduler + 'static>(
        gpu: Arc<Gpu>,
        jobs: Arc<dyn JobRunner>,
        schedule: impl FnOnce(Executor) -> Result<Arc<S>, Error>,
    ) -> Result<(Arc<Self>, Arc<S>), Error> {
        let builtins = Arc::new(Builtins::new(gpu.clone()));
        let published = Published::default();
        let executor = Executor::new(gpu.clone(), builtins.clone(), published.clone(), jobs)?;
        let scheduler = schedule(executor)?;
        let device = Self {
            queue: Arc::new(Queue::new(gpu.clone(), scheduler.clone(), published)),
            counts_natively: counts_natively(&gpu),
            succession: OnceLock::new(),
            precompiler: OnceLock::new(),
            info: Info::of(&gpu),
            limits: Limits::of(&gpu),
            features: Features::of(&gpu),
            builtins,
            gpu,
        };
        Ok((Arc::new(device), scheduler))
    }

    /// From now on the device notes the pipelines that draws need. Only the first call counts.
    ///
    /// `saved` is what [`Precompiler::work`] saved in an earlier run. Bytes that are empty or damaged are ignored.
    pub fn precompile(&self, saved: &[u8]) -> &Arc<Precompiler> {
        self.precompiler.get_or_init(|| Arc::new(Precompiler::new(self.gpu.clone(), saved)))
    }

    /// Whether Afterglow's own bugs are to end the process.
    pub fn is_strict(&self) -> bool {
        self.gpu.options.strict
    }

    /// Which adapter this is.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// The greatest sizes and counts that the device takes.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Which optional features the adapter has, and which of its faults have to be worked around.
    pub fn features(&self) -> &Features {
        &self.features
    }

    /// The optional features of wgpu's that the device was opened with.
    pub fn wgpu_features(&self) -> wgpu::Features {
        self.gpu.features
    }

    /// The work submitted since the device was made.
    pub fn counters(&self) -> Counters {
        *self.gpu.counters.lock()
    }

    /// A texture full of zeros. Its format is one that [`Device::nearest_format`] gives, and no side is 0.
    pub fn create_texture(&self, description: &TextureDescription) -> Result<Texture, Error> {
        self.allocate(|| Texture::new(&self.gpu, description))
    }

    /// Whether `texture` is for this device to use: it has made it, or has inherited it from a lost device.
    pub fn owns(&self, texture: &Texture) -> bool {
        texture.is_of(&self.gpu)
    }

    /// Whether this device made `mesh`.
    #[inline]
    pub fn owns_mesh(&self, mesh: &Mesh) -> bool {
        mesh.is_of(&self.gpu)
    }

    /// Runs `make`, and runs it once more if the GPU was out of memory and may have freed some since.
    pub(crate) fn allocate<T>(&self, make: impl Fn() -> Result<T, Error>) -> Result<T, Error> {
        let made = make();
        if !matches!(made, Err(Error::OutOfMemory)) {
            return made;
        }
        // What has been deleted holds its memory until the GPU is known to be done with it.
        self.wait_idle();
        make()
    }

    /// A pair of stages. Draws with a shader that the device refuses do nothing.
    pub fn create_shader(&self, mut linked: Linked) -> Shader {
        self.gpu.fit_records(&mut linked.vertex);
        Shader::new(&self.gpu, self.precompiler.get(), linked)
    }

    /// Waits for all that any recorder has flushed or presented.
    pub fn wait_idle(&self) {
        self.queue.wait_idle();
    }

    /// Whether a call can wait for the GPU. In a browser it can only if the host has a [`Suspender`](crate::Suspender).
    /// Otherwise a wait returns at once, and a read fails unless it has another [`ReadMode`](crate::ReadMode).
    pub fn can_wait(&self) -> bool {
        self.gpu.can_wait()
    }

    /// Follows [`Self::wait_idle`] or [`Recorder::finish`](crate::Recorder::finish), and waits if that could not.
    pub async fn catch_up(&self) {
        self.gpu.catch_up().await;
    }

    /// Whether the device is lost. From then on nothing is drawn. Making or reading a resource fails, unless the device
    /// [awaits its replacement](Self::awaits_replacement).
    pub fn is_lost(&self) -> bool {
        self.gpu.is_lost()
    }

    /// Fails if the device is lost for good, or if flushed work has been dropped since the last call, as for want of
    /// memory.
    pub fn take_failure(&self) -> Result<(), Error> {
        self.gpu.take_failure()
    }
}

/// What is known of [`Device::counts_natively`] without a test draw.
fn counts_natively(gpu: &Gpu) -> OnceLock<bool> {
    let limits = &gpu.limits;
    let workgroup = limits.max_compute_workgroup_size_x.min(limits.max_compute_invocations_per_workgroup);
    // The renderer's own way of counting adds the samples up with a compute shader.
    let can_add_up = limits.max_storage_buffers_per_shader_stage > 0 && workgroup >= COUNT_WORKGROUP;
    // Vulkan lets a driver give any number above zero, and AMD's does so for some draws and not others, which no test
    // draw can rule out. On Metal and DX12 wgpu asks only for zero or not.
    let info = gpu.device.adapter_info();
    let always_counts = matches!(info.vendor, vendor::NVIDIA | vendor::INTEL | vendor::MESA | vendor::GOOGLE);
    let may_count = info.backend == wgpu::Backend::Vulkan && always_counts && !gpu.options.baseline;
    if !can_add_up {
        OnceLock::from(true)
    } else if may_count {
        OnceLock::new()
    } else {
        OnceLock::from(false)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.queue.scheduler.stop();
    }
}

impl std::fmt::Debug for Device {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Device").field(&self.info).finish()
    }
}
