//! What a context draws to: a window, a pixmap or a pbuffer.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use afterglow_process::thread::Uncancellable;
use afterglow_renderer::{self as renderer, Image, Recorder};
use afterglow_state_tracker::objects::framebuffer::{Drawable, Window};
use afterglow_state_tracker::objects::texture::BoundImage;
use parking_lot::Mutex;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::config::Config;
use super::context::{self, Busy};
use super::process;

/// The most frames that a swap can be told to wait.
pub const MAX_SWAP_INTERVAL: i32 = renderer::Surface::MAX_SWAP_INTERVAL.cast_signed();

/// A native window, as presentation needs it.
pub trait NativeWindow: HasWindowHandle + HasDisplayHandle + Clone + Send + Sync + 'static {
    /// The size now, or `None` once the window is destroyed.
    fn size(&self) -> Option<[u32; 2]>;

    /// A way to show pictures from memory, if that loses nothing against a swapchain.
    fn canvas(&self) -> Option<Arc<dyn renderer::Canvas>> {
        None
    }
}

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
    pub(super) bindings: AtomicUsize,
    swap_interval: Arc<AtomicU32>,
    texture: Mutex<Option<BoundImage>>,
}

impl Surface {
    pub fn window(config: Config, id: usize, native: impl NativeWindow) -> Arc<Self> {
        Self::shown_in(config, id, native, OnceCell::new())
    }

    /// A window whose swapchain is made already.
    pub fn opened_window(config: Config, id: usize, native: impl NativeWindow, to: renderer::Surface) -> Arc<Self> {
        Self::shown_in(config, id, native, Some(to).into())
    }

    fn shown_in(
        config: Config,
        id: usize,
        native: impl NativeWindow,
        surface: OnceCell<Option<renderer::Surface>>,
    ) -> Arc<Self> {
        let swap_interval = Arc::new(AtomicU32::new(1));
        let size = native.size().unwrap_or_default();
        let presenter =
            Presenter { native, size, alive: true, pending: false, surface, swap_interval: swap_interval.clone() };
        let drawable = afterglow_present::drawable(config.buffers, Box::new(presenter), afterglow_settings::get());
        Self::new(Kind::Window(id), config, drawable, swap_interval)
    }

    pub fn pixmap(config: Config, id: usize, native: impl Window + 'static) -> Arc<Self> {
        Self::new(Kind::Pixmap(id), config, Drawable::with_window(config.buffers, Box::new(native)), Arc::default())
    }

    /// `None` if `size` is too large.
    pub fn pbuffer(config: Config, size: [u32; 2], options: Pbuffer) -> Option<Arc<Self>> {
        let possible = size.map(|side| side.min(max_pbuffer_side() as u32));
        let drawable = (options.largest || possible == size).then(|| Drawable::offscreen(config.buffers, possible))?;
        Some(Self::new(Kind::Pbuffer(options), config, drawable, Arc::default()))
    }

    fn new(kind: Kind, config: Config, drawable: Arc<Drawable>, swap_interval: Arc<AtomicU32>) -> Arc<Self> {
        Arc::new(Self {
            kind,
            config,
            drawable,
            bindings: AtomicUsize::new(0),
            swap_interval,
            texture: Mutex::new(None),
        })
    }

    /// The size of the buffers, which follows a window's at each swap.
    pub fn size(&self) -> [u32; 2] {
        self.drawable.size()
    }

    /// Gives the buffers a new size now, without waiting for a swap.
    pub fn resize(&self, size: [u32; 2]) {
        self.drawable.resize(size);
    }

    pub fn swap_interval(&self) -> i32 {
        self.swap_interval.load(Relaxed).cast_signed()
    }

    pub fn set_swap_interval(&self, frames: i32) {
        self.swap_interval.store(frames.clamp(0, MAX_SWAP_INTERVAL).cast_unsigned(), Relaxed);
    }

    /// Shows the back buffer. The surface need not be current.
    pub fn swap_buffers(&self) {
        context::with_any(|gl| gl.swap_buffers(&self.drawable));
        #[cfg(target_os = "linux")]
        super::exit_handlers::note_frame();
    }

    /// The picture that a swap would show: RGBA rows, the bottom one first.
    pub fn read(&self) -> Option<Vec<u8>> {
        context::with_current(|gl| gl.read_drawable(&self.drawable))?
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

    /// Whether some thread draws to it or reads from it.
    pub fn is_bound(&self) -> bool {
        self.bindings.load(Relaxed) > 0
    }
}

/// The longest side of a pbuffer. The cap keeps "the largest possible" one within a GPU's memory.
pub fn max_pbuffer_side() -> i32 {
    process::device().map_or(0, |device| device.limits().texture_size.min(8192) as i32)
}

/// Shows a drawable's pictures in a native window.
struct Presenter<W> {
    native: W,
    size: [u32; 2],
    alive: bool,
    /// Whether the window system may not have taken the last picture yet.
    pending: bool,
    /// Made at the first picture, because many windows exist only to make a context current.
    surface: OnceCell<Option<renderer::Surface>>,
    swap_interval: Arc<AtomicU32>,
}

impl<W: NativeWindow> Presenter<W> {
    fn size_now(&self) -> Option<[u32; 2]> {
        let _uncancellable = Uncancellable::begin();
        self.native.size()
    }
}

impl<W: NativeWindow> Window for Presenter<W> {
    fn size(&mut self) -> [u32; 2] {
        match self.size_now() {
            Some(size) => self.size = size,
            None => self.alive = false,
        }
        self.size
    }

    fn present(&mut self, recorder: &mut Recorder, image: &Image) {
        let _uncancellable = Uncancellable::begin();
        // A child of `fork` has a device of its own. Its parent's surface is not for it to use, or to destroy.
        if self.surface.get().and_then(Option::as_ref).is_some_and(|surface| !surface.is_of(recorder.device())) {
            std::mem::forget(self.surface.take());
        }
        let create = || {
            let device = recorder.device();
            // A GPU's driver may not be able to present at all where there is a canvas.
            let wants_canvas = device.features().quick_canvas || !device.info().is_software;
            match wants_canvas.then(|| self.native.canvas()).flatten() {
                Some(canvas) => Some(renderer::Surface::on_canvas(device, canvas)),
                None => device.create_surface(self.native.clone()).inspect_err(|error| log::error!("{error}")).ok(),
            }
        };
        if self.alive
            && let Some(surface) = self.surface.get_or_init(create)
        {
            let interval =
                afterglow_present::swap_interval(self.swap_interval.load(Relaxed), afterglow_settings::get());
            recorder.present(surface, image, self.size, interval);
            self.pending = true;
        }
    }

    /// Pictures travel on the connection that is asked for the size, so the answer comes after them.
    fn finish(&mut self) {
        if std::mem::take(&mut self.pending) {
            self.size_now();
        }
    }
}
