//! Windows, pixmaps and pbuffers, and swapping (GLX 1.4, sections 3.3.4 to 3.3.6, 3.3.8 and 3.3.10).

use std::collections::BTreeMap;
use std::ffi::{c_int, c_uint, c_ulong};
use std::ptr;
use std::sync::Arc;

use afterglow_present::SwapInterval;
use afterglow_renderer::Rect;
use parking_lot::Mutex;
use x11_dl::xlib::{XID, XVisualInfo};

use super::AttributeList;
use super::config::FbConfig;
use super::consts::*;
use super::context::draws_to;
use super::error::{self, Code, Request, Result, call, connection};
use super::texture::TexturePixmap;
use crate::common::config::Config;
use crate::common::context::{self, Context};
use crate::common::ffi::{Attributes, Out};
use crate::common::handles::Handle;
use crate::common::surface::{Kind, MAX_SWAP_INTERVAL, NativeWindow, Pbuffer, Surface};
use crate::x11::{Connection, Display, Pixmap, Window};

/// Drawables by display and ID. A `GLXWindow` has two entries with one surface: its own, and its X window's.
static DRAWABLES: Mutex<BTreeMap<Key, Drawable>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// Its address, which the drawable keeps from being reused.
    connection: usize,
    id: XID,
}

/// Removes the drawables that are `unwanted`. They are dropped after the table is unlocked, since that can wait for a
/// frame.
fn forget(mut unwanted: impl FnMut(Key, &Drawable) -> bool) {
    let removed = Vec::from_iter(DRAWABLES.lock().extract_if(.., |key, drawable| unwanted(*key, drawable)));
    drop(removed);
}

/// Frees the buffers of a display's windows that are gone. GLX has no call for that where a window is a plain one.
pub fn forget_destroyed_windows(connection: &Arc<Connection>) {
    let on_display = |drawable: &&Drawable| Arc::ptr_eq(&drawable.connection, connection);
    let windows = Vec::from_iter(DRAWABLES.lock().values().filter(on_display).filter_map(|it| it.window.clone()));
    Window::look_for_ends(&windows);
    forget(|_, drawable| drawable.is_known_to_be_gone());
}

#[derive(Clone)]
struct Drawable {
    /// The display that made it. It ends with that, as an X resource does.
    connection: Arc<Connection>,
    surface: Arc<Surface>,
    screen: i32,
    window: Option<Window>,
    pixmap: Option<TexturePixmap>,
    event_mask: c_ulong,
}

impl Drawable {
    fn new(connection: Arc<Connection>, surface: Arc<Surface>, screen: i32) -> Self {
        Self { connection, surface, screen, window: None, pixmap: None, event_mask: 0 }
    }

    fn of_window(connection: Arc<Connection>, config: Config, window: Window) -> Self {
        forget_destroyed_windows(&connection);
        let drawable = Self::new(connection, window.new_surface(config), window.screen());
        Self { window: Some(window), ..drawable }
    }

    fn key(&self, id: XID) -> Key {
        Key { connection: Arc::as_ptr(&self.connection).addr(), id }
    }

    /// A drawable that is already in use. Those that are known to be gone are forgotten first.
    ///
    /// One that GLX has made can be used on any display of its server. A plain window has buffers on each display that
    /// draws in it, so that no display relies on another's staying open.
    fn known(connection: &Arc<Connection>, id: XID) -> Option<Self> {
        forget(|_, drawable| drawable.is_known_to_be_gone());
        let drawables = DRAWABLES.lock();
        let own = drawables.get(&Key { connection: Arc::as_ptr(connection).addr(), id });
        let is_shared = |(key, drawable): &(&Key, &Self)| {
            key.id == id
                && !drawable.is_plain_window(id)
                && ptr::eq(drawable.connection.server, connection.server)
                && drawable.connection.is_alive()
        };
        own.or_else(|| Some(drawables.iter().find(is_shared)?.1)).cloned()
    }

