//! Making a context, and what it does besides OpenGL's commands.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::Arc;

use afterglow_present::SwapInterval;
use afterglow_process::{HostedDevice, device_options};
use afterglow_renderer::{Device, Format};
use afterglow_state_tracker::objects::framebuffer::{ColorFormat, Drawable, DrawableConfig};
use afterglow_state_tracker::state::Delivery;
use afterglow_state_tracker::{self as state_tracker, Context as Gl, Enumerant, Listed};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::gl::table::Argument;
use crate::window::{Destination, Outbox};
use crate::{Error, ImageTarget, ShareGroup};

const REENTERED: &str = "a context cannot be used from inside one of its own calls";

/// The buffers of a context's default framebuffer. It always has a front and a back buffer of 8-bit RGBA, 24 bits of
/// depth, 8 of stencil and an accumulation buffer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Config {
    samples: u32,
    color: ColorFormat,
}

impl Config {
    /// Asks for multisampling, with the adapter's nearest number of samples. 0, the default, is none.
    #[must_use]
    pub fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Makes the colour buffers sRGB ones. While [`FramebufferSrgb`](crate::Capability::FramebufferSrgb) is enabled,
    /// colours are then blended in linear light and encoded as they are stored.
    #[must_use]
    pub fn with_srgb(self) -> Self {
        Self { color: ColorFormat::Srgb8, ..self }
    }

    pub(crate) fn buffers(self, device: &Device) -> DrawableConfig {
        let samples = Some(device.nearest_samples(Format::Rgba8, self.samples)).filter(|n| *n > 1).unwrap_or(0);
        DrawableConfig { samples, color: self.color, ..DrawableConfig::FULL }
    }
}

/// What a context draws with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Adapter {
    /// The GPU's name.
    pub name: String,
    /// The graphics API: "Vulkan", "Metal", "DX12" or "WebGPU".
    pub backend: String,
    /// The name and version of that API's driver.
    pub driver: String,
    /// Whether it runs on the CPU.
    pub is_software: bool,
}

/// An OpenGL 2.1 context and its default framebuffer. It stays on the thread that made it.
///
/// As in C, a command that is refused changes nothing, returns zero or an empty value, and leaves an error for
/// [`get_error`](Self::get_error).
///
/// # Panics
/// Its methods panic if they are called from inside one of them, as a debug callback or a logger could.
pub struct Context {
    /// An `Rc` keeps the address fixed for glow's entry points, and the context on its thread. It is never cloned.
    gl: Rc<RefCell<Gl>>,
    drawable: Arc<Drawable>,
    destination: Destination,
    /// The first command that was refused since `get_error`.
    refusal: Cell<Option<(&'static str, state_tracker::Error)>>,
}

impl Context {
    /// A context that draws in `window`, such as an `Arc` of a winit window, which is `size` pixels now.
    ///
    /// For a window that cannot leave its thread, such as sdl2's, there is [`for_local_window`](Self::for_local_window).
    pub fn for_window(
        window: impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
        size: [u32; 2],
        config: Config,
    ) -> Result<Self, Error> {
        let hosted = HostedDevice::shared().map_err(Error::device)?;
        hosted.keep_pipelines();
        ShareGroup::on(hosted).for_window(window, size, config)
    }

    /// [`for_window`](Self::for_window), for a window that is not `Send`. No other thread ever touches it, so where frames
    /// go through memory, a swap waits until its frame has been shown.
    pub fn for_local_window(
        window: impl HasWindowHandle + HasDisplayHandle + 'static,
        size: [u32; 2],
        config: Config,
    ) -> Result<Self, Error> {
        let hosted = HostedDevice::shared().map_err(Error::device)?;
        hosted.keep_pipelines();
        ShareGroup::on(hosted).for_local_window(window, size, config)
    }

    /// A context that needs no window and no display.
    pub fn offscreen(size: [u32; 2], config: Config) -> Result<Self, Error> {
        let hosted = HostedDevice::shared().map_err(Error::device)?;
        Ok(ShareGroup::on(hosted).offscreen(size, config))
    }

    /// A context that draws on the program's own `device` and its `queue`, for [`swap_buffers_to`](Self::swap_buffers_to).
    ///
    /// The device needs no optional feature, and its limits become OpenGL's. Its error and device-lost handlers stay
    /// as they are. Work is submitted to its queue only from inside this context's methods, which may also poll it.
    /// It fails if the queue is another device's.
    ///
    /// ```
    /// use afterglow::{ClearMask, Config, Context, wgpu};
    /// # let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    /// # let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    ///
    /// let texture = device.create_texture(&wgpu::TextureDescriptor {
    ///     label: None,
    ///     size: wgpu::Extent3d { width: 256, height: 256, depth_or_array_layers: 1 },
    ///     mip_level_count: 1,
    ///     sample_count: 1,
    ///     dimension: wgpu::TextureDimension::D2,
    ///     format: wgpu::TextureFormat::Bgra8UnormSrgb,
    ///     usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
    ///     view_formats: &[],
    ///     texture_binding_view_dimension: None,
    /// });
    /// let gl = Context::for_device(&device, &queue, [256, 256], Config::default())?;
    /// gl.clear(ClearMask::COLOR);
    /// gl.swap_buffers_to(&texture)?;
    /// // Whatever is submitted to the queue from here on sees the picture.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_device(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        size: [u32; 2],
        config: Config,
    ) -> Result<Self, Error> {
        let options = device_options(afterglow_settings::get());
        let hosted = HostedDevice::borrow(device, queue, options).map_err(Error::device)?;
        Ok(ShareGroup::on(&hosted).offscreen(size, config))
    }

