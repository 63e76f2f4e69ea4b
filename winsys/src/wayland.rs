//! Wayland windows, which a program hands to EGL as a `wl_egl_window`.

use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};
use std::sync::{Arc, Weak};

use afterglow_present::Alpha;
use parking_lot::Mutex;
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WaylandDisplayHandle, WaylandWindowHandle,
    WindowHandle,
};

use crate::common::process;
use crate::common::surface::{NativeWindow, Surface};

/// `struct wl_egl_window` of `wayland-egl-backend.h`, version 3.
#[repr(C)]
struct EglWindow {
    version: isize,
    size: [c_int; 2],
    offset: [c_int; 2],
    attached_size: [c_int; 2],
    driver_private: *const Link,
    resize_callback: *const c_void,
    destroy_window_callback: Option<unsafe extern "C" fn(*const Link)>,
    surface: NonNull<c_void>,
}

/// The tie to a `wl_egl_window`, which either side may break first.
struct Link {
    window: Mutex<Option<NonNull<EglWindow>>>,
    display: NonNull<c_void>,
    surface: NonNull<c_void>,
    alpha: Alpha,
    /// What is shown in the window.
    shown: Mutex<Weak<Surface>>,
}

// SAFETY: Wayland's objects may be used from any thread, and the lock keeps `window` from being freed while in use.
unsafe impl Send for Link {}
// SAFETY: as for `Send`.
unsafe impl Sync for Link {}

/// # Safety
/// `link` must be alive. It may not be when this returns.
unsafe extern "C" fn break_link(link: *const Link) {
    let shown = {
        // SAFETY: by this function's contract.
        let link = unsafe { &*link };
        *link.window.lock() = None;
        link.shown.lock().upgrade()
    };
    // The program destroys the Wayland surface next, and the swapchain has to go before that.
    process::guard(|| shown.map(|surface| surface.disconnect()));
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
    pub unsafe fn new(display: NonNull<c_void>, window: NonNull<c_void>, alpha: Alpha) -> Self {
        let mut window = window.cast::<EglWindow>();
        // SAFETY: by this function's contract.
        let fields = unsafe { window.as_mut() };
        if !fields.driver_private.is_null() {
            // SAFETY: a link that the window names is alive, or it would have removed itself.
            unsafe { break_link(fields.driver_private) };
        }
        let window = Mutex::new(Some(window));
        let link = Arc::new(Link { window, display, surface: fields.surface, alpha, shown: Mutex::default() });
        fields.driver_private = Arc::as_ptr(&link);
        fields.destroy_window_callback = Some(break_link);
        Self(link)
    }

    /// Has `surface` disconnected when the program destroys the window.
    pub fn attach(&self, surface: &Arc<Surface>) {
        *self.0.shown.lock() = Arc::downgrade(surface);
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

    fn is_destroyed(&self) -> bool {
        self.0.window.lock().is_none()
    }

    fn alpha(&self) -> Alpha {
        self.0.alpha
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
