//! A window's swapchain, or its way of taking pictures from memory.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::Error;
use crate::gpu::{Gpu, Handle, catching};

/// The most refreshes that one frame is shown for.
pub(crate) const MAX_SWAP_INTERVAL: u32 = 16;

/// A window that takes its pictures from memory, with no regard to the display's refresh.
pub trait Canvas: Send + Sync {
    /// Shows rows of RGBA pixels, the top one first.
    fn show(&self, size: [u32; 2], rows: &mut dyn Iterator<Item = &[[u8; 4]]>);
}

/// How pictures reach a window.
#[derive(Clone)]
pub(crate) enum SurfaceKind {
    Swapchain(Handle<Swapchain>),
    Canvas(Arc<dyn Canvas>),
}

#[derive(Debug)]
pub(crate) struct Swapchain {
    raw: wgpu::Surface<'static>,
    format: wgpu::TextureFormat,
    present_modes: Vec<wgpu::PresentMode>,
    configured: Mutex<Option<Configuration>>,
}

/// What a swapchain has to be made again for.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Configuration {
    size: [u32; 2],
    present_mode: wgpu::PresentMode,
}

impl Swapchain {
    pub fn new(adapter: &wgpu::Adapter, raw: wgpu::Surface<'static>) -> Result<Self, Error> {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        let wgpu::SurfaceCapabilities { formats, present_modes, .. } = raw.get_capabilities(adapter);
        // GL's colours go to the screen as they are, so the format must not encode them.
        let plain = formats.iter().find(|format| matches!(format, Bgra8Unorm | Rgba8Unorm));
        let &format = plain
            .or_else(|| formats.iter().find(|format| !format.has_srgb_suffix()))
            .ok_or_else(|| Error::Surface("the adapter cannot present to it".into()))?;
        Ok(Self { raw, format, present_modes, configured: Mutex::new(None) })
    }

    /// The next image to draw, unless the window is hidden or gone.
    pub fn acquire(&self, gpu: &Gpu, size: [u32; 2], interval: u32) -> Option<wgpu::SurfaceTexture> {
        use wgpu::CurrentSurfaceTexture::{Outdated, Suboptimal, Success};
        let size = size.map(|side| side.min(gpu.limits.max_texture_dimension_2d));
        let wanted = Configuration { size, present_mode: self.present_mode(interval) };
        let mut configured = self.configured.lock();
        for _attempt in 0..2 {
            if *configured != Some(wanted) {
                *configured = self.configure(gpu, wanted).then_some(wanted);
            }
            configured.as_ref()?;
            match self.raw.get_current_texture() {
                Success(frame) | Suboptimal(frame) => return Some(frame),
                Outdated => *configured = None,
                _ => break,
            }
        }
        None
    }

    fn configure(&self, gpu: &Gpu, wanted: Configuration) -> bool {
        let Configuration { size: [width, height], present_mode } = wanted;
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: self.format,
            color_space: wgpu::SurfaceColorSpace::Auto,
            width,
            height,
            present_mode,
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        log::debug!("a window of {width}x{height} presents in the mode {present_mode:?}");
        // wgpu reports a destroyed window as a validation error, though it is no fault of ours.
        let ((), error) = catching(&gpu.device, || self.raw.configure(&gpu.device, &configuration));
        error.inspect(|error| log::debug!("a frame is not shown: {error}")).is_none()
    }

    fn present_mode(&self, interval: u32) -> wgpu::PresentMode {
        use wgpu::PresentMode::{Fifo, Immediate, Mailbox};
        let wishes: &[_] = if interval == 0 { &[Immediate, Mailbox] } else { &[] };
        wishes.iter().copied().find(|mode| self.present_modes.contains(mode)).unwrap_or(Fifo)
    }
}
