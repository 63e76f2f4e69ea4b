//! A window's swapchain.
//!
//! All of it runs on the thread that swaps, and inside the swap, because the window systems require that:
//!
//! - Wayland's commit has to be sent before the program goes on to acknowledge the window's next size.
//! - On Windows the GPU's driver may send the window a message, and wait until the window's thread has handled it.
//! - On macOS wgpu calls AppKit, which belongs to the main thread.

use std::sync::Arc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture, PresentMode, TextureFormat};

use super::Device;
use crate::gpu::{Gpu, Handle, catching};
use crate::submit::IfBusy;
use crate::{Adapter, Alpha, Error, Pacing};

/// The images that a window shows in turn. They are made again whenever the window or the pacing changes.
pub struct Swapchain {
    device: Arc<Device>,
    /// `None` only while it is dropped.
    surface: Option<Handle<wgpu::Surface<'static>>>,
    format: TextureFormat,
    alpha_mode: CompositeAlphaMode,
    present_modes: Vec<PresentMode>,
    /// What the present images were made for. It is `None` if they have to be made again.
    configured: Option<Configuration>,
    /// Whether the images were made again because the last ones were suboptimal, and have been suboptimal ever since.
    /// Making them yet again would not help.
    stays_suboptimal: bool,
}

/// What a swapchain's images have to be made again for.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Configuration {
    size: [u32; 2],
    present_mode: PresentMode,
}

/// Why a frame has not reached its window.
#[derive(Clone, Debug)]
pub enum NotShown {
    /// The window is minimised, covered or changing, the process is ending, or the device is lost. None of those is
    /// the swapchain's fault.
    Hidden,
    /// The swapchain is of no more use, but a new one may work.
    Failed(Error),
    /// Making the swapchain failed in a way that wgpu answers by giving up the device.
    LostDevice,
}

impl Device {
    /// A swapchain for `window`, which it keeps. A window can have only one at a time.
    pub fn create_swapchain(
        self: &Arc<Self>,
        window: impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
        alpha: Alpha,
    ) -> Result<Swapchain, Error> {
        let Some(adapter) = &self.gpu.adapter else {
            return Err(Error::Surface("the program's own device draws to textures".into()));
        };
        let mut capabilities = wgpu::SurfaceCapabilities::default();
        let surface = self.gpu.make(|| {
            let surface = adapter.instance.create_surface(window).map_err(|error| Error::Surface(error.to_string()))?;
            capabilities = surface.get_capabilities(&adapter.raw);
            Ok(surface)
        })?;
        let cannot_present = || Error::Surface(format!("{} cannot present to it", self.info.adapter));
        Ok(Swapchain {
            device: self.clone(),
            surface: Some(surface),
            format: choose_format(&capabilities.formats).ok_or_else(cannot_present)?,
            alpha_mode: choose_alpha_mode(&capabilities.alpha_modes, alpha),
            present_modes: capabilities.present_modes,
            configured: None,
            stays_suboptimal: false,
        })
    }

    /// An adapter that can present to `window`, if this device's cannot and the player has not named it.
    pub fn better_adapter_for(&self, window: impl HasWindowHandle + HasDisplayHandle + Send + Sync) -> Option<Adapter> {
        let adapter = self.gpu.adapter.as_ref()?;
        let mut better = None;
        let mut look = || {
            let surface = adapter.instance.create_surface(&window).ok();
            better = surface.and_then(|surface| adapter.better_for(&surface, &self.gpu.options));
        };
        self.gpu.gate.enter(&mut look).ok()?;
        better
    }
}

