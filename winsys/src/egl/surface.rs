//! Surfaces for windows and pixmaps, what all surfaces have, and posting them (EGL 1.4, sections 3.5 and 3.9).

use std::ffi::{c_ulong, c_void};
use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use afterglow_present::{Alpha, SwapInterval};
use afterglow_state_tracker::objects::framebuffer::ColorFormat;

use super::consts::*;
use super::display::{Display, Platform};
use super::error::{Error, Result, UNKNOWN_ATTRIBUTE, attempt, call};
use super::{AttributeList, Boolean};
use crate::common::config::Config;
use crate::common::context;
use crate::common::ffi::{Attributes, Out};
use crate::common::handles::Handle;
use crate::common::surface::{Kind, NativeWindow, Surface};
use crate::{wayland, x11};

const NOT_CURRENT: Error = Error(EGL_BAD_SURFACE, "the surface is not current");
const BAD_WINDOW: Error = Error(EGL_BAD_NATIVE_WINDOW, "that is not a window of this platform");
const BAD_PIXMAP: Error = Error(EGL_BAD_NATIVE_PIXMAP, "that is not an X pixmap of colours");

/// A surface, with what only EGL keeps.
pub struct EglSurface {
    surface: Arc<Surface>,
    /// Keeping the back buffer is also one way of leaving it undefined, so this is only stored.
    swap_behavior: AtomicI32,
    /// A pbuffer's `EGL_TEXTURE_FORMAT`.
    texture_format: i32,
    /// A window's `EGL_PRESENT_OPAQUE_EXT`.
    presents_opaque: bool,
    /// Whether the native window, if there is one, is known to be destroyed.
    is_orphaned: Box<dyn Fn() -> bool + Send + Sync>,
}

impl EglSurface {
    fn new(surface: Arc<Surface>) -> Self {
        Self {
            surface,
            swap_behavior: EGL_BUFFER_PRESERVED.into(),
            texture_format: EGL_NO_TEXTURE,
            presents_opaque: false,
            is_orphaned: Box::new(|| false),
        }
    }

    pub fn of_pbuffer(surface: Arc<Surface>, texture_format: i32) -> Arc<Self> {
        Arc::new(Self { texture_format, ..Self::new(surface) })
    }

    fn watching(surface: Arc<Surface>, is_orphaned: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_orphaned: Box::new(is_orphaned), ..Self::new(surface) }
    }

    pub fn require_window(&self) -> Result<()> {
        if (self.is_orphaned)() {
            Err(Error(EGL_BAD_NATIVE_WINDOW, "the surface's window is destroyed"))
        } else {
            Ok(())
        }
    }
}

impl Deref for EglSurface {
    type Target = Arc<Surface>;

    fn deref(&self) -> &Arc<Surface> {
        &self.surface
    }
}

/// The value of `EGL_RENDER_BUFFER`.
pub fn render_buffer(surface: &Surface) -> i32 {
    if surface.config.buffers.double_buffered { EGL_BACK_BUFFER } else { EGL_SINGLE_BUFFER }
}

/// Reads a surface's `own` attributes, and those that every surface has. No config has more than the defaults of
/// OpenVG's.
pub fn read<Word: Copy + TryInto<i32>>(list: AttributeList<Word>, own: &[i32]) -> Result<Attributes> {
    let attributes = list.read_only(&[own, &[EGL_GL_COLORSPACE_KHR, EGL_VG_COLORSPACE, EGL_VG_ALPHA_FORMAT]].concat());
    let attributes = attributes.ok_or(UNKNOWN_ATTRIBUTE)?;
    let space = attributes.get(EGL_VG_COLORSPACE).unwrap_or(EGL_VG_COLORSPACE_sRGB);
    let alpha = attributes.get(EGL_VG_ALPHA_FORMAT).unwrap_or(EGL_VG_ALPHA_FORMAT_NONPRE);
    if space == EGL_VG_COLORSPACE_LINEAR || alpha == EGL_VG_ALPHA_FORMAT_PRE {
        return Err(Error(EGL_BAD_MATCH, "no config has that colour space or alpha format"));
    }
    let is_default = [space, alpha] == [EGL_VG_COLORSPACE_sRGB, EGL_VG_ALPHA_FORMAT_NONPRE];
    is_default.then_some(attributes).ok_or(UNKNOWN_ATTRIBUTE)
}

