//! X windows: their size, their end, and their handles for presentation.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XcbDisplayHandle, XcbWindowHandle,
};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask, Visualid};

use super::Server;
use crate::common::surface::NativeWindow;

/// A "destroyed" flag for each window in use. The server reuses IDs, so only its events can tell an old window from a
/// new one.
#[derive(Default)]
pub(super) struct Watch(Mutex<BTreeMap<u32, Arc<AtomicBool>>>);

impl Watch {
    /// Takes in the events that have arrived, and drops the errors that come with them.
    fn update(&self, connection: &impl Connection) {
        while let Ok(Some(event)) = connection.poll_for_event() {
            if let Event::DestroyNotify(event) = event
                && let Some(destroyed) = self.0.lock().remove(&event.window)
            {
                destroyed.store(true, Relaxed);
            }
        }
    }
}

/// One window, which a later one with the same ID is not.
#[derive(Clone)]
pub struct Window {
    pub(super) server: &'static Server,
    id: NonZeroU32,
    visual: Visualid,
    screen: i32,
    destroyed: Arc<AtomicBool>,
}

impl Window {
    /// `None` if `id` is not a window.
    pub fn new(server: &'static Server, id: u32) -> Option<Self> {
        let connection = server.connection()?;
        let events = ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY);
        connection.change_window_attributes(id, &events).ok()?.ignore_error();
        let geometry = connection.get_geometry(id).ok()?;
        let attributes = connection.get_window_attributes(id).ok()?.reply();
        let geometry = geometry.reply();
        server.windows.update(connection);
        let visual = attributes.ok()?.visual;
        let screen = server.screen_of_root(geometry.ok()?.root)?;
        let destroyed = server.windows.0.lock().entry(id).or_default().clone();
        Some(Self { server, id: NonZeroU32::new(id)?, visual, screen, destroyed })
    }

    pub fn id(&self) -> u32 {
        self.id.get()
    }

    pub fn visual(&self) -> Visualid {
        self.visual
    }

    pub fn screen(&self) -> i32 {
        self.screen
    }

    /// Whether the window's end has been seen. [`NativeWindow::size`] and [`Window::new`] look for it.
    pub fn is_destroyed(&self) -> bool {
        self.destroyed.load(Relaxed)
    }
}

impl NativeWindow for Window {
    /// Asks the server: the program may hear of a resize, and redraw, before the private connection does.
    fn size(&self) -> Option<[u32; 2]> {
        let connection = self.server.connection()?;
        let geometry = connection.get_geometry(self.id()).ok()?.reply();
        self.server.windows.update(connection);
        geometry.ok().filter(|_| !self.is_destroyed()).map(|geometry| [geometry.width, geometry.height].map(u32::from))
    }
}

impl HasWindowHandle for Window {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: an X window's handle is a number, and a stale one only causes errors.
        Ok(unsafe { WindowHandle::borrow_raw(XcbWindowHandle::new(self.id).into()) })
    }
}

impl HasDisplayHandle for Window {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let connection = self.server.connection().ok_or(HandleError::Unavailable)?;
        let connection = NonNull::new(connection.get_raw_xcb_connection());
        // SAFETY: the private connection is never closed.
        Ok(unsafe { DisplayHandle::borrow_raw(XcbDisplayHandle::new(connection, self.server.default_screen()).into()) })
    }
}
