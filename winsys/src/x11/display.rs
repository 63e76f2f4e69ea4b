//! The program's Xlib displays.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_int, c_void};
use std::ptr;
use std::sync::{Arc, LazyLock};

use afterglow_present::x11::connection_of_xlib;
use parking_lot::Mutex;
use x11_dl::xlib::{self, XErrorEvent, XExtCodes, XVisualInfo, Xlib};

use super::{Connection, Server};
use crate::common::process;

/// The displays that are open and have been used, by address.
static CONNECTIONS: Mutex<BTreeMap<usize, Arc<Connection>>> = Mutex::new(BTreeMap::new());

/// A program that has a `Display` has loaded Xlib already.
static XLIB: LazyLock<Xlib> = LazyLock::new(|| Xlib::open().expect("the program has loaded libX11"));

type Handler = unsafe extern "C" fn(*mut xlib::Display, *mut XErrorEvent) -> c_int;
type UnwindingHandler = unsafe extern "C-unwind" fn(*mut xlib::Display, *mut XErrorEvent) -> c_int;

/// An open Xlib `Display *`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Display(*mut xlib::Display);

impl Display {
    /// # Safety
    /// `display` must be an Xlib display that stays open while this is used.
    pub unsafe fn new(display: *mut c_void) -> Self {
        Self(display.cast())
    }

    /// The display at an address that was given earlier. `None` if it has been closed since.
    pub fn if_open(display: *mut c_void) -> Option<Self> {
        CONNECTIONS.lock().contains_key(&display.addr()).then_some(Self(display.cast()))
    }

