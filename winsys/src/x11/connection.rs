//! Afterglow's use of one display, from the first call that names it until it closes.
//!
//! Questions go over the program's own connection, through XCB. So they come after the program's requests, and are
//! answered while it grabs the server. Their errors never reach Xlib, and nothing here selects or reads an event.

use std::ffi::{CStr, CString, c_void};
use std::os::fd::AsRawFd;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Duration;

use afterglow_present::x11::Transfer;
use afterglow_process::thread::Uncancellable;
use parking_lot::{Mutex, RwLock};
use x11rb::connection::Connection as _;
use x11rb::xcb_ffi::XCBConnection;

use super::private::{Attempt, Private};
use super::{Display, Server};
use crate::common::context;
use crate::common::surface::Surface;

/// How long closing waits for other threads' questions. A signal handler may have interrupted one of this thread's.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// A display that GLX or EGL has been given, or that EGL has opened.
pub struct Connection {
    pub server: &'static Server,
    pub default_screen: i32,
    name: CString,
    source: Source,
    is_closed: AtomicBool,
    expects_grabs: AtomicBool,
    /// Held for reading while a request is under way.
    in_use: RwLock<()>,
    /// The process that may send requests. A child of `fork` shares the socket, and would put its parent out of step.
    process: AtomicU32,
    /// To be disconnected before the display closes.
    surfaces: Mutex<Vec<Weak<Surface>>>,
    /// One shared segment serves for reading all the pixmaps.
    pub(super) reader: Mutex<Transfer>,
}

enum Source {
    /// The program's connection, and a second one for pictures.
    Program { xcb: Box<XCBConnection>, xlib: Xlib, for_pictures: Mutex<Attempt> },
    /// One connection for everything.
    Private(Arc<Private>),
}

struct Xlib(Display);

// SAFETY: it is only locked and unlocked, which is what Xlib asks of threads that share a display.
unsafe impl Send for Xlib {}
// SAFETY: as for `Send`.
unsafe impl Sync for Xlib {}

impl Connection {
    /// # Safety
    /// `xlib`, and `xcb` beneath it, must stay open until [`Self::close`].
    pub(super) unsafe fn of_program(xlib: Display, xcb: XCBConnection, name: &CStr, default_screen: i32) -> Self {
        let server = Server::find(name, xcb.setup());
        let for_pictures = Mutex::new(Attempt::start(name.to_owned(), &xcb));
        Self::new(server, name, default_screen, Source::Program { xcb: Box::new(xcb), xlib: Xlib(xlib), for_pictures })
    }

    /// Connects to the server that `name` names, in the syntax of `DISPLAY`.
    pub fn open(name: &CStr) -> Option<Self> {
        let complain = |error: &_| log::error!("cannot connect to the X server {}: {error}", name.to_string_lossy());
        let private = Private::open(name).inspect_err(complain).ok()?;
        if let Err(error) = private.ignore_grabs() {
            log::info!("OpenGL will wait while the X server is grabbed: {error}");
        }
        let server = Server::find(name, private.setup());
        Some(Self::new(server, name, private.default_screen, Source::Private(Arc::new(private))))
    }

    fn new(server: &'static Server, name: &CStr, default_screen: i32, source: Source) -> Self {
        Self {
            server,
            default_screen,
            name: name.to_owned(),
            source,
            is_closed: AtomicBool::new(false),
            expects_grabs: AtomicBool::new(false),
            in_use: RwLock::new(()),
            process: AtomicU32::new(std::process::id()),
            surfaces: Mutex::default(),
            reader: Mutex::default(),
        }
    }

    /// Makes requests. `None` if the display is closed, or is only inherited.
    pub(super) fn with<T>(&self, requests: impl FnOnce(&XCBConnection) -> Option<T>) -> Option<T> {
        if self.is_inherited() {
            return None;
        }
        let _uncancellable = Uncancellable::begin();
        let _in_use = self.in_use.read();
        context::while_hidden(|| match &self.source {
            _ if self.is_closed() => None,
            // XCB takes the socket from Xlib for a request, and waits for Xlib's lock in the middle of that. A thread that
            // held `XLockDisplay` and made a request of its own would then wait for this one.
            Source::Program { xcb, xlib, .. } => xlib.0.while_locked(|| requests(xcb)),
            Source::Private(private) => requests(private),
        })
    }