    pub(crate) fn new(mut gl: Gl, drawable: Arc<Drawable>, destination: Destination) -> Self {
        gl.bind_drawables(Some(drawable.clone()), Some(drawable.clone()));
        Self { gl: Rc::new(gl.into()), drawable, destination, refusal: Cell::new(None) }
    }

    /// The objects that it can share with more contexts, on this thread or on others.
    pub fn share_group(&self) -> ShareGroup {
        self.with(|gl| ShareGroup::of(gl))
    }

    /// The adapter that it draws with.
    pub fn adapter(&self) -> Adapter {
        let info = self.with(|gl| gl.device().info().clone());
        Adapter { name: info.adapter, backend: info.backend.into(), driver: info.driver, is_software: info.is_software }
    }

    /// The width and height of the default framebuffer.
    pub fn size(&self) -> [u32; 2] {
        self.drawable.size()
    }

    /// Gives the default framebuffer a new size. The viewport stays, as do the pixels that both sizes have.
    pub fn resize(&self, size: [u32; 2]) {
        match &self.destination {
            Destination::Offscreen => {}
            Destination::Window { window, .. } => window.set_size(size),
            Destination::Textures(outbox) => outbox.set_size(size),
        }
        self.drawable.resize(size);
    }

    /// Makes each swap wait for this many of the display's frames, up to 16. The default is 1.
    pub fn set_swap_interval(&self, frames: u32) {
        if let Destination::Window { presenter, .. } = &self.destination {
            presenter.set_swap_interval(SwapInterval::new(frames));
        }
    }

    /// Shows the back buffer, which keeps its contents.
    pub fn swap_buffers(&self) {
        self.with(|gl| gl.swap_buffers(&self.drawable));
    }

    /// Swaps the buffers of a context made by [`for_device`](Self::for_device), and draws the picture in `texture`.
    ///
    /// The drawing is submitted to the device's queue before this returns: after all that the program has submitted,
    /// and before all that it submits next. It does not wait for the GPU to finish.
    ///
    /// The picture covers level 0 and layer 0, scaled if the sizes differ, with its top row first as wgpu has it.
    /// Colours are stored as they are, in an sRGB format too.
    ///
    /// # Errors
    /// [`Error::Texture`], unless `texture` is of that device, is two-dimensional, has one sample, a normalised or
    /// floating-point colour format, and the usage `RENDER_ATTACHMENT`. A surface's current texture has all that.
    pub fn swap_buffers_to(&self, texture: &wgpu::Texture) -> Result<(), Error> {
        let outbox = self.outbox()?;
        self.swap_buffers();
        let image = outbox.take_picture().ok_or_else(|| Error::texture("there is no memory for the back buffer"))?;
        self.with(|gl| gl.device().deliver(&image, texture)).map_err(Error::device)
    }

    /// Makes a copy of `texture` level 0 of the bound texture, on a context made by [`for_device`](Self::for_device).
    ///
    /// The GPU copies level 0 and layer 0, as the work submitted to the queue so far leaves them, so call it again after
    /// they change. The picture stays upright: its top row gets t = 1. Colours are the stored ones, in an sRGB format too.
    /// Formats of 8 bits become RGBA8, and the others floats. A display list does not record it.
    ///
    /// # Errors
    /// [`Error::Texture`], unless `texture` is of that device, is two-dimensional, has one sample, a normalised or
    /// floating-point colour format, and the usage `TEXTURE_BINDING`. A `target` that cannot take it is a GL error.
    pub fn tex_image_from_wgpu(&self, target: ImageTarget, texture: &wgpu::Texture) -> Result<(), Error> {
        self.outbox()?;
        let image = self.with(|gl| gl.device().receive(texture)).map_err(Error::device)?;
        let () = self.call("glTexImage2D", |gl| gl.copy_image_to_texture(target.convert()?, image));
        Ok(())
    }

    fn outbox(&self) -> Result<&Outbox, Error> {
        match &self.destination {
            Destination::Textures(outbox) => Ok(outbox),
            _ => Err(Error::texture("the context was not made by `for_device`")),
        }
    }

