//! A window that takes its pictures from memory.

use std::sync::Arc;

use afterglow_renderer as renderer;
use parking_lot::Mutex;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::xcb_ffi::XCBConnection;

use super::{Error, PixelFormat, Transfer, connection_of, id_of};
use crate::WindowHandles;

/// Shows pictures in an X window, on any server and whatever the adapter.
///
/// It uses the connection that the window's handle names, from whichever thread shows a frame. So an Xlib display must
/// be ready for threads, unless its owner waits for each frame.
pub struct Canvas {
    connection: XCBConnection,
    id: u32,
    format: PixelFormat,
    transfer: Mutex<Transfer>,
    /// The process that opened it. A request from a child of `fork` would put the parent's replies out of step.
    process: u32,
    /// Keeps the connection open.
    _window: Arc<dyn WindowHandles>,
}

impl Canvas {
    /// Fails if `window` is not a live X window with a `TrueColor` or `DirectColor` visual.
    pub fn open(window: Arc<dyn WindowHandles>) -> Result<Self, Error> {
        let id = id_of(&*window)?;
        // SAFETY: the canvas keeps `window` for as long as the connection.
        let connection = unsafe { connection_of(&*window) }?;
        let visual = connection.get_window_attributes(id)?.reply()?.visual;
        let format = PixelFormat::of_visual(connection.setup(), visual).ok_or(Error::Visual)?;
        Ok(Self { connection, id, format, transfer: Mutex::default(), process: std::process::id(), _window: window })
    }
}

impl renderer::Canvas for Canvas {
    fn show(&self, size: [u32; 2], rows: &mut dyn Iterator<Item = &[[u8; 4]]>) {
        if let Err(error) = self.transfer.lock().put(&self.connection, self.id, &self.format, size, rows) {
            log::debug!("a frame is not shown: {error}");
        }
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        if self.process == std::process::id() {
            self.transfer.get_mut().release(&self.connection);
        }
    }
}
