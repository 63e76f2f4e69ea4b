//! What a context draws to: a window, a pixmap or a pbuffer.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use afterglow_present::NativeWindow;
use afterglow_present::{Presenter, Shield, SwapInterval};
use afterglow_renderer::{Device, Error, Rect};
use afterglow_state_tracker::objects::framebuffer::{Drawable, Window};
use afterglow_state_tracker::objects::texture::BoundImage;
use parking_lot::Mutex;

use super::config::Config;
use super::context::{self, Busy};
use super::process;

/// The most frames that a swap can be told to wait.
pub const MAX_SWAP_INTERVAL: i32 = SwapInterval::MAX_REFRESHES.cast_signed();

/// The sorts of surface, each window and pixmap with the number that names the native one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Window(usize),
    Pixmap(usize),
    Pbuffer(Pbuffer),
}

/// How a pbuffer was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pbuffer {
    /// Whether the largest possible size will do in place of one that is too large.
    pub largest: bool,
    /// Whether its colour buffer can be a texture's image.
    pub texturable: bool,
}

/// A drawable and what the window system knows of it.
pub struct Surface {
    pub kind: Kind,
    pub config: Config,
    pub(super) drawable: Arc<Drawable>,
    /// How many threads' bindings name it.
    bindings: AtomicUsize,
    /// Only a window has one.
    presenter: Option<Presenter>,
    texture: Mutex<Option<BoundImage>>,
}

impl Surface {
    pub fn window(config: Config, id: usize, native: impl NativeWindow) -> Arc<Self> {
        Self::shared_window(config, id, Arc::new(native))
    }

    /// [`Self::window`], for a caller that keeps the native window too.
    pub fn shared_window(config: Config, id: usize, native: Arc<dyn NativeWindow>) -> Arc<Self> {
        let shield: Shield = |present| context::while_hidden(present);
        let presenter = Presenter::new(config.buffers, native, afterglow_settings::get(), shield);
        Self::new(Kind::Window(id), config, presenter.drawable().clone(), Some(presenter))
    }

    pub fn pixmap(config: Config, id: usize, native: impl Window + 'static) -> Arc<Self> {
        Self::new(Kind::Pixmap(id), config, Drawable::with_window(config.buffers, Box::new(native)), None)
    }

    /// `None` if `size` is too large.
    pub fn pbuffer(config: Config, size: [u32; 2], options: Pbuffer) -> Option<Arc<Self>> {
        let possible = size.map(|side| side.min(max_pbuffer_side() as u32));
        let drawable = (options.largest || possible == size).then(|| Drawable::offscreen(config.buffers, possible))?;
        Some(Self::new(Kind::Pbuffer(options), config, drawable, None))
    }

    fn new(kind: Kind, config: Config, drawable: Arc<Drawable>, presenter: Option<Presenter>) -> Arc<Self> {
        Arc::new(Self { kind, config, drawable, bindings: AtomicUsize::new(0), presenter, texture: Mutex::new(None) })
    }

    #[cfg(windows)]
    pub fn drawable(&self) -> &Arc<Drawable> {
        &self.drawable
    }

    /// The size of the buffers, which follows a window's at each swap.
    pub fn size(&self) -> [u32; 2] {
        self.drawable.size()
    }

    /// Gives the buffers their window's size now.
    pub fn follow_window(&self) {
        self.drawable.follow_window();
    }

    /// Gives the buffers a new size now, without waiting for a swap.
    pub fn resize(&self, size: [u32; 2]) {
        self.drawable.resize(size);
    }

    /// Only a window waits for the display.
    pub fn swap_interval(&self) -> SwapInterval {
        self.presenter.as_ref().map_or(SwapInterval::new(0), Presenter::swap_interval)
    }

    pub fn set_swap_interval(&self, interval: SwapInterval) {
        if let Some(presenter) = &self.presenter {
            presenter.set_swap_interval(interval);
        }
    }

    /// Finds out now whether `device` can show anything in a window.
    pub fn open(&self, device: &Arc<Device>) -> Result<(), Error> {
        self.presenter.as_ref().map_or(Ok(()), |presenter| presenter.open(device))
    }

    /// Has `device` replaced, if this is a window that it cannot present to and another adapter can.
    pub(super) fn choose_adapter(&self, device: &Arc<Device>) {
        if let Some(presenter) = &self.presenter {
            presenter.choose_adapter(device);
        }
    }