/// The buffers of a surface that is made from `config` with these attributes (`EGL_KHR_gl_colorspace`).
pub fn with_colorspace(mut config: Config, attributes: &Attributes) -> Result<Config> {
    match attributes.get(EGL_GL_COLORSPACE_KHR) {
        None | Some(EGL_GL_COLORSPACE_LINEAR_KHR) => {}
        Some(EGL_GL_COLORSPACE_SRGB_KHR) if config.buffers.color == ColorFormat::Rgb8 => {
            config.buffers.color = ColorFormat::Srgb8;
        }
        Some(EGL_GL_COLORSPACE_SRGB_KHR) => return Err(Error(EGL_BAD_MATCH, "sRGB needs 8 bits a channel")),
        Some(_) => return Err(UNKNOWN_ATTRIBUTE),
    }
    Ok(config)
}

/// A native window or pixmap can have one surface.
fn check_unused(display: &Display, kind: Kind) -> Result<()> {
    let earlier = display.surfaces.find(|surface| surface.kind == kind && !(surface.is_orphaned)());
    earlier.map_or(Ok(()), |_| Err(Error(EGL_BAD_ALLOC, "the native window or pixmap already has a surface")))
}

fn with_buffering(mut config: Config, double_buffered: bool) -> Config {
    config.buffers.double_buffered = double_buffered;
    config
}

/// # Safety
/// On Wayland, `native` must be null or a `wl_egl_window`. On X11 it is a window's ID.
unsafe fn window(
    display: &Display,
    config: Handle,
    native: *mut c_void,
    list: AttributeList<impl Copy + TryInto<i32>>,
) -> Result<Handle> {
    let native = NonNull::new(native).filter(|_| display.platform != Platform::Surfaceless).ok_or(BAD_WINDOW)?;
    let id = native.addr().get();
    let config = display.config(config)?.config;
    let attributes = read(list, &[EGL_RENDER_BUFFER, EGL_PRESENT_OPAQUE_EXT])?;
    let config = with_colorspace(config, &attributes)?;
    let mut config = match attributes.get(EGL_RENDER_BUFFER) {
        None | Some(EGL_BACK_BUFFER) => config,
        Some(EGL_SINGLE_BUFFER) => with_buffering(config, false),
        Some(_) => return Err(UNKNOWN_ATTRIBUTE),
    };
    check_unused(display, Kind::Window(id))?;
    let presents_opaque = attributes.is_true(EGL_PRESENT_OPAQUE_EXT);
    let surface = if display.platform == Platform::Wayland {
        let alpha = if config.buffers.alpha && !presents_opaque { Alpha::Translucent } else { Alpha::Opaque };
        let wl_display = NonNull::new(display.native()).ok_or(BAD_WINDOW)?;
        // SAFETY: by this function's contract and that of `get_platform_display`.
        let window = unsafe { wayland::Window::new(wl_display, native, alpha) };
        let surface = Surface::window(config, id, window.clone());
        window.attach(&surface);
        EglSurface::watching(surface, move || window.is_destroyed())
    } else {
        let window = display.x_connection().and_then(|connection| x11::Window::new(&connection, id as u32));
        let window = window.ok_or(BAD_WINDOW)?;
        // A compositor always blends such a window by its alpha, so that has to be replaced.
        config.buffers.shows_opaque = presents_opaque && window.is_translucent();
        EglSurface::watching(window.new_surface(config), move || window.is_destroyed())
    };
    Ok(display.surfaces.insert(Arc::new(EglSurface { presents_opaque, ..surface })))
}

/// # Safety
/// `native` must be null or a window of the display's platform.
pub unsafe extern "C" fn create_window_surface(
    display: Handle,
    config: Handle,
    native: *mut c_void,
    attributes: AttributeList,
) -> Handle {
    // SAFETY: by this function's contract.
    call("eglCreateWindowSurface", || unsafe { window(&*Display::get(display)?, config, native, attributes) })
}

/// # Safety
/// `native` must be null or point to a window of the display's platform.
pub unsafe extern "C" fn create_platform_window_surface<Word: Copy + TryInto<i32>>(
    display: Handle,
    config: Handle,
    native: *mut c_void,
    attributes: AttributeList<Word>,
) -> Handle {
    call("eglCreatePlatformWindowSurface", || {
        let display = Display::get(display)?;
        let is_indirect = matches!(display.platform, Platform::X11 { .. }) && !native.is_null();
        // SAFETY: by this function's contract. An X window's ID is as wide as a pointer.
        unsafe { window(&display, config, if is_indirect { *native.cast() } else { native }, attributes) }
    })
}

