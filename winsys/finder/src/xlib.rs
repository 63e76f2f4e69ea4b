//! Stands between Xlib and XCB, and shows the driver what passes.
//!
//! Every request, reply and event of Xlib's goes through these few functions. That holds too for a game that has its own
//! copy of an extension's library, or that finds Xlib's functions with `dlsym`. The other half is the driver's `x11/filter/`.

use std::ffi::{c_int, c_uint, c_void};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use libc::iovec;

use crate::symbol::Library;

type Connection = *mut c_void;
/// A reply or an event, from `malloc`.
type Message = *mut c_void;
type Write = unsafe extern "C" fn(Connection, *mut iovec, c_int, u64) -> c_int;

/// Until this is set, there is no need to load the driver.
static USES_XLIB: AtomicBool = AtomicBool::new(false);

/// The driver's function, if Xlib is in use.
macro_rules! driver {
    ($name:ident: $type:ty) => {
        if USES_XLIB.load(Relaxed) { function!(Library::Driver, $name: $type) } else { None }
    };
}

/// Defines each function to run its body, in which `real` is XCB's function of the same name.
macro_rules! interpose {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? = |$real:ident| $body:expr;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($argument: $type),*) $(-> $result)? {
            // SAFETY: each symbol has the type that it is given, and the caller keeps the contract of XCB's function.
            unsafe {
                let real = function!(Library::Xcb, $name: unsafe extern "C" fn($($type),*) $(-> $result)?);
                let Some($real) = real else { return Default::default() };
                $body
            }
        }
    )*};
}

interpose! {
    xcb_take_socket(connection: Connection, on_return: *mut c_void, data: *mut c_void, flags: c_int, sent: *mut u64) -> c_int
    = |real| {
        USES_XLIB.store(true, Relaxed);
        if let Some(meet) = driver!(__afterglow_xlib_meet: unsafe extern "C" fn(Connection)) {
            meet(connection);
        }
        let is_taken = real(connection, on_return, data, flags, sent);
        if is_taken != 0 && let Some(note) = driver!(__afterglow_xlib_begin: unsafe extern "C" fn(Connection, u64)) {
            note(connection, *sent);
        }
        is_taken
    };
    xcb_writev(connection: Connection, parts: *mut iovec, count: c_int, requests: u64) -> c_int = |real| {
        match driver!(__afterglow_xlib_write: unsafe extern "C" fn(Connection, *mut iovec, c_int, u64, Write) -> c_int) {
            Some(write) => write(connection, parts, count, requests, real),
            None => real(connection, parts, count, requests),
        }
    };
    xcb_disconnect(connection: Connection) = |real| {
        if let Some(note) = driver!(__afterglow_xlib_end: unsafe extern "C" fn(Connection)) {
            note(connection);
        }
        real(connection)
    };

    xcb_wait_for_reply(connection: Connection, request: c_uint, error: *mut Message) -> Message
    = |real| filter_reply(connection, request, real(connection, request, error));
    xcb_wait_for_reply64(connection: Connection, request: u64, error: *mut Message) -> Message
    = |real| filter_reply(connection, request as u32, real(connection, request, error));
    xcb_poll_for_reply(connection: Connection, request: c_uint, reply: *mut Message, error: *mut Message) -> c_int
    = |real| filter_polled(connection, request, real(connection, request, reply, error), reply);
    xcb_poll_for_reply64(connection: Connection, request: u64, reply: *mut Message, error: *mut Message) -> c_int
    = |real| filter_polled(connection, request as u32, real(connection, request, reply, error), reply);

    xcb_wait_for_event(connection: Connection) -> Message = |real| filter_event(connection, real(connection));
    xcb_poll_for_event(connection: Connection) -> Message = |real| filter_event(connection, real(connection));
    xcb_poll_for_queued_event(connection: Connection) -> Message = |real| filter_event(connection, real(connection));
}

/// # Safety
/// `reply` is null, or XCB's reply to the request whose number ends with the bits of `request`.
unsafe fn filter_reply(connection: Connection, request: u32, reply: Message) -> Message {
    // SAFETY: that is the type and the contract of the driver's function.
    unsafe {
        let filter = driver!(__afterglow_xlib_reply: unsafe extern "C" fn(Connection, u32, Message) -> Message);
        filter.map_or(reply, |filter| filter(connection, request, reply))
    }
}

/// # Safety
/// If the request `is_done`, `reply` points to what [`filter_reply`] takes.
unsafe fn filter_polled(connection: Connection, request: u32, is_done: c_int, reply: *mut Message) -> c_int {
    if is_done != 0 {
        // SAFETY: by this function's contract.
        unsafe { ptr::write(reply, filter_reply(connection, request, *reply)) };
    }
    is_done
}

/// # Safety
/// `event` is null, or an event of XCB's.
unsafe fn filter_event(connection: Connection, event: Message) -> Message {
    // SAFETY: that is the type and the contract of the driver's function.
    unsafe {
        if !event.is_null()
            && let Some(filter) = driver!(__afterglow_xlib_event: unsafe extern "C" fn(Connection, Message))
        {
            filter(connection, event);
        }
    }
    event
}