    /// Any drawable. A plain X window becomes one at first use, with `config` or else with that of its visual.
    fn get(display: Display, id: XID, config: Option<Config>) -> Result<Self> {
        let connection = connection(display)?;
        if let Some(drawable) = Self::known(&connection, id).filter(Self::is_alive) {
            return Ok(drawable);
        }
        display.sync();
        let window =
            Window::new(&connection, id as u32).ok_or(error::GLX_BAD_DRAWABLE.because("no such drawable").on(id))?;
        let of_visual = || Some(FbConfig::of_visual(display, window.screen(), window.visual())?.config);
        let config = config.or_else(of_visual);
        let config =
            config.ok_or(error::GLX_BAD_DRAWABLE.because("the window's visual does not support OpenGL").on(id))?;
        let drawable = Self::of_window(connection, config, window);
        drawable.store(id);
        Ok(drawable)
    }

    /// A window or a pbuffer, which are the drawables that have events.
    fn with_events(display: Display, id: XID) -> Result<Self> {
        let drawable = Self::get(display, id, None)?;
        match drawable.surface.kind {
            Kind::Pixmap(_) => Err(error::GLX_BAD_DRAWABLE.because("a pixmap has no events").on(id)),
            _ => Ok(drawable),
        }
    }

    fn is_plain_window(&self, id: XID) -> bool {
        self.window.as_ref().is_some_and(|window| XID::from(window.id()) == id)
    }

    fn is_known_to_be_gone(&self) -> bool {
        self.connection.is_closed() || self.window.as_ref().is_some_and(Window::is_destroyed)
    }

    /// Asks the server.
    fn is_alive(&self) -> bool {
        Window::look_for_ends(self.window.as_slice());
        !self.is_known_to_be_gone()
    }

    fn size(&self) -> Option<[u32; 2]> {
        self.window.as_ref().map_or(Some(self.surface.size()), Window::size)
    }

    fn store(&self, id: XID) {
        let replaced = DRAWABLES.lock().insert(self.key(id), self.clone());
        drop(replaced);
    }

    /// Gives the drawable an ID of its own.
    fn register(self) -> Result<XID> {
        let id = self.connection.new_id().ok_or(error::BAD_ALLOC.because("the X server has no more IDs"))?.into();
        self.store(id);
        Ok(id)
    }
}

fn require_screen(actual: i32, wanted: i32, id: XID) -> Result<()> {
    if actual == wanted { Ok(()) } else { Err(error::BAD_MATCH.because("the drawable is on another screen").on(id)) }
}

/// The surface to bind for a drawable. Any on the context's screen is compatible (section 2.1), because a buffer that
/// two configs both have is equally deep in each.
pub fn surface(display: Display, id: XID, context: &Context) -> Result<Arc<Surface>> {
    let drawable = Drawable::get(display, id, context.config)?;
    require_screen(drawable.screen, context.screen, id).map(|()| drawable.surface)
}

/// Forgets an ID, whose buffers last while they are current. `error` is raised unless it is the `expected` kind.
fn destroy(display: Display, id: XID, error: Code, expected: fn(Kind) -> bool) -> Result<Arc<Surface>> {
    let connection = connection(display)?;
    display.sync();
    let drawable =
        Drawable::known(&connection, id).filter(|drawable| expected(drawable.surface.kind) && drawable.is_alive());
    let drawable = drawable.ok_or(error.because("no such drawable").on(id))?;
    forget(|key, _| key == drawable.key(id));
    Ok(drawable.surface)
}

pub extern "C-unwind" fn create_window(display: Display, config: Handle, id: XID, _: AttributeList) -> XID {
    call(display, Request::CreateWindow, || {
        let connection = connection(display)?;
        let config = FbConfig::get(config)?;
        if !config.supports_windows() {
            return Err(error::BAD_MATCH.because("the config has no visual"));
        }
        display.sync();
        let window = Window::new(&connection, id as u32).ok_or(error::BAD_WINDOW.because("no such window").on(id))?;
        require_screen(window.screen(), config.screen, id)?;
        let plain = Drawable::known(&connection, id).filter(Drawable::is_alive);
        let is_glx_window = |(key, drawable): (&Key, &Drawable)| {
            key.id != id && plain.as_ref().is_some_and(|plain| Arc::ptr_eq(&plain.surface, &drawable.surface))
        };
        if DRAWABLES.lock().iter().any(is_glx_window) {
            return Err(error::BAD_ALLOC.because("the window already has a GLXWindow").on(id));
        }
        let drawable = plain.filter(|plain| plain.surface.config.id == config.config.id);
        let drawable = drawable.unwrap_or_else(|| Drawable::of_window(connection, config.config, window));
        drawable.store(id);
        drawable.register()
    })
}