fn native_pixmap(display: &Display, id: c_ulong) -> Result<x11::Pixmap> {
    display.x_connection().and_then(|connection| x11::Pixmap::new(&connection, id as u32)).ok_or(BAD_PIXMAP)
}

fn pixmap(
    display: Handle,
    config: Handle,
    id: c_ulong,
    list: AttributeList<impl Copy + TryInto<i32>>,
) -> Result<Handle> {
    let display = Display::get(display)?;
    if display.platform == Platform::Wayland {
        return Err(Error(EGL_BAD_PARAMETER, "Wayland has no pixmaps"));
    }
    let native = native_pixmap(&display, id)?;
    let config = with_buffering(display.config(config)?.config, false);
    let config = with_colorspace(config, &read(list, &[])?)?;
    check_unused(&display, Kind::Pixmap(id as usize))?;
    let surface = Surface::pixmap(config, id as usize, native.clone());
    Ok(display.surfaces.insert(Arc::new(EglSurface::watching(surface, move || native.is_closed()))))
}

pub extern "C" fn create_pixmap_surface(display: Handle, config: Handle, id: c_ulong, list: AttributeList) -> Handle {
    call("eglCreatePixmapSurface", || pixmap(display, config, id, list))
}

pub extern "C" fn create_platform_pixmap_surface<Word: Copy + TryInto<i32>>(
    display: Handle,
    config: Handle,
    id: Option<&c_ulong>,
    attributes: AttributeList<Word>,
) -> Handle {
    call("eglCreatePlatformPixmapSurface", || pixmap(display, config, id.copied().unwrap_or(0), attributes))
}

pub extern "C" fn destroy_surface(display: Handle, surface: Handle) -> Boolean {
    attempt("eglDestroySurface", || {
        let display = Display::get(display)?;
        // A surface that is current lasts until it is released, but the program may destroy its window before that.
        display.surface(surface)?.free_swapchain();
        display.surfaces.remove(surface);
        Ok(())
    })
}

/// Table 3.5. Asking another surface for a pbuffer's attribute leaves the value alone.
pub extern "C" fn query_surface(display: Handle, surface: Handle, name: i32, value: Out<i32>) -> Boolean {
    attempt("eglQuerySurface", || {
        let display = Display::get(display)?;
        let surface = display.surface(surface)?;
        if matches!(name, EGL_WIDTH | EGL_HEIGHT) && matches!(display.platform, Platform::X11 { .. }) {
            // A program that has heard of a resize asks this, for the viewport of its next frame.
            surface.follow_window();
        }
        value.write(match (name, surface.kind) {
            (EGL_CONFIG_ID, _) => surface.config.id,
            (EGL_WIDTH, _) => surface.size()[0] as i32,
            (EGL_HEIGHT, _) => surface.size()[1] as i32,
            (EGL_HORIZONTAL_RESOLUTION | EGL_VERTICAL_RESOLUTION | EGL_PIXEL_ASPECT_RATIO, _) => EGL_UNKNOWN,
            (EGL_RENDER_BUFFER, _) => render_buffer(&surface),
            (EGL_SWAP_BEHAVIOR, _) => surface.swap_behavior.load(Relaxed),
            (EGL_MULTISAMPLE_RESOLVE, _) => EGL_MULTISAMPLE_RESOLVE_DEFAULT,
            (EGL_GL_COLORSPACE_KHR, _) if surface.config.is_srgb() => EGL_GL_COLORSPACE_SRGB_KHR,
            (EGL_GL_COLORSPACE_KHR, _) => EGL_GL_COLORSPACE_LINEAR_KHR,
            (EGL_PRESENT_OPAQUE_EXT, _) => surface.presents_opaque.into(),
            (EGL_BUFFER_AGE_EXT, _) => surface.back_buffer_age().ok_or(NOT_CURRENT)? as i32,
            (EGL_VG_COLORSPACE, _) => EGL_VG_COLORSPACE_sRGB,
            (EGL_VG_ALPHA_FORMAT, _) => EGL_VG_ALPHA_FORMAT_NONPRE,
            (EGL_LARGEST_PBUFFER, Kind::Pbuffer(pbuffer)) => pbuffer.largest.into(),
            (EGL_TEXTURE_FORMAT, Kind::Pbuffer(_)) => surface.texture_format,
            (EGL_TEXTURE_TARGET, Kind::Pbuffer(pbuffer)) if pbuffer.texturable => EGL_TEXTURE_2D,
            (EGL_TEXTURE_TARGET, Kind::Pbuffer(_)) => EGL_NO_TEXTURE,
            (EGL_MIPMAP_TEXTURE | EGL_MIPMAP_LEVEL, Kind::Pbuffer(_)) => 0,
            (EGL_LARGEST_PBUFFER | EGL_TEXTURE_FORMAT..=EGL_MIPMAP_LEVEL, _) => return Ok(()),
            _ => return Err(UNKNOWN_ATTRIBUTE),
        });
        Ok(())
    })
}

