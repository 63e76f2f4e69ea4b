//! Windows, and the pixel format and buffers that each is given.

use std::ffi::{c_int, c_void};
use std::num::NonZeroIsize;
use std::sync::Arc;

use afterglow_present::{GammaRamp, Placement};
use raw_window_handle::{DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle};
use windows_sys::Win32::Foundation::{
    ERROR_DC_NOT_FOUND, ERROR_INVALID_PIXEL_FORMAT, ERROR_NO_SYSTEM_RESOURCES, HWND, RECT,
};
use windows_sys::Win32::Graphics::Gdi::{HDC, WindowFromDC};
use windows_sys::Win32::UI::WindowsAndMessaging::{GetClientRect, GetPropW, SetPropW};
use windows_sys::core::{BOOL, PCWSTR, w};

use super::bitmap::MemoryDc;
use super::error::{Error, Result, attempt, call};
use super::{enlarge, format, pbuffer};
use crate::common::desktop;
use crate::common::handles::{Handle, Handles};
use crate::common::surface::{Kind, NativeWindow, Surface};

/// Marks a window that has a format. Windows reuses handles, but a new window has no properties.
const MARK: PCWSTR = w!("Afterglow");

/// Holds the pixel format that the GPU's driver has given a window.
///
/// NVIDIA's Vulkan driver gets and sets one when it makes a swapchain, and GDI passes those calls to this DLL. Its
/// numbers are of its own list of formats, so they are kept apart from the program's.
const DRIVERS_FORMAT: PCWSTR = w!("AfterglowDriversFormat");

static SURFACES: Handles<Surface> = Handles::new();

#[derive(Clone, Copy)]
struct Window(NonZeroIsize);

impl Window {
    fn new(handle: usize) -> Option<Self> {
        NonZeroIsize::new(handle.cast_signed()).map(Self)
    }

    fn of(dc: HDC) -> Result<Self> {
        // SAFETY: Windows checks its handles.
        let handle = unsafe { WindowFromDC(dc) };
        Self::new(handle as usize).ok_or(Error(ERROR_DC_NOT_FOUND, "the device context is not a window's"))
    }

    fn handle(self) -> HWND {
        self.0.get() as HWND
    }

    fn kind(self) -> Kind {
        Kind::Window(self.handle() as usize)
    }

    fn is_marked(self) -> bool {
        self.property(MARK) != 0
    }

    fn set_property(self, name: PCWSTR, value: usize) -> Result {
        // SAFETY: Windows checks its handles, the name is terminated, and the value is only kept.
        let is_set = unsafe { SetPropW(self.handle(), name, value as HWND) } != 0;
        is_set.then_some(()).ok_or(Error(ERROR_NO_SYSTEM_RESOURCES, "the window takes no property"))
    }

    /// It is 0 if it has not been set.
    fn property(self, name: PCWSTR) -> usize {
        // SAFETY: Windows checks its handles, and the name is terminated.
        unsafe { GetPropW(self.handle(), name) as usize }
    }

    fn surface(self) -> Option<Arc<Surface>> {
        SURFACES.find(|surface| surface.kind == self.kind()).filter(|_| self.is_marked())
    }
}

impl NativeWindow for Window {
    fn size(&self) -> Option<[u32; 2]> {
        let mut client = RECT::default();
        // SAFETY: Windows checks its handles.
        let alive = unsafe { GetClientRect(self.handle(), &mut client) } != 0;
        alive.then(|| [client.right, client.bottom].map(|side| side.max(0).cast_unsigned()))
    }

    fn placement(&self, size: [u32; 2]) -> Option<Placement> {
        enlarge::placement(self.handle(), size)
    }

    fn gamma_ramp(&self) -> Option<GammaRamp> {
        desktop::gamma_ramp()
    }
}

impl HasWindowHandle for Window {
    fn window_handle(&self) -> std::result::Result<WindowHandle<'_>, HandleError> {
        // SAFETY: a window's handle is a number, and a stale one only causes errors.
        Ok(unsafe { WindowHandle::borrow_raw(crate::win32::handle(self.0).into()) })
    }
}

impl HasDisplayHandle for Window {
    fn display_handle(&self) -> std::result::Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::windows())
    }
}

/// The surface that `dc` draws in: a window's, a pbuffer's or a bitmap's.
pub fn surface(dc: HDC) -> Result<Arc<Surface>> {
    let surface = match MemoryDc::new(dc) {
        Some(memory) => pbuffer::surface(dc).or_else(|| memory.surface()),
        None => Window::of(dc)?.surface(),
    };
    surface.ok_or(Error(ERROR_INVALID_PIXEL_FORMAT, "the device context has no pixel format"))
}

/// Enlarges the window of `surface`, if that is due. It sends the window messages, so no call of GL's may be under way.
pub fn enlarge_if_due(surface: &Surface) {
    if let Kind::Window(handle) = surface.kind {
        enlarge::cover_if_due(handle as HWND);
    }
}

/// Whether `surface` is that of a window which still exists.
pub fn is_alive(surface: &Surface) -> bool {
    matches!(surface.kind, Kind::Window(handle) if Window::new(handle).is_some_and(Window::is_marked))
}

/// Lets go of a window that is about to be destroyed.
pub fn disconnect(handle: HWND) {
    if let Some(surface) = Window::new(handle as usize).and_then(Window::surface) {
        surface.disconnect();
    }
}

/// Frees the buffers of windows that are gone, since WGL has no call for that.
pub fn forget_destroyed() {
    while let Some(surface) = SURFACES.find(|surface| !is_alive(surface)) {
        SURFACES.remove(Handle::of(&surface));
    }
}

#[unsafe(no_mangle)]
extern "system" fn wglSetPixelFormat(dc: HDC, id: c_int, _descriptor: *const c_void) -> BOOL {
    attempt("wglSetPixelFormat", || {
        if let Some(memory) = MemoryDc::new(dc) {
            // Some programs give a pbuffer the format that it has.
            return match pbuffer::surface(dc) {
                Some(_) => Ok(()),
                None => format::get(id).map(|config| memory.set_format(config)),
            };
        }
        let window = Window::of(dc)?;
        if afterglow_present::is_presenting() {
            return window.set_property(DRIVERS_FORMAT, id as usize);
        }
        let config = format::get(id)?;
        forget_destroyed();
        match window.surface() {
            Some(surface) if surface.config.id == id => Ok(()),
            Some(_) => Err(Error(ERROR_INVALID_PIXEL_FORMAT, "a window keeps its first pixel format")),
            None => {
                window.set_property(MARK, 1)?;
                super::messages::watch(window.handle());
                enlarge::cover_if_due(window.handle());
                enlarge::scale(window.handle());
                SURFACES.insert(Surface::window(config, window.handle() as usize, window));
                Ok(())
            }
        }
    })
}

#[unsafe(no_mangle)]
extern "system" fn wglGetPixelFormat(dc: HDC) -> c_int {
    call("wglGetPixelFormat", || {
        if afterglow_present::is_presenting() {
            return Ok(Window::of(dc)?.property(DRIVERS_FORMAT) as c_int);
        }
        Ok(surface(dc)?.config.id)
    })
}