    /// The back buffer as RGBA bytes, with the top row first as image files have it.
    ///
    /// It fails if the size is larger than the device's textures.
    pub fn screenshot(&self) -> Result<Vec<u8>, Error> {
        let pixels = self.with(|gl| gl.read_drawable(&self.drawable));
        let pixels = pixels.ok_or_else(|| Error::Device("the back buffer cannot be read".into()))?;
        let [width, height] = self.size().map(|side| side as usize);
        if pixels.len() / 4 != width.saturating_mul(height) {
            return Err(Error::Device(format!("{width}x{height} is larger than the device's textures")));
        }
        Ok(pixels.rchunks(4 * width.max(1)).flatten().copied().collect())
    }

    /// The first error since the last call, if there was one, with the command and the reason.
    #[doc(alias = "glGetError")]
    pub fn get_error(&self) -> Result<(), Error> {
        let code = self.call("glGetError", Gl::get_error);
        let refusal = self.refusal.take();
        let Some(code): Option<crate::ErrorCode> = code else { return Ok(()) };
        let refusal = refusal.filter(|(_, error)| error.code() == code);
        let message = refusal.map_or_else(|| code.name().to_string(), |(call, error)| format!("{call}: {error}"));
        Err(Error::Gl { code, message })
    }

    /// glow's interface to this context, which also makes it [current](Self::make_current). It is missing in a browser,
    /// where glow calls only WebGL.
    ///
    /// # Panics
    /// Between [`begin`](Self::begin) and [`end`](Self::end), where glow cannot ask for the version.
    #[cfg(not(target_family = "wasm"))]
    pub fn glow(&self) -> glow::Context {
        let is_outside = self.with(|gl| gl.get_string(crate::StringName::Version).is_ok());
        assert!(is_outside, "`glow` cannot be called between `begin` and `end`");
        self.make_current();
        // glow calls the C entry points here, which do not borrow. This keeps a debug callback out of the context.
        let _borrow = self.gl.borrow_mut();
        // SAFETY: each address is that of the named function, and a context is current.
        unsafe { glow::Context::from_loader_function(crate::raw::get_proc_address) }
    }

    /// Makes this the context that the thread's glow calls and [raw](crate::raw) calls reach. The methods of `Context` do not need it.
    pub fn make_current(&self) {
        let _unchanging = self.gl.try_borrow().expect(REENTERED);
        // SAFETY: the context never moves or leaves this thread, and `drop` takes the pointer back.
        unsafe { afterglow_gl_api::set_current(NonNull::new(self.gl.as_ptr())) };
    }

    #[inline]
    pub(crate) fn with<T>(&self, action: impl FnOnce(&mut Gl) -> T) -> T {
        // A command can reach the program's code: its debug callback, its logger, or its callbacks for wgpu.
        let gl = self.gl.try_borrow_mut().expect(REENTERED);
        // That code may panic, and the program may catch the panic and draw on.
        let mut guarded = scopeguard::guard(gl, |mut gl| gl.recover_from_panic());
        let result = action(&mut guarded);
        let gl = scopeguard::ScopeGuard::into_inner(guarded);
        if gl.has_deliveries() {
            drop(gl);
            self.deliver_debug_messages();
        }
        result
    }

    /// Serves a debug callback that was set through glow, which is a C function.
    #[cold]
    fn deliver_debug_messages(&self) {
        let next = || self.gl.borrow_mut().take_delivery();
        std::iter::from_fn(next).for_each(Delivery::make);
    }

    /// Records `GL_INVALID_VALUE` for a helper that is no command of OpenGL's.
    pub(crate) fn refuse(&self, name: &'static str, reason: &str) {
        self.call::<(), ()>(name, |_| Err(state_tracker::invalid_value!("{reason}")));
    }

    /// Runs the command `name`, and records its error if it is refused.
    #[inline]
    pub(crate) fn call<T: Outcome<R>, R: Default>(
        &self,
        name: &'static str,
        command: impl FnOnce(&mut Gl) -> state_tracker::Result<T>,
    ) -> R {
        self.with(command).map(T::into_result).unwrap_or_else(|error| {
            self.with(|gl| if T::LISTED { gl.report_listed(name, &error) } else { gl.report(name, &error) });
            self.refusal.set(self.refusal.take().or(Some((name, error))));
            R::default()
        })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if afterglow_gl_api::current() == NonNull::new(self.gl.as_ptr()) {
            // SAFETY: there is no pointer to keep valid.
            unsafe { afterglow_gl_api::set_current(None) };
        }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("size", &self.size()).finish_non_exhaustive()
    }
}

/// What a command of the state tracker returns, as this API's `R`.
pub(crate) trait Outcome<R> {
    /// Whether display lists record the command.
    const LISTED: bool = false;

    fn into_result(self) -> R;
}

impl<T> Outcome<T> for T {
    fn into_result(self) -> T {
        self
    }
}

impl Outcome<()> for Listed {
    const LISTED: bool = true;

    fn into_result(self) {}
}