pub extern "C-unwind" fn destroy_window(display: Display, id: XID) {
    call(display, Request::DestroyWindow, || {
        let surface = destroy(display, id, error::GLX_BAD_WINDOW, |kind| matches!(kind, Kind::Window(_)))?;
        forget(|_, drawable| Arc::ptr_eq(&drawable.surface, &surface));
        // A drawable that is current lasts until it is released, but the program may destroy its window before that.
        surface.free_swapchain();
        Ok(())
    })
}

pub extern "C-unwind" fn create_pixmap(display: Display, config: Handle, pixmap: XID, list: AttributeList) -> XID {
    call(display, Request::CreatePixmap, || wrap_pixmap(display, &*FbConfig::get(config)?, pixmap, &list.read()))
}

pub extern "C-unwind" fn create_glx_pixmap(display: Display, visual: Option<&XVisualInfo>, pixmap: XID) -> XID {
    call(display, Request::CreateGLXPixmap, || {
        wrap_pixmap(display, &*FbConfig::of_visual_info(display, visual)?, pixmap, &Attributes::default())
    })
}

fn wrap_pixmap(display: Display, config: &FbConfig, id: XID, attributes: &Attributes) -> Result<XID> {
    let connection = connection(display)?;
    display.sync();
    let pixmap = Pixmap::new(&connection, id as u32);
    let pixmap = pixmap.ok_or(error::BAD_PIXMAP.because("that is not a pixmap of colours").on(id))?;
    require_screen(pixmap.screen(), config.screen, id)?;
    let as_texture = TexturePixmap::new(pixmap.clone(), attributes)?;
    if as_texture.can_be_bound() {
        connection.expect_grabs();
    }
    let drawable = Drawable::new(connection, Surface::pixmap(config.config, id as usize, pixmap), config.screen);
    Drawable { pixmap: Some(as_texture), ..drawable }.register()
}

/// A `GLXPixmap`'s surface, and what it was created to be as a texture.
pub fn texture_pixmap(display: Display, id: XID) -> Result<(Arc<Surface>, TexturePixmap)> {
    let drawable = Drawable::known(&connection(display)?, id);
    let found = drawable.and_then(|drawable| Some((drawable.surface, drawable.pixmap?)));
    found.ok_or(error::GLX_BAD_PIXMAP.because("that is not a GLXPixmap").on(id))
}

pub extern "C-unwind" fn destroy_pixmap(display: Display, id: XID) {
    call(display, Request::DestroyPixmap, || {
        destroy(display, id, error::GLX_BAD_PIXMAP, |kind| matches!(kind, Kind::Pixmap(_))).map(drop)
    })
}

pub extern "C-unwind" fn create_pbuffer(display: Display, config: Handle, attributes: AttributeList) -> XID {
    call(display, Request::CreatePbuffer, || {
        let (config, attributes) = (FbConfig::get(config)?, attributes.read());
        let size =
            [GLX_PBUFFER_WIDTH, GLX_PBUFFER_HEIGHT].map(|side| attributes.get(side).unwrap_or(0).cast_unsigned());
        let surface = Surface::pbuffer(
            config.config,
            size,
            Pbuffer { largest: attributes.is_true(GLX_LARGEST_PBUFFER), texturable: false },
        );
        let surface = surface.ok_or(error::BAD_ALLOC.because("the pbuffer is too large"))?;
        display.sync();
        Drawable::new(connection(display)?, surface, config.screen).register()
    })
}

pub extern "C-unwind" fn destroy_pbuffer(display: Display, id: XID) {
    call(display, Request::DestroyPbuffer, || {
        destroy(display, id, error::GLX_BAD_PBUFFER, |kind| matches!(kind, Kind::Pbuffer(_))).map(drop)
    })
}

