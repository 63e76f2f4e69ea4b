//! Connections of Afterglow's own.
//!
//! Frames are sent by threads of Afterglow's and of the GPU's driver, which cannot safely use the program's connection:
//!
//! - To send, a thread has Xlib flush its buffer first. That is a race if Xlib is not ready for threads. It is a
//!   deadlock if the program holds `XLockDisplay` while it waits for a frame.
//! - To wait for a reply, a thread reads the program's events from the socket. The program then sleeps on in `select`.
//!
//! A second connection has a fault of its own: the server ignores it during the program's `XGrabServer`. So it asks to
//! be served during grabs. If it cannot, is opened too late or stalls, frames go over the program's connection after all, and
//! the program waits for each one.

use std::ffi::{CStr, CString};
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::os::fd::AsRawFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use x11rb::errors::ReplyError;
use x11rb::protocol::xtest::ConnectionExt;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::xcb_ffi::{XCBConnection, load_libxcb};

use super::watchdog::Watchdog;
use crate::common::fork_handlers;

/// A server is taken to be grabbed if it leaves a new connection unanswered while it answers the program's this often.
/// Time alone would not tell a grab from a busy machine or a slow network.
const ROUNDS: u32 = 10;
/// The wait between two of those answers.
const ROUND: Duration = Duration::from_millis(30);

/// A connection that Afterglow has opened.
pub(super) struct Private {
    xcb: ManuallyDrop<XCBConnection>,
    pub default_screen: i32,
    /// Closing it in a child of `fork` would close it for the parent too.
    process: u32,
    has_hung_up: AtomicBool,
    /// Started at the first wait that is watched.
    watchdog: ManuallyDrop<OnceLock<Option<Watchdog>>>,
}

impl Private {
    /// It waits for as long as the server is grabbed.
    pub fn open(name: &CStr) -> Result<Self, Box<dyn std::error::Error>> {
        load_libxcb()?;
        let (xcb, screen) = XCBConnection::connect(Some(name))?;
        Ok(Self {
            xcb: ManuallyDrop::new(xcb),
            default_screen: screen as i32,
            process: std::process::id(),
            has_hung_up: AtomicBool::new(false),
            watchdog: ManuallyDrop::default(),
        })
    }

    /// Has the server go on serving it while another connection holds a grab. That takes the XTEST extension.
    pub fn ignore_grabs(&self) -> Result<(), ReplyError> {
        self.xcb.xtest_grab_control(true)?.check()
    }

    pub fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }

    /// Runs `wait`, which waits for the server. If that stalls, the connection is hung up, which ends the wait.
    pub fn watch<T>(self: &Arc<Self>, wait: impl FnOnce() -> T) -> T {
        let start = || {
            let private = Arc::downgrade(self);
            let give_up = move || {
                log::info!("the X server has stopped serving the second connection, so each swap waits for its frame");
                Weak::upgrade(&private).inspect(|private| private.hang_up());
            };
            Watchdog::start(give_up).ok()
        };
        match self.watchdog.get_or_init(start) {
            Some(watchdog) => watchdog.watch(wait),
            None => wait(),
        }
    }

    pub fn has_hung_up(&self) -> bool {
        self.has_hung_up.load(Ordering::Acquire)
    }

    /// Lets the server see it end now. Whoever still holds it finds that requests fail.
    pub fn hang_up(&self) {
        self.has_hung_up.store(true, Ordering::Release);
        if !self.is_inherited() {
            // SAFETY: the descriptor is the connection's own, and stays open.
            unsafe { libc::shutdown(self.xcb.as_raw_fd(), libc::SHUT_RDWR) };
        }
    }
}

impl Deref for Private {
    type Target = XCBConnection;

    fn deref(&self) -> &XCBConnection {
        &self.xcb
    }
}

impl Drop for Private {
    fn drop(&mut self) {
        if !self.is_inherited() {
            // SAFETY: neither is used again.
            unsafe {
                ManuallyDrop::drop(&mut self.watchdog);
                ManuallyDrop::drop(&mut self.xcb);
            }
        }
    }
}

/// The outcome so far of trying to open a connection that ignores grabs.
pub(super) enum Attempt {
    /// The server has not answered yet, most likely because the program has grabbed it.
    Unanswered(Receiver<Private>),
    Open(Arc<Private>),
    Failed,
}

impl Attempt {
    /// Connects on a thread of its own, since that has no time limit, and waits a little. `program` is the program's
    /// connection to the same server.
    pub fn start(name: CString, program: &XCBConnection) -> Self {
        let (sender, receiver) = mpsc::channel();
        let connect = move || {
            let opened = Private::open(&name).and_then(|private| Ok(private.ignore_grabs().map(|()| private)?));
            match opened {
                // If the display has closed meanwhile, this drops the connection.
                Ok(private) => drop(sender.send(private)),
                Err(error) => log::info!("each swap waits for its frame, for want of a second X connection: {error}"),
            }
        };
        fork_handlers::prepare_to_start_thread();
        let Ok(thread) = afterglow_process::thread::spawn("afterglow-x11", connect) else { return Self::Failed };
        let mut attempt = Self::Unanswered(receiver);
        for _ in 0..ROUNDS {
            attempt.wait(ROUND);
            if !attempt.is_unanswered() {
                // A panic of the thread's has been reported already.
                let _ = thread.join();
                break;
            }
            // If the program's connection has failed, its next call will tell it so.
            let _ = program.sync();
        }
        attempt
    }

    pub fn is_unanswered(&self) -> bool {
        matches!(self, Self::Unanswered(_))
    }

    /// The connection, if it is open by now.
    pub fn outcome(&mut self) -> Option<Arc<Private>> {
        self.wait(Duration::ZERO);
        match self {
            Self::Open(private) => Some(private.clone()),
            _ => None,
        }
    }

    fn wait(&mut self, time: Duration) {
        let Self::Unanswered(receiver) = self else { return };
        match receiver.recv_timeout(time) {
            Ok(private) => *self = Self::Open(Arc::new(private)),
            Err(RecvTimeoutError::Disconnected) => *self = Self::Failed,
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}
