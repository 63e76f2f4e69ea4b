//! Contexts that have their objects in common.

use std::fmt;
use std::sync::Arc;

use afterglow_process::{HostedDevice, new_context};
use afterglow_renderer::Device;
use afterglow_state_tracker::objects::framebuffer::Drawable;
use afterglow_state_tracker::{self as state_tracker, Context as Gl, Profile};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::window::{Picture, Presenter, TexturePresenter, WindowState};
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
        Self { device: hosted.device().clone(), objects: Arc::default() }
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
        let surface = self.device.create_surface(window).map_err(Error::device)?;
        let state = WindowState::new(size);
        let presenter = Box::new(Presenter { surface, state: state.clone() });
        Ok(self.context(Drawable::with_window(config.buffers(&self.device), presenter), state, None))
    }

    /// [`Context::offscreen`], in this group. On the program's own device, it is [`Context::for_device`].
    pub fn offscreen(&self, size: [u32; 2], config: Config) -> Context {
        let buffers = config.buffers(&self.device);
        let state = WindowState::new(size);
        let picture = self.device.is_borrowed().then(Picture::default);
        let drawable = match picture.clone() {
            Some(picture) => {
                Drawable::with_window(buffers, Box::new(TexturePresenter { picture, state: state.clone() }))
            }
            None => Drawable::offscreen(buffers, size),
        };
        self.context(drawable, state, picture)
    }

    fn context(&self, drawable: Arc<Drawable>, state: Arc<WindowState>, picture: Option<Picture>) -> Context {
        let gl = new_context(&self.device, Some(&self.objects), Profile::OpenGl);
        Context::new(gl, drawable, state, picture)
    }
}

impl fmt::Debug for ShareGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShareGroup").finish_non_exhaustive()
    }
}