pub extern "C-unwind" fn query_drawable(display: Display, id: XID, name: c_int, value: Out<c_uint>) {
    call(display, Request::GetDrawableAttributes, || {
        display.sync();
        let known = Drawable::known(&connection(display)?, id).is_some();
        let drawable = Drawable::get(display, id, None)?;
        if !known {
            // A query must not settle a plain window's config: that is for the first context to be bound to it.
            forget(|key, _| key == drawable.key(id));
        }
        let surface = &drawable.surface;
        value.write(match name {
            GLX_WIDTH => drawable.size().unwrap_or_default()[0],
            GLX_HEIGHT => drawable.size().unwrap_or_default()[1],
            GLX_FBCONFIG_ID => surface.config.id as u32,
            GLX_PRESERVED_CONTENTS => true.into(),
            GLX_LARGEST_PBUFFER => matches!(surface.kind, Kind::Pbuffer(Pbuffer { largest: true, .. })).into(),
            GLX_SWAP_INTERVAL_EXT => surface.swap_interval().refreshes(),
            GLX_LATE_SWAPS_TEAR_EXT => surface.swap_interval().late_swaps_tear().into(),
            GLX_BACK_BUFFER_AGE_EXT => surface
                .back_buffer_age()
                .ok_or(error::GLX_BAD_DRAWABLE.because("the drawable is not current").on(id))?,
            GLX_MAX_SWAP_INTERVAL_EXT => MAX_SWAP_INTERVAL as u32,
            _ => match drawable.pixmap.as_ref().and_then(|pixmap| pixmap.attribute(name)) {
                Some(value) => value as u32,
                None => return Ok(()),
            },
        });
        Ok(())
    })
}

/// The only GLX event tells of lost contents, and none are ever lost, so the mask is only stored.
pub extern "C-unwind" fn select_event(display: Display, id: XID, mask: c_ulong) {
    call(display, Request::ChangeDrawableAttributes, || {
        Drawable { event_mask: mask, ..Drawable::with_events(display, id)? }.store(id);
        Ok(())
    })
}

pub extern "C-unwind" fn get_selected_event(display: Display, id: XID, mask: Out<c_ulong>) {
    mask.write(call(display, Request::GetDrawableAttributes, || Ok(Drawable::with_events(display, id)?.event_mask)));
}

pub extern "C-unwind" fn swap_buffers(display: Display, id: XID) {
    call(display, Request::SwapBuffers, || {
        // A program without an event loop may never flush the request that maps its window.
        display.flush();
        let known = Drawable::known(&connection(display)?, id);
        let surface = match known.map_or_else(|| Drawable::get(display, id, None), Ok) {
            Err(_) if draws_to(id) => Err(error::GLX_BAD_CURRENT_DRAWABLE.because("the drawable is destroyed").on(id)),
            drawable => drawable.map(|drawable| drawable.surface),
        }?;
        if let Kind::Pixmap(_) = surface.kind {
            context::with_current(context::flush);
        } else {
            surface.swap_buffers();
        }
        Ok(())
    })
}

/// `GLX_MESA_copy_sub_buffer`, with which a compositor shows only what has changed.
pub extern "C-unwind" fn copy_sub_buffer(display: Display, id: XID, x: c_int, y: c_int, width: c_int, height: c_int) {
    call(display, Request::VendorPrivate, || {
        display.flush();
        let known = Drawable::known(&connection(display)?, id);
        let drawable = known.map_or_else(|| Drawable::get(display, id, None), Ok)?;
        let area = Rect::new(x, y, width.max(0).cast_unsigned(), height.max(0).cast_unsigned());
        drawable.surface.copy_to_front(area);
        Ok(())
    })
}

pub extern "C-unwind" fn swap_interval_ext(display: Display, id: XID, interval: c_int) {
    call(display, Request::VendorPrivate, || {
        let drawable = Drawable::get(display, id, None).ok().filter(|drawable| drawable.window.is_some());
        let drawable = drawable.ok_or(error::BAD_WINDOW.because("no such window").on(id))?;
        drawable.surface.set_swap_interval(SwapInterval::signed(interval));
        Ok(())
    })
}

pub extern "C" fn swap_interval_mesa(interval: c_int) -> c_int {
    match context::current_surfaces() {
        _ if interval < 0 => GLX_BAD_VALUE,
        None => GLX_BAD_CONTEXT,
        Some(surfaces) => {
            surfaces.draw.set_swap_interval(SwapInterval::signed(interval));
            0
        }
    }
}

/// The extension refuses 0.
pub extern "C" fn swap_interval_sgi(interval: c_int) -> c_int {
    if interval == 0 { GLX_BAD_VALUE } else { swap_interval_mesa(interval) }
}

pub extern "C" fn get_swap_interval_mesa() -> c_int {
    context::current_surfaces().map_or(0, |surfaces| surfaces.draw.swap_interval().refreshes().cast_signed())
}
