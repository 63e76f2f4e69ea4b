//! The device that all of a process's contexts share.

mod borrowed;
mod capabilities;
mod counters;
mod exit;
mod failure;
mod formats;
mod gpu;
mod handle;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use afterglow_shader::Linked;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

pub use capabilities::{Features, Info, Limits};
pub use counters::{Asked, Counters};
pub(crate) use failure::catching;
pub use failure::is_strict;
pub(crate) use gpu::Gpu;
pub(crate) use handle::Handle;

use crate::ahead::Ahead;
use crate::builtin::Builtins;
use crate::resource::{Outlet, Swapchain};
use crate::submit::Queue;
use crate::{Error, Format, Loops, Shader, Surface, Target, Texture, TextureDescription};

/// A GPU, and the maker of its textures, shaders and surfaces.
pub struct Device {
    pub(crate) gpu: Arc<Gpu>,
    pub(crate) builtins: Arc<Builtins>,
    pub(crate) queue: Arc<Queue>,
    /// Whether wgpu's occlusion queries count samples. The first query finds out.
    pub(crate) counts_natively: OnceLock<bool>,
    info: Info,
    limits: Limits,
    features: Features,
}

impl Device {
    /// The process's device, [opened](Self::open) at first use.
    pub fn shared() -> Result<Arc<Self>, Error> {
        static SHARED: OnceLock<Result<Arc<Device>, Error>> = OnceLock::new();
        SHARED.get_or_init(|| Self::open(Loops::BOUNDED)).clone()
    }

    /// A new device.
    ///
    /// wgpu's own variables choose the adapter (`WGPU_BACKEND`, `WGPU_ADAPTER_NAME`, `WGPU_POWER_PREF`) and turn on
    /// its validation layers (`WGPU_VALIDATION`). `AFTERGLOW_FEATURES=baseline` gives [`Device::baseline`].
    pub fn open(loops: Loops) -> Result<Arc<Self>, Error> {
        let baseline = afterglow_settings::get().features == afterglow_settings::Features::Baseline;
        Self::new(Gpu { loops, ..Gpu::open(baseline)? })
    }

    /// A new device that uses none of wgpu's optional features, so that every fallback is taken.
    pub fn baseline() -> Result<Arc<Self>, Error> {
        Self::new(Gpu::open(true)?)
    }

    /// A new device that validates everything and draws nothing.
    pub fn noop() -> Result<Arc<Self>, Error> {
        Self::new(Gpu::noop()?)
    }

    fn new(gpu: Gpu) -> Result<Arc<Self>, Error> {
        let gpu = Arc::new(gpu);
        let builtins = Arc::new(Builtins::new(gpu.clone()));
        Ok(Arc::new(Self {
            queue: Queue::start(gpu.clone(), builtins.clone())?,
            counts_natively: if gpu.baseline { false.into() } else { OnceLock::new() },
            info: Info::of(&gpu),
            limits: Limits::of(&gpu),
            features: Features::of(&gpu),
            builtins,
            gpu,
        }))
    }

    /// Remembers this executable's pipelines in the user's cache folder, and compiles those of earlier runs ahead.
    pub fn keep_pipelines(&self) {
        if let Some(cache) = dirs::cache_dir() {
            self.keep_pipelines_in(&cache.join("afterglow").join("pipelines"));
        }
    }

    /// [`Device::keep_pipelines`], in another folder. Only the first call of either counts.
    pub fn keep_pipelines_in(&self, folder: &Path) {
        let start = || Ahead::start(&self.gpu.device, self.gpu.loops, folder);
        self.gpu.ahead.get_or_init(|| start().inspect_err(|error| log::info!("pipelines are not kept: {error}")).ok());
    }

    /// Which adapter this is.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// How large things can be.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// What the adapter does by itself.
    pub fn features(&self) -> &Features {
        &self.features
    }

    /// The work submitted since the device was made.
    pub fn counters(&self) -> Counters {
        *self.gpu.counters.lock()
    }

