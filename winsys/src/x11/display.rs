//! The program's Xlib connection, used only while one of its calls is in progress.

use std::ffi::{CStr, c_int, c_void};
use std::ptr;
use std::sync::LazyLock;

use x11_dl::xlib::{self, XErrorEvent, XVisualInfo, Xlib};

use super::Server;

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

    pub fn server(self) -> Option<&'static Server> {
        // SAFETY: the display is open, and owns the terminated string.
        Server::named(unsafe { CStr::from_ptr((XLIB.XDisplayString)(self.0)) }.to_str().ok()?)
    }

    pub fn default_screen(self) -> i32 {
        // SAFETY: the display is open.
        unsafe { (XLIB.XDefaultScreen)(self.0) }
    }

    pub fn has_screen(self, screen: i32) -> bool {
        // SAFETY: the display is open.
        (0..unsafe { (XLIB.XScreenCount)(self.0) }).contains(&screen)
    }

    /// Sends the program's queued requests.
    pub fn flush(self) {
        // SAFETY: the display is open.
        unsafe { (XLIB.XFlush)(self.0) };
    }

    /// Waits until the server has run the program's requests, so that the private connection sees their effects.
    pub fn sync(self) {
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