    /// The `xcb_connection_t` that [`Self::with`] uses. Asking for it waits for no lock.
    pub(super) fn raw(&self) -> Option<*mut c_void> {
        match &self.source {
            _ if self.is_closed() || self.is_inherited() => None,
            Source::Program { xcb, .. } => Some(xcb.get_raw_xcb_connection()),
            Source::Private(private) => Some(private.get_raw_xcb_connection()),
        }
    }

    /// The connection for a new window's pictures, which any thread may use at any time. With none, they travel on the
    /// one that [`Self::with`] gives.
    pub(super) fn for_pictures(&self) -> Option<Arc<Private>> {
        match &self.source {
            Source::Program { .. } if self.expects_grabs.load(Relaxed) => None,
            Source::Program { for_pictures, .. } => for_pictures.lock().outcome(),
            Source::Private(private) => Some(private.clone()),
        }
    }

    /// Notes that the program is a compositor or a window manager, which draws under grabs of its own all the time. Its
    /// pictures then travel on its own connection, where no grab can stall them.
    pub fn expect_grabs(&self) {
        self.expects_grabs.store(true, Relaxed);
    }

    /// Whether pictures are to travel on the program's connection, because it grabs the server often.
    pub(super) fn expects_grabs(&self) -> bool {
        self.is_programs() && self.expects_grabs.load(Relaxed)
    }

    /// Whether the program's own connection is there to fall back on.
    pub(super) fn is_programs(&self) -> bool {
        matches!(self.source, Source::Program { .. })
    }

    /// Whether the server is leaving new connections unanswered.
    pub(super) fn seems_grabbed(&self) -> bool {
        matches!(&self.source, Source::Program { for_pictures, .. } if for_pictures.lock().is_unanswered())
    }

    /// Notes that the program itself uses the display in this process. A daemon does, after its parent has gone.
    pub(super) fn adopt(&self) {
        if let Source::Program { xcb, for_pictures, .. } = &self.source
            && self.process.swap(std::process::id(), Relaxed) != std::process::id()
        {
            let attempt = Attempt::start(self.name.clone(), xcb);
            // The thread and the shared memory that the old ones may refer to are the parent's.
            std::mem::forget(std::mem::replace(&mut *for_pictures.lock(), attempt));
            *self.reader.lock() = Transfer::default();
        }
    }

    fn is_inherited(&self) -> bool {
        self.process.load(Relaxed) != std::process::id()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    /// Whether this process can use it, and the server has not hung up.
    pub fn is_alive(&self) -> bool {
        let has_hung_up = self.with(|xcb| {
            let mut socket = libc::pollfd { fd: xcb.as_raw_fd(), events: libc::POLLRDHUP, revents: 0 };
            // SAFETY: there is one entry, as is said.
            Some(unsafe { libc::poll(&mut socket, 1, 0) } > 0)
        });
        has_hung_up == Some(false)
    }

    /// A resource ID that nothing else on the server has.
    pub fn new_id(&self) -> Option<u32> {
        self.with(|xcb| xcb.generate_id().ok())
    }

    /// Has `surface` disconnected when the display closes.
    pub(super) fn attach(&self, surface: &Arc<Surface>) {
        let mut surfaces = self.surfaces.lock();
        surfaces.retain(|surface| surface.strong_count() > 0);
        surfaces.push(Arc::downgrade(surface));
    }

    /// Ends all use of the display. The server frees our resources with the connections that made them.
    pub(super) fn close(&self) {
        if self.is_inherited() {
            self.is_closed.store(true, Relaxed);
            return;
        }
        let surfaces = std::mem::take(&mut *self.surfaces.lock());
        for surface in surfaces.iter().filter_map(Weak::upgrade) {
            surface.disconnect();
        }
        self.is_closed.store(true, Relaxed);
        drop(self.in_use.try_write_for(CLOSING_TIME));
        // A server that ends or resets with its last client must not wait for a context that the program has kept.
        let private = match &self.source {
            Source::Program { for_pictures, .. } => {
                std::mem::replace(&mut *for_pictures.lock(), Attempt::Failed).outcome()
            }
            Source::Private(private) => Some(private.clone()),
        };
        if let Some(private) = private {
            private.hang_up();
        }
    }
}