    /// `format` if the device has it, or else one that loses nothing of it. 32-bit floats are always there, but see
    /// [`Self::can_filter`] and [`Self::can_blend`].
    pub fn nearest_format(&self, format: Format) -> Format {
        if self.gpu.supports(format) { format } else { format.stand_in() }
    }

    /// The least sample count of `format` that is at least `samples`, or else the greatest. 0 gives 1.
    pub fn nearest_samples(&self, format: Format, samples: u32) -> u32 {
        let counts = self.gpu.format_features(format).flags.supported_sample_counts();
        // A request for one sample still asks for multisampling (ARB_framebuffer_object, 4.4.2.1).
        let wanted = if samples == 1 { 2 } else { samples };
        counts.iter().find(|&&count| count >= wanted).or(counts.last()).copied().unwrap_or(1)
    }

    /// Whether the adapter can draw to all of a target's attachments at once. Draws to any other target do nothing.
    pub fn can_draw_to(&self, target: &Target) -> bool {
        let samples = target.samples();
        let formats = target.colors.iter().flatten().map(|color| color.image.format());
        let distinct = target.images().enumerate().all(|(n, image)| target.images().take(n).all(|seen| seen != image));
        distinct
            && target.colors.iter().skip(self.gpu.limits.max_color_attachments as usize).all(Option::is_none)
            && self.gpu.fits_attachments(formats)
            && target.images().all(|image| image.samples() == samples && !image.format().is_compressed())
    }

    /// A texture full of zeros. Its format is one that [`Device::nearest_format`] gives, and no side is 0.
    pub fn create_texture(&self, description: &TextureDescription) -> Result<Texture, Error> {
        self.allocate(|| Texture::new(&self.gpu, description))
    }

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
        Shader::new(&self.gpu, linked)
    }

    /// Somewhere to present to. The surface keeps `window` for as long as it needs it.
    pub fn create_surface(
        &self,
        window: impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
    ) -> Result<Surface, Error> {
        let own = self.gpu.own.as_ref();
        let (instance, adapter) =
            own.ok_or_else(|| Error::Surface("the program's own device draws to textures".into()))?;
        let swapchain = self.gpu.make(|| {
            let surface = instance.create_surface(window).map_err(|error| Error::Surface(error.to_string()))?;
            Swapchain::new(adapter, surface)
        })?;
        Ok(Surface::new(self, Outlet::Swapchain(swapchain)))
    }

    /// Waits for all that any recorder has flushed or presented.
    pub fn wait_idle(&self) {
        self.queue.wait_idle();
    }

    /// [`Self::wait_idle`], and compiling ahead stops too, until a thread is adopted or a draw needs a new pipeline.
    pub fn rest(&self) {
        self.queue.drain();
    }

    /// Lets compiling ahead go on after [`Self::rest`].
    pub fn resume(&self) {
        self.gpu.ahead().filter(|_| !self.gpu.exit.is_in_child()).inspect(|ahead| ahead.resume());
    }

    /// Whether this process is a child of the one that opened the device, and so cannot draw with it.
    pub fn is_inherited(&self) -> bool {
        self.gpu.exit.is_in_child()
    }

    /// Whether the device is lost. From then on nothing is drawn, and making or reading a resource fails.
    pub fn is_lost(&self) -> bool {
        self.gpu.is_lost()
    }

    /// Fails if the device is lost, or if flushed work has been dropped since the last call, as for want of memory.
    pub fn take_failure(&self) -> Result<(), Error> {
        self.gpu.take_failure()
    }

    /// Waits for the work under way, and from then on starts only work whose results this thread reads.
    pub fn prepare_for_exit(&self) {
        self.queue.prepare_for_exit();
    }

    /// [`Self::prepare_for_exit`], when the GPU's driver is the next thing to go. What is dropped afterwards is leaked.
    pub fn outlive_driver(&self) {
        self.prepare_for_exit();
        self.gpu.exit.give_up_driver();
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.queue.stop();
    }
}

impl std::fmt::Debug for Device {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Device").field(&self.info).finish()
    }
}
