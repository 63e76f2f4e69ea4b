//! Pictures in an X server's windows and pixmaps, without a swapchain.
//!
//! libxcb and Xlib are loaded when they are first needed, so a program runs on a machine that has neither.

mod canvas;
mod pixel_format;
mod segment;
mod transfer;

use std::ffi::c_void;

use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
use x11_dl::xlib_xcb::Xlib_xcb;
use x11rb::connection::RequestConnection;
use x11rb::errors::{ConnectError, ConnectionError, ReplyError, ReplyOrIdError};
use x11rb::protocol::xfixes;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::xcb_ffi::{XCBConnection, load_libxcb};

pub use self::canvas::Canvas;
pub use self::pixel_format::PixelFormat;
pub use self::transfer::Transfer;
use crate::WindowHandles;

/// Why pixels cannot go to an X server, or come from it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The handles are another window system's, or are not to be had now.
    #[error("the window is not an X11 window")]
    NotX11,
    /// A library is missing.
    #[error("cannot load {0}")]
    Library(&'static str),
    /// The pixels are indices into a palette, or are laid out in a way that no common server has.
    #[error("the visual is not TrueColor or DirectColor, with 8 to 32 bits a pixel")]
    Visual,
    /// A side is longer than the protocol can express.
    #[error("the picture is too large for X11")]
    TooLarge,
    /// The connection had failed before it was handed over.
    #[error(transparent)]
    Connect(#[from] ConnectError),
    /// The server refused a request, or has gone.
    #[error(transparent)]
    Request(#[from] ReplyOrIdError),
}

impl From<ReplyError> for Error {
    fn from(error: ReplyError) -> Self {
        Self::Request(error.into())
    }
}

impl From<ConnectionError> for Error {
    fn from(error: ConnectionError) -> Self {
        Self::Request(error.into())
    }
}

/// Whether the window's server has a GPU, with which a swapchain keeps time with the display. `None` if the window is
/// not X11's.
pub fn server_has_gpu(window: &dyn WindowHandles) -> Option<bool> {
    // SAFETY: the connection is dropped while `window` is still borrowed.
    let connection = unsafe { connection_of(window) }.ok()?;
    let has = |extension| matches!(connection.extension_information(extension), Ok(Some(_)));
    Some(has("DRI3") || has("NV-GLX"))
}

/// Whether the window has depth 32, so that a compositor blends it by its alpha. `None` if the window is not X11's, or
/// has gone.
pub fn window_has_alpha(window: &dyn WindowHandles) -> Option<bool> {
    // SAFETY: the connection is dropped while `window` is still borrowed.
    let connection = unsafe { connection_of(window) }.ok()?;
    let geometry = connection.get_geometry(id_of(window).ok()?).ok()?.reply().ok()?;
    Some(geometry.depth == 32)
}

/// Tells the server that the window's connection speaks XFIXES, as a client must before it uses that extension.
///
/// Mesa's swapchains use it, but tell the server only once for each address at which they have seen a connection. If a
/// program closes a display and opens another at the same address, their first request is an error that ends the program.
pub fn announce_xfixes(window: &dyn WindowHandles) -> Option<()> {
    // SAFETY: the connection is dropped while `window` is still borrowed.
    let connection = unsafe { connection_of(window) }.ok()?;
    // The newest version takes nothing away from the program, whichever it has announced itself.
    let (major, minor) = xfixes::X11_XML_VERSION;
    xfixes::query_version(&connection, major, minor).ok()?.reply().ok().map(drop)
}

/// The XCB connection beneath an Xlib display. Dropping it does not close it.
///
/// x11rb asks for every request's error itself, so none reaches the display's error handler.
///
/// # Safety
/// `display` must be an Xlib display that stays open while the result is used.
pub unsafe fn connection_of_xlib(display: *mut c_void) -> Result<XCBConnection, Error> {
    let library = Xlib_xcb::open().map_err(|_| Error::Library("libX11-xcb.so.1"))?;
    // SAFETY: by this function's contract. The display owns the connection.
    unsafe { borrow_connection((library.XGetXCBConnection)(display.cast())) }
}

/// # Safety
/// `connection` must be an XCB connection that stays open while the result is used.
unsafe fn borrow_connection(connection: *mut c_void) -> Result<XCBConnection, Error> {
    load_libxcb().map_err(|_| Error::Library("libxcb.so.1"))?;
    // SAFETY: by this function's contract. The wrapper is told not to close it.
    Ok(unsafe { XCBConnection::from_raw_xcb_connection(connection, false) }?)
}

/// # Safety
/// The result must not be used once `window` is dropped.
unsafe fn connection_of(window: &dyn WindowHandles) -> Result<XCBConnection, Error> {
    match window.display_handle().map_err(|_| Error::NotX11)?.as_raw() {
        // SAFETY: a display handle is valid for as long as its owner lives.
        RawDisplayHandle::Xlib(xlib) => unsafe { connection_of_xlib(xlib.display.ok_or(Error::NotX11)?.as_ptr()) },
        // SAFETY: as for Xlib.
        RawDisplayHandle::Xcb(xcb) => unsafe { borrow_connection(xcb.connection.ok_or(Error::NotX11)?.as_ptr()) },
        _ => Err(Error::NotX11),
    }
}

fn id_of(window: &dyn WindowHandles) -> Result<u32, Error> {
    match window.window_handle().map_err(|_| Error::NotX11)?.as_raw() {
        #[allow(clippy::unnecessary_cast, reason = "a long has 32 bits on some platforms, as an X ID has on all")]
        RawWindowHandle::Xlib(xlib) => Ok(xlib.window as u32),
        RawWindowHandle::Xcb(xcb) => Ok(xcb.window.get()),
        _ => Err(Error::NotX11),
    }
}
