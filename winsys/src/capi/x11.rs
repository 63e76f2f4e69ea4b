//! X windows, through either of the two libraries that a port may use.

use std::ffi::c_void;
use std::num::NonZeroU32;
use std::ptr::NonNull;
use std::sync::Arc;

use afterglow_present::ProgramsWindow;
use raw_window_handle::{XcbDisplayHandle, XcbWindowHandle};
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::xcb_ffi::XCBConnection;

use super::error::{Error, Result};
use super::window::{Native, PortsWindow};
use crate::common::surface::Surface;
use crate::x11::{Display, Window};

/// # Safety
/// `display` must be an open Xlib display.
pub unsafe fn xlib(display: NonNull<c_void>, window: u32) -> Result<Window> {
    // SAFETY: by this function's contract.
    let display = unsafe { Display::new(display.as_ptr()) };
    display.sync();
    display.connection().and_then(|connection| Window::new(&connection, window)).ok_or(Error::NoWindow(window))
}

/// Its pictures travel as those of GLX do, since Xlib is not always ready for another thread.
impl PortsWindow for Window {
    fn with_size(&self, size: [u32; 2]) -> ProgramsWindow {
        ProgramsWindow::of_native(self.clone(), size)
    }

    fn attach(&self, surface: &Arc<Surface>) {
        Window::attach(self, surface);
    }
}

/// # Safety
/// `connection` must be an XCB connection that outlives the context.
pub unsafe fn xcb(connection: NonNull<c_void>, window: u32) -> Result<Native> {
    // SAFETY: by this function's contract. The wrapper does not close it.
    let server = unsafe { XCBConnection::from_raw_xcb_connection(connection.as_ptr(), false) };
    // The Vulkan driver would take a stale ID for a window.
    let exists = server.is_ok_and(|server| server.get_window_attributes(window).is_ok_and(|c| c.reply().is_ok()));
    let window = NonZeroU32::new(window).filter(|_| exists).ok_or(Error::NoWindow(window))?;
    // SAFETY: by this function's contract.
    Ok(unsafe { Native::new(XcbDisplayHandle::new(Some(connection), 0), XcbWindowHandle::new(window)) })
}