pub extern "C" fn surface_attrib(display: Handle, surface: Handle, name: i32, value: i32) -> Boolean {
    attempt("eglSurfaceAttrib", || {
        let surface = Display::get(display)?.surface(surface)?;
        match (name, value) {
            (EGL_SWAP_BEHAVIOR, EGL_BUFFER_PRESERVED | EGL_BUFFER_DESTROYED) => {
                surface.swap_behavior.store(value, Relaxed);
                Ok(())
            }
            // The closest level that a surface has is always 0.
            (EGL_MIPMAP_LEVEL, _) | (EGL_MULTISAMPLE_RESOLVE, EGL_MULTISAMPLE_RESOLVE_DEFAULT) => Ok(()),
            (EGL_MULTISAMPLE_RESOLVE, EGL_MULTISAMPLE_RESOLVE_BOX) => {
                Err(Error(EGL_BAD_MATCH, "no config has that filter"))
            }
            (EGL_SWAP_BEHAVIOR | EGL_MULTISAMPLE_RESOLVE, _) => {
                Err(Error(EGL_BAD_PARAMETER, "the surface cannot have that value"))
            }
            _ => Err(UNKNOWN_ATTRIBUTE),
        }
    })
}

/// Only the surface that this thread draws to can be posted.
fn draw_surface(display: &Display, handle: Handle) -> Result<Arc<EglSurface>> {
    let surface = display.surface(handle)?;
    let is_current = context::current_surfaces().is_some_and(|current| Arc::ptr_eq(&current.draw, &surface));
    is_current.then_some(surface).ok_or(NOT_CURRENT)
}

pub extern "C" fn swap_buffers(display: Handle, surface: Handle) -> Boolean {
    attempt("eglSwapBuffers", || {
        let display = Display::get(display)?;
        let surface = draw_surface(&display, surface)?;
        if let Kind::Window(_) = surface.kind {
            display.xlib().inspect(|xlib| xlib.flush());
            surface.swap_buffers();
        } else {
            context::with_current(context::flush);
        }
        surface.require_window()
    })
}

/// The rectangles are only a hint, and wgpu has no way to pass them on. So the whole picture is always shown.
pub extern "C" fn swap_buffers_with_damage(display: Handle, surface: Handle, rects: *const i32, count: i32) -> Boolean {
    let has_rectangles = count == 0 || (count > 0 && !rects.is_null());
    if has_rectangles {
        return swap_buffers(display, surface);
    }
    attempt("eglSwapBuffersWithDamage", || Err(Error(EGL_BAD_PARAMETER, "the list of rectangles is invalid")))
}

pub extern "C" fn copy_buffers(display: Handle, surface: Handle, target: c_ulong) -> Boolean {
    attempt("eglCopyBuffers", || {
        let display = Display::get(display)?;
        let surface = draw_surface(&display, surface)?;
        if surface.presents_opaque {
            return Err(Error(EGL_BAD_ACCESS, "the surface has EGL_PRESENT_OPAQUE_EXT"));
        }
        let pixmap = native_pixmap(&display, target)?;
        if pixmap.dimensions() != surface.size() {
            return Err(Error(EGL_BAD_MATCH, "the pixmap and the surface differ in size"));
        }
        pixmap.write(&surface.read().ok_or(Error(EGL_BAD_ALLOC, "the surface cannot be read"))?);
        Ok(())
    })
}

pub extern "C" fn swap_interval(display: Handle, interval: i32) -> Boolean {
    attempt("eglSwapInterval", || {
        Display::get(display)?;
        context::current().ok_or(Error(EGL_BAD_CONTEXT, "no context is current"))?;
        context::current_surfaces()
            .ok_or(Error(EGL_BAD_SURFACE, "no surface is current"))?
            .draw
            .set_swap_interval(SwapInterval::new(interval.max(0).cast_unsigned()));
        Ok(())
    })
}
