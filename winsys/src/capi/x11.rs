//! X windows, through either of the two libraries that a port may use.

use std::ffi::c_void;
use std::num::NonZeroU32;
use std::ptr::NonNull;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle, XcbDisplayHandle, XcbWindowHandle};
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::xcb_ffi::XCBConnection;

use super::error::{Error, Result};
use super::window::Native;
use crate::x11::{Display, Window};

/// Presents through the private connection, since Xlib is not always ready for another thread.
///
/// # Safety
/// `display` must be an open Xlib display.
pub unsafe fn xlib(display: NonNull<c_void>, window: u32) -> Result<Native> {
    // SAFETY: by this function's contract.
    let display = unsafe { Display::new(display.as_ptr()) };
    display.sync();
    let private = display.server().and_then(|server| Window::new(server, window));
    let handles = private.and_then(|it| Some((it.display_handle().ok()?.as_raw(), it.window_handle().ok()?.as_raw())));
    let (display, window) = handles.ok_or(Error::NoWindow(window))?;
    // SAFETY: the private connection is never closed, and the window's handle is a number.
    Ok(unsafe { Native::new(display, window) })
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
