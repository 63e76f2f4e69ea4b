//! Wayland windows, which a program hands to EGL as a `wl_egl_window`.

use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};
use std::sync::Arc;

use parking_lot::Mutex;
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WaylandDisplayHandle, WaylandWindowHandle,
    WindowHandle,
};

use crate::common::surface::NativeWindow;

/// `struct wl_egl_window` of `wayland-egl-backend.h`, version 3.
#[repr(C)]
struct EglWindow {
    version: isize,
    size: [c_int; 2],
    offset: [c_int; 2],
    attached_size: [c_int; 2],
    driver_private: *const Link,
    resize_callback: *const c_void,
    destroy_window_callback: Option<extern "C" fn(&Link)>,
    surface: NonNull<c_void>,
}

/// The tie to a `wl_egl_window`, which either side may break first.
struct Link {
    window: Mutex<Option<NonNull<EglWindow>>>,
    display: NonNull<c_void>,
    surface: NonNull<c_void>,
}

// SAFETY: Wayland's objects may be used from any thread, and the lock keeps `window` from being freed while in use.
unsafe impl Send for Link {}
// SAFETY: as for `Send`.
unsafe impl Sync for Link {}

extern "C" fn break_link(link: &Link) {
    *link.window.lock() = None;
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Some(mut window) = *self.window.get_mut() {
            // SAFETY: the program has not destroyed the window, or the callback would have cleared the pointer.
            let window = unsafe { window.as_mut() };
            window.driver_private = ptr::null();
            window.destroy_window_callback = None;
        }
    }
}

/// A Wayland surface, and the size that the program wants for it.
#[derive(Clone)]
pub struct Window(Arc<Link>);

impl Window {
    /// # Safety
    /// `window` must be a `wl_egl_window` on the `wl_display` `display`. As EGL requires, the display and the window's
    /// surface must outlive the EGL surface.
    pub unsafe fn new(display: NonNull<c_void>, window: NonNull<c_void>) -> Self {
        let mut window = window.cast::<EglWindow>();
        // SAFETY: by this function's contract.
        let fields = unsafe { window.as_mut() };
        // SAFETY: a link that the window names is alive, or it would have removed itself.
        if let Some(earlier) = unsafe { fields.driver_private.as_ref() } {
            break_link(earlier);
        }
        let link = Arc::new(Link { window: Mutex::new(Some(window)), display, surface: fields.surface });
        fields.driver_private = Arc::as_ptr(&link);
        fields.destroy_window_callback = Some(break_link);
        Self(link)
    }

    pub fn is_destroyed(&self) -> bool {
        self.0.window.lock().is_none()
    }
}

impl NativeWindow for Window {
    fn size(&self) -> Option<[u32; 2]> {
        self.0.window.lock().map(|mut window| {
            // SAFETY: the window is alive, and its destruction waits for the lock.
            let window = unsafe { window.as_mut() };
            window.attached_size = window.size;
            window.size.map(c_int::unsigned_abs)
        })
    }
}

impl HasWindowHandle for Window {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the surface outlives this, by the contract of `new`.
        Ok(unsafe { WindowHandle::borrow_raw(WaylandWindowHandle::new(self.0.surface).into()) })
    }
}

impl HasDisplayHandle for Window {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: the display outlives this, by the contract of `new`.
        Ok(unsafe { DisplayHandle::borrow_raw(WaylandDisplayHandle::new(self.0.display).into()) })
    }
}
