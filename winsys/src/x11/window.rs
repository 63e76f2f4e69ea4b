//! X windows: their size, their end, and their handles for presentation.

use std::num::NonZeroU32;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use afterglow_present::{GammaRamp, Placement};
use afterglow_renderer::Canvas;
use parking_lot::Mutex;
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XcbDisplayHandle, XcbWindowHandle,
};
use x11rb::protocol::xproto::{ConnectionExt, Visualid};

use super::Connection;
use super::canvas::WatchedCanvas;
use super::colormap::ColormapReader;
use super::enlarge::Enlarger;
use super::filter::{keys, windows};
use super::private::Private;
use crate::common::config::Config;
use crate::common::desktop;
use crate::common::surface::{NativeWindow, Surface};

/// One window. Once it is seen to be destroyed, a later window with the same ID is another.
#[derive(Clone)]
pub struct Window {
    pub(super) connection: Arc<Connection>,
    id: NonZeroU32,
    visual: Visualid,
    screen: i32,
    destroyed: Arc<AtomicBool>,
    /// Chosen when it is first needed.
    carrier: Arc<Mutex<Option<Carrier>>>,
    enlarger: Arc<Mutex<Enlarger>>,
    /// Looked for at the first frame.
    colormap: Arc<OnceLock<Option<Mutex<ColormapReader>>>>,
}

/// The connection that a window's pictures travel on.
#[derive(Clone)]
enum Carrier {
    Private(Arc<Private>),
    Program,
}

impl Window {
    /// `None` if `id` is not a window.
    pub fn new(connection: &Arc<Connection>, id: u32) -> Option<Self> {
        connection.with(|xcb| {
            let attributes = xcb.get_window_attributes(id).ok()?;
            let geometry = xcb.get_geometry(id).ok()?.reply();
            Some(Self {
                visual: attributes.reply().ok()?.visual,
                screen: connection.server.screen_of_root(geometry.ok()?.root)?,
                connection: connection.clone(),
                id: NonZeroU32::new(id)?,
                destroyed: Arc::default(),
                carrier: Arc::default(),
                enlarger: Arc::default(),
                colormap: Arc::default(),
            })
        })
    }

    /// A surface that is shown in the window until the display closes.
    pub fn new_surface(&self, config: Config) -> Arc<Surface> {
        let surface = Surface::window(config, self.id() as usize, self.clone());
        self.attach(&surface);
        surface
    }

    /// Has `surface` disconnected when the display closes.
    pub fn attach(&self, surface: &Arc<Surface>) {
        self.connection.attach(surface);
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

    /// Finds out which of a display's windows are destroyed, in one round trip. An ID that now has another visual has
    /// been given to a new window.
    pub fn look_for_ends(windows: &[Self]) {
        let Some(first) = windows.first() else { return };
        first.connection.with(|xcb| {
            let questions = Vec::from_iter(windows.iter().map(|window| xcb.get_window_attributes(window.id())));
            for (window, question) in windows.iter().zip(questions) {
                let visual = question.ok().and_then(|question| question.reply().ok()).map(|answer| answer.visual);
                window.destroyed.fetch_or(visual != Some(window.visual), Relaxed);
            }
            Some(())
        });
    }

    fn carrier(&self) -> Carrier {
        let mut carrier = self.carrier.lock();
        carrier.take_if(|carrier| matches!(carrier, Carrier::Private(private) if private.is_inherited()));
        let choose = || {
            let private = self.connection.for_pictures().filter(|private| !private.is_inherited());
            private.map_or(Carrier::Program, Carrier::Private)
        };
        match carrier.get_or_insert_with(choose) {
            // The window goes on keeping that connection, since a swapchain or a canvas may still name it.
            Carrier::Private(private) if private.has_hung_up() || self.connection.expects_grabs() => Carrier::Program,
            carrier => carrier.clone(),
        }
    }

    /// The private connection that pictures travel on, if there is another to take over when it stalls.
    fn replaceable_carrier(&self) -> Option<Arc<Private>> {
        match self.carrier() {
            Carrier::Private(private) if self.connection.is_programs() => Some(private),
            _ => None,
        }
    }

    fn real_size(&self) -> Option<[u32; 2]> {
        self.connection.with(|xcb| {
            keys::act(xcb);
            let geometry = xcb.get_geometry(self.id()).ok().and_then(|question| question.reply().ok());
            self.destroyed.fetch_or(geometry.is_none(), Relaxed);
            geometry.filter(|_| !self.is_destroyed()).map(|geometry| [geometry.width, geometry.height].map(u32::from))
        })
    }
}

impl NativeWindow for Window {
    /// It enlarges the window first, if that is due.
    fn size(&self) -> Option<[u32; 2]> {
        let size = self.real_size()?;
        let step = self.enlarger.lock().next_step(size);
        let Some(step) = step else { return Some(size) };
        let taken = self.connection.with(|xcb| Some(step.take(xcb, self.id(), size)))?;
        taken.unwrap_or_else(|error| log::info!("the window cannot be resized: {error}"));
        self.real_size()
    }

    fn placement(&self, size: [u32; 2]) -> Option<Placement> {
        if let Some(mode) = desktop::emulated_mode().filter(|mode| mode.monitor.size() == size) {
            windows::note_shown(mode);
        }
        windows::placement(self.id(), size)
    }

    fn gamma_ramp(&self) -> Option<GammaRamp> {
        desktop::gamma_ramp().or_else(|| {
            let open = || self.connection.with(|xcb| ColormapReader::new(xcb, self.visual)).map(Mutex::new);
            let colormap = self.colormap.get_or_init(open).as_ref()?;
            self.connection.with(|xcb| colormap.lock().read(xcb, self.id()))
        })
    }

    /// It goes by what [`NativeWindow::size`] and [`Window::look_for_ends`] have seen.
    fn is_destroyed(&self) -> bool {
        self.destroyed.load(Relaxed) || self.connection.is_closed()
    }

    fn sync(&self) -> bool {
        if let Some(private) = self.replaceable_carrier() {
            let exists = private.watch(|| private.get_geometry(self.id()).is_ok_and(|it| it.reply().is_ok()));
            if !private.has_hung_up() {
                return exists;
            }
        }
        self.real_size().is_some()
    }

    fn own_canvas(&self) -> Option<Arc<dyn Canvas>> {
        Some(Arc::new(WatchedCanvas::open(self.clone(), self.replaceable_carrier()?).ok()?))
    }

    fn allows_late_pictures(&self) -> bool {
        matches!(self.carrier(), Carrier::Private(_))
    }
}

impl HasWindowHandle for Window {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let mut handle = XcbWindowHandle::new(self.id);
        handle.visual_id = NonZeroU32::new(self.visual);
        // SAFETY: an X window's handle is a number, and a stale one only causes errors.
        Ok(unsafe { WindowHandle::borrow_raw(handle.into()) })
    }
}

impl HasDisplayHandle for Window {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let raw = match self.carrier() {
            Carrier::Private(private) => Some(private.get_raw_xcb_connection()),
            Carrier::Program => self.connection.raw(),
        };
        let handle = XcbDisplayHandle::new(NonNull::new(raw.ok_or(HandleError::Unavailable)?), self.screen);
        // SAFETY: the window keeps a private connection. The program's is open, and the window's surface is
        // disconnected before it closes.
        Ok(unsafe { DisplayHandle::borrow_raw(handle.into()) })
    }
}