    /// Frees a window's swapchain, because the program may destroy the window next. A later swap makes another.
    #[cfg(target_os = "linux")]
    pub fn free_swapchain(&self) {
        if let Some(presenter) = &self.presenter {
            presenter.free_swapchain();
        }
    }

    /// Lets go of a window for good, before it or its display is destroyed. Drawing goes on, but nothing is shown.
    #[cfg(any(windows, target_os = "linux"))]
    pub fn disconnect(&self) {
        if let Some(presenter) = &self.presenter {
            presenter.disconnect();
        }
    }

    /// Shows the back buffer. The surface need not be current.
    pub fn swap_buffers(&self) {
        context::with_any(|gl| gl.swap_buffers(&self.drawable));
        #[cfg(target_os = "linux")]
        super::exit_handlers::note_frame();
    }

    /// How many swaps old the back buffer's picture is, or 0 if it has none. `None` unless this thread draws to it.
    pub fn back_buffer_age(self: &Arc<Self>) -> Option<u32> {
        context::current_surfaces().filter(|current| Arc::ptr_eq(&current.draw, self))?;
        context::with_current(|gl| self.drawable.back_buffer_age(gl.device()))
    }

    /// Copies an area of the back buffer to the front buffer, and shows that. The surface need not be current.
    pub fn copy_to_front(&self, area: Rect) {
        context::with_any(|gl| gl.copy_to_front(&self.drawable, area));
    }

    /// The picture that a swap would show: RGBA rows, the bottom one first.
    pub fn read(&self) -> Option<Vec<u8>> {
        context::with_current(|gl| gl.read_drawable(&self.drawable))?
    }

    /// The depths that have been flushed, from 0 to `u32::MAX`, with the bottom row first. A context of its own reads them,
    /// so the program's state has no bearing on the result.
    #[cfg(target_os = "linux")]
    pub fn read_depths(&self) -> Option<Vec<u32>> {
        use afterglow_state_tracker::Profile;
        use afterglow_state_tracker::client::Sink;
        use afterglow_state_tracker::pixel::{Encoding, Extent, PixelFormat, PixelType, PixelsMut};

        let [width, height] = self.size();
        let count = width as usize * height as usize;
        let mut depths = Vec::new();
        depths.try_reserve_exact(count).ok()?;
        depths.resize(count, 0);

        let mut gl = afterglow_process::new_context(&process::device_to_draw_with().ok()?, None, Profile::OpenGl);
        gl.bind_drawables(None, Some(self.drawable.clone()));
        let encoding = Encoding::new(PixelFormat::DepthComponent, PixelType::UnsignedInt).ok()?;
        gl.read_pixels(0, 0, PixelsMut::new(encoding, Extent::new(width, height, 1), Sink::new(&mut depths))).ok()?;
        Some(depths)
    }

    /// Makes the colour buffer the image of the current context's 2D texture. It fails if it is a texture's already.
    pub fn bind_to_texture(&self) -> Result<(), Busy> {
        let mut texture = self.texture.lock();
        if texture.as_ref().is_some_and(BoundImage::is_held) {
            return Err(Busy);
        }
        *texture = None;
        *texture = context::with_current(|gl| {
            gl.bind_tex_image(&self.drawable)
                .inspect_err(|error| gl.report("binding a pbuffer to a texture", error))
                .ok()
        })
        .flatten();
        Ok(())
    }

    /// Leaves that texture without images.
    pub fn release_from_texture(&self) {
        self.texture.lock().take();
    }

    pub(super) fn note_context_destroyed(&self) {
        if let Some(presenter) = self.presenter.as_ref().filter(|_| !self.is_bound()) {
            presenter.note_context_destroyed();
        }
    }

    pub(super) fn note_bound(&self) {
        self.bindings.fetch_add(1, Relaxed);
    }

    pub(super) fn note_unbound(&self) {
        let was_last = self.bindings.fetch_sub(1, Relaxed) == 1;
        if was_last && let Some(presenter) = &self.presenter {
            presenter.note_released();
        }
    }

    /// Whether some thread draws to it or reads from it.
    pub fn is_bound(&self) -> bool {
        self.bindings.load(Relaxed) > 0
    }
}

/// The longest side of a pbuffer. The cap keeps "the largest possible" one within a GPU's memory.
pub fn max_pbuffer_side() -> i32 {
    process::device().map_or(0, |device| device.limits().texture_size.min(8192) as i32)
}