impl Swapchain {
    /// Waits for an image that the window is no longer showing. The window is thought to be `size`.
    pub(crate) fn acquire(&mut self, size: [u32; 2], pacing: Pacing) -> Result<wgpu::SurfaceTexture, NotShown> {
        let wanted = Configuration { size, present_mode: choose_present_mode(&self.present_modes, pacing) };
        // Images that are out of date are replaced once. If the new ones are too, the window is still changing.
        for _attempt in 0..2 {
            if self.configured != Some(wanted) {
                self.configure(wanted)?;
            }
            let acquired = self.wait_for_display(|| self.surface().get_current_texture())?;
            match acquired {
                CurrentSurfaceTexture::Success(image) => {
                    self.stays_suboptimal = false;
                    return Ok(image);
                }
                // The image can be shown, but new ones could be shown more cheaply, as by flipping a full screen.
                CurrentSurfaceTexture::Suboptimal(image) => {
                    if !std::mem::replace(&mut self.stays_suboptimal, true) {
                        self.configured = None;
                    }
                    return Ok(image);
                }
                CurrentSurfaceTexture::Outdated => self.configured = None,
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return Err(NotShown::Hidden),
                CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                    return Err(NotShown::Failed(Error::Surface("its surface is lost".into())));
                }
            }
        }
        Err(NotShown::Hidden)
    }

    /// Hands an image from [`Self::acquire`] to the window system.
    pub(crate) fn present(&self, image: wgpu::SurfaceTexture) -> Result<(), NotShown> {
        let mut image = Some(image);
        let presented = self.wait_for_display(|| self.device.gpu.queue.present(image.take().expect("it runs once")));
        // If it is still here, this thread has to keep out of the GPU's driver.
        std::mem::forget(image);
        presented
    }

    fn surface(&self) -> &wgpu::Surface<'static> {
        self.surface.as_ref().expect("it is taken only by `drop`")
    }

    /// Runs `call`, which may wait for a refresh. No lock of the device's is held, so other threads draw meanwhile.
    fn wait_for_display<T>(&self, mut call: impl FnMut() -> T) -> Result<T, NotShown> {
        let gpu = &self.device.gpu;
        let mut outcome = None;
        gpu.gate.wait_for_display(&mut || outcome = Some(catching(&gpu.device, &mut call)));
        match outcome {
            Some((value, None)) => Ok(value),
            Some((_, Some(error))) => Err(refusal(&error)),
            None => Err(NotShown::Hidden),
        }
    }

    /// Makes new images.
    fn configure(&mut self, wanted: Configuration) -> Result<(), NotShown> {
        self.configured = None;
        let gpu = &self.device.gpu;
        let mut outcome = Err(NotShown::Hidden);
        // wgpu polls the device here, and needs its queue to stay empty. Both are for whoever has the executor.
        self.device.queue.scheduler.with_executor(IfBusy::Wait, &mut |_| {
            gpu.gate.start_threads(&mut || outcome = self.configure_surface(gpu, wanted));
        });
        self.configured = outcome.is_ok().then_some(wanted);
        outcome
    }

    fn configure_surface(&self, gpu: &Gpu, wanted: Configuration) -> Result<(), NotShown> {
        // The window may have changed since the caller asked. Vulkan takes no other size than the one that it reports,
        // and a driver answers a wrong one with an error that wgpu takes for a lost device.
        let size = required_size(gpu, self.surface()).unwrap_or(wanted.size);
        if size.contains(&0) {
            return Err(NotShown::Hidden);
        }
        let [width, height] = size.map(|side| side.min(gpu.limits.max_texture_dimension_2d));
        let present_mode = wanted.present_mode;
        let waits = matches!(present_mode, PresentMode::Fifo | PresentMode::FifoRelaxed);
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: self.format,
            color_space: wgpu::SurfaceColorSpace::Auto,
            width,
            height,
            present_mode,
            // Each image that queues for the display is a frame of lag. One is enough to keep the GPU busy, because
            // the program draws in a back buffer of its own.
            desired_maximum_frame_latency: if waits { 1 } else { 2 },
            alpha_mode: self.alpha_mode,
            view_formats: Vec::new(),
        };
        log::debug!("a window of {width}x{height} presents in the mode {present_mode:?}");
        let ((), error) = catching(&gpu.device, || self.surface().configure(&gpu.device, &configuration));
        if gpu.is_lost() {
            return Err(NotShown::LostDevice);
        }
        error.map_or(Ok(()), |error| Err(refusal(&error)))
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        let mut surface = self.surface.take();
        // wgpu polls the device here too.
        self.device.queue.scheduler.with_executor(IfBusy::Wait, &mut |_| surface = None);
        // A thread that cannot have the executor is one that has to keep out of the GPU's driver.
        std::mem::forget(surface);
    }
}

impl std::fmt::Debug for Swapchain {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Swapchain").field("configured", &self.configured).finish_non_exhaustive()
    }
}

/// wgpu reports whatever a window system refuses as a validation error, though it is no fault of Afterglow's.
fn refusal(error: &wgpu::Error) -> NotShown {
    let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    let cause = causes.last().unwrap_or(error);
    NotShown::Failed(Error::Surface(format!("the GPU's driver refuses it a swapchain ({cause})")))
}

/// GL's colours go to the screen as they are, so the format must not encode them.
fn choose_format(offered: &[TextureFormat]) -> Option<TextureFormat> {
    let plain = offered.iter().find(|format| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm));
    plain.or_else(|| offered.iter().find(|format| !format.has_srgb_suffix())).copied()
}

fn choose_alpha_mode(offered: &[CompositeAlphaMode], alpha: Alpha) -> CompositeAlphaMode {
    let best_first: &[_] = match alpha {
        Alpha::Opaque => &[CompositeAlphaMode::Opaque, CompositeAlphaMode::Inherit],
        Alpha::Translucent => &[CompositeAlphaMode::PreMultiplied, CompositeAlphaMode::Inherit],
    };
    let best = best_first.iter().find(|mode| offered.contains(mode));
    best.or(offered.first()).copied().unwrap_or(CompositeAlphaMode::Auto)
}

fn choose_present_mode(offered: &[PresentMode], pacing: Pacing) -> PresentMode {
    let best_first: &[_] = match pacing {
        Pacing::Unpaced => &[PresentMode::Immediate, PresentMode::Mailbox],
        Pacing::Adaptive(_) => &[PresentMode::FifoRelaxed],
        Pacing::Vsync(_) => &[],
    };
    // Every surface has FIFO.
    best_first.iter().copied().find(|mode| offered.contains(mode)).unwrap_or(PresentMode::Fifo)
}

/// The only size that a Vulkan surface's images can have, if it has such a size. It is zero for a minimised window.
#[cfg(any(windows, target_os = "linux"))]
fn required_size(gpu: &Gpu, surface: &wgpu::Surface<'_>) -> Option<[u32; 2]> {
    use wgpu::hal::Adapter as _;
    use wgpu::hal::api::Vulkan;

    // SAFETY: the surface was made by the adapter's instance. Both are only asked a question, and neither is kept.
    let capabilities = unsafe {
        let adapter = gpu.adapter.as_ref()?.raw.as_hal::<Vulkan>()?;
        let surface = surface.as_hal::<Vulkan>()?;
        adapter.surface_capabilities(&surface)?
    };
    capabilities.current_extent.map(|extent| [extent.width, extent.height])
}

/// Metal scales images of any size to the window.
#[cfg(not(any(windows, target_os = "linux")))]
fn required_size(_: &Gpu, _: &wgpu::Surface<'_>) -> Option<[u32; 2]> {
    None
}
