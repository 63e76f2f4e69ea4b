//! Contexts that have their objects in common.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use afterglow_present::{Presenter, ProgramsWindow, Shield};
use afterglow_process::{HostedDevice, new_context};
use afterglow_renderer::Device;
use afterglow_state_tracker::objects::framebuffer::Drawable;
use afterglow_state_tracker::{self as state_tracker, Context as Gl, Profile};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::local_window::LocalHandles;
use crate::window::{Destination, Outbox};
use crate::{Config, Context, Error};

/// The display lists, textures, buffers, renderbuffers and programs of a context, and the maker of more contexts that
/// use them. Unlike a context, it can be sent to another thread.
///
/// A change to an object shows in another context once its maker has called [`flush`](Context::flush), and the other has
/// bound the object again.
///
/// ```
/// use afterglow::{Config, Context, TextureTarget};
///
/// let gl = Context::offscreen([64, 64], Config::default())?;
/// let group = gl.share_group();
/// let loading = std::thread::spawn(move || {
///     let loader = group.offscreen([1, 1], Config::default());
///     loader.bind_texture(TextureTarget::Texture2d, 7);
///     loader.flush();
/// });
/// loading.join().unwrap();
/// assert!(gl.is_texture(7));
/// # Ok::<(), afterglow::Error>(())
/// ```
#[derive(Clone)]
pub struct ShareGroup {
    device: Arc<Device>,
    objects: Arc<state_tracker::ShareGroup>,
}

impl ShareGroup {
    /// A group with no objects.
    pub(crate) fn on(hosted: &HostedDevice) -> Self {
        Self { device: hosted.device(), objects: Arc::default() }
    }

    pub(crate) fn of(gl: &Gl) -> Self {
        Self { device: gl.device().clone(), objects: gl.share_group().clone() }
    }

    /// [`Context::for_window`], in this group. A group on the program's own device cannot have one.
    pub fn for_window(
        &self,
        window: impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
        size: [u32; 2],
        config: Config,
    ) -> Result<Context, Error> {
        self.context_in(ProgramsWindow::new(window, size), None, config)
    }

    /// [`Context::for_local_window`], in this group.
    pub fn for_local_window(
        &self,
        window: impl HasWindowHandle + HasDisplayHandle + 'static,
        size: [u32; 2],
        config: Config,
    ) -> Result<Context, Error> {
        // On the heap, a window whose handles point into it does not move.
        let window = Box::new(window);
        // SAFETY: the window goes into the destination, which keeps it until the presenter has let go of the handles.
        let handles = unsafe { LocalHandles::of(&*window) };
        let handles = handles.map_err(|error| Error::device(afterglow_renderer::Error::Surface(error.to_string())))?;
        self.context_in(ProgramsWindow::of_native(handles, size), Some(window), config)
    }

    pub(crate) fn context_in(
        &self,
        window: ProgramsWindow,
        owner: Option<Box<dyn Any>>,
        config: Config,
    ) -> Result<Context, Error> {
        if self.device.is_borrowed() {
            let reason = "the program's own device draws to textures";
            return Err(Error::device(afterglow_renderer::Error::Surface(reason.into())));
        }
        let window = Arc::new(window);
        // The context is borrowed during a swap, which already keeps other calls out of it.
        let shield: Shield = |present| present();
        let presenter = Presenter::new(config.buffers(&self.device), window.clone(), afterglow_settings::get(), shield);
        presenter.open(&self.device.or_successor()).map_err(Error::device)?;
        Ok(self.context(presenter.drawable().clone(), Destination::Window { window, presenter, _owner: owner }))
    }

    /// [`Context::offscreen`], in this group. On the program's own device, it is [`Context::for_device`].
    pub fn offscreen(&self, size: [u32; 2], config: Config) -> Context {
        let buffers = config.buffers(&self.device);
        if !self.device.is_borrowed() {
            return self.context(Drawable::offscreen(buffers, size), Destination::Offscreen);
        }
        let outbox = Outbox::new(size);
        self.context(Drawable::with_window(buffers, Box::new(outbox.clone())), Destination::Textures(outbox))
    }

    fn context(&self, drawable: Arc<Drawable>, destination: Destination) -> Context {
        let gl = new_context(&self.device.or_successor(), Some(&self.objects), Profile::OpenGl);
        Context::new(gl, drawable, destination)
    }
}

impl fmt::Debug for ShareGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShareGroup").finish_non_exhaustive()
    }
}