    pub fn server(self) -> Option<&'static Server> {
        Some(self.connection()?.server)
    }

    /// What Afterglow keeps of the display. It is made at the first use, and closed by `XCloseDisplay`.
    pub fn connection(self) -> Option<Arc<Connection>> {
        if let Some(known) = CONNECTIONS.lock().get(&self.0.addr()) {
            return Some(known.clone());
        }
        // The table is not locked meanwhile: a thread that holds `XLockDisplay` may be waiting for it.
        let connection = Arc::new(self.connect()?);
        let connection = CONNECTIONS.lock().entry(self.0.addr()).or_insert(connection).clone();
        if connection.seems_grabbed() {
            connection.expect_grabs();
            open_device_under_grab();
        }
        Some(connection)
    }

    fn connect(self) -> Option<Connection> {
        // SAFETY: the display is open, and owns the terminated name and the codes. `close_display` closes the
        // connection while the display still works, and it lasts because this library is never unloaded.
        unsafe {
            // Xlib finds the names of an extension's errors and requests only if it has been told of the extension.
            let glx = (XLIB.XInitExtension)(self.0, c"GLX".as_ptr());
            let codes = if glx.is_null() { (XLIB.XAddExtension)(self.0) } else { glx };
            (XLIB.XESetCloseDisplay)(self.0, codes.as_ref()?.extension, Some(close_display));
            let name = CStr::from_ptr((XLIB.XDisplayString)(self.0));
            match connection_of_xlib(self.0.cast()) {
                Ok(xcb) => Some(Connection::of_program(self, xcb, name, self.default_screen())),
                Err(error) => {
                    log::info!("{error}, so Afterglow does not use the program's X connection");
                    Connection::open(name)
                }
            }
        }
    }

    pub fn default_screen(self) -> i32 {
        // SAFETY: the display is open.
        unsafe { (XLIB.XDefaultScreen)(self.0) }
    }

    pub fn has_screen(self, screen: i32) -> bool {
        // SAFETY: the display is open.
        (0..unsafe { (XLIB.XScreenCount)(self.0) }).contains(&screen)
    }

    /// Runs `action` under `XLockDisplay`, which the thread may hold already.
    pub(super) fn while_locked<T>(self, action: impl FnOnce() -> T) -> T {
        // SAFETY: the display is open.
        unsafe { (XLIB.XLockDisplay)(self.0) };
        // SAFETY: the display is still open, and this thread has locked it.
        scopeguard::defer!(unsafe { (XLIB.XUnlockDisplay)(self.0) });
        action()
    }

    /// Sends the program's queued requests.
    ///
    /// Signals wait meanwhile. Xlib holds the display's lock, which glvnd takes at `exit`, so a handler that ended the
    /// program from here would hang.
    pub fn flush(self) {
        // SAFETY: the display is open.
        afterglow_process::thread::without_signals(|| unsafe { (XLIB.XFlush)(self.0) });
    }

    /// Waits until the server has run the program's requests, so that other connections see their effects.
    pub fn sync(self) {
        if let Some(connection) = self.connection() {
            connection.adopt();
        }
        // SAFETY: the display is open.
        unsafe { (XLIB.XSync)(self.0, xlib::False) };
    }

    /// Describes a visual, in memory that the program frees with `XFree`.
    pub fn visual_info(self, screen: i32, visual: u32) -> *mut XVisualInfo {
        // SAFETY: the display is open, and zeros are a valid `XVisualInfo`, of which Xlib reads the masked fields.
        unsafe {
            let mut wanted = XVisualInfo { screen, visualid: visual.into(), ..std::mem::zeroed() };
            (XLIB.XGetVisualInfo)(self.0, xlib::VisualScreenMask | xlib::VisualIDMask, &mut wanted, &mut 0)
        }
    }

    /// An extension's major opcode and first error code.
    pub fn extension(self, name: &CStr) -> (u8, u8) {
        let [mut opcode, mut first_event, mut first_error]: [c_int; 3] = [0; 3];
        // SAFETY: the display is open, and the outputs are live.
        unsafe { (XLIB.XQueryExtension)(self.0, name.as_ptr(), &mut opcode, &mut first_event, &mut first_error) };
        (opcode as u8, first_error as u8)
    }

    /// Calls the program's error handler as if the server had refused a request. Xlib's default handler exits.
    pub fn raise(self, error_code: u8, request_code: u8, minor_code: u8, resourceid: xlib::XID) {
        // SAFETY: the display is open, and the handler gets what Xlib would give it. Replacing the handler is Xlib's
        // only public way to learn it, so it is put back at once.
        unsafe {
            let handler = (XLIB.XSetErrorHandler)(None);
            (XLIB.XSetErrorHandler)(handler);
            let display = self.0;
            let serial = (XLIB.XLastKnownRequestProcessed)(self.0);
            let mut event = XErrorEvent { type_: 0, display, resourceid, serial, error_code, request_code, minor_code };
            if let Some(handler) = handler {
                // A C++ program's handler may throw, which the bindings' type does not allow for.
                let handler = std::mem::transmute::<Handler, UnwindingHandler>(handler);
                handler(display, ptr::from_mut(&mut event));
            }
        }
    }
}

/// Called by `XCloseDisplay`.
extern "C" fn close_display(display: *mut xlib::Display, _: *mut XExtCodes) -> c_int {
    process::guard(|| {
        let connection = CONNECTIONS.lock().remove(&display.addr());
        connection.inspect(|connection| connection.close());
    });
    0
}

/// Opens the device while the program holds a grab.
///
/// Vulkan's drivers and layers connect to the server that `DISPLAY` names, to learn which GPU it uses. They would wait
/// for ever, so they are given no name.
fn open_device_under_grab() {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _alone = ONE_AT_A_TIME.lock();
    let Some(name) = std::env::var_os("DISPLAY") else { return };
    // SAFETY: for a variable that exists, the C library only replaces one pointer in the environment, and frees neither
    // that nor the old string. So another thread that reads the environment finds one value or the other.
    unsafe { std::env::set_var("DISPLAY", "") };
    let _ = process::device_to_draw_with();
    // SAFETY: as above.
    unsafe { std::env::set_var("DISPLAY", name) };
}
