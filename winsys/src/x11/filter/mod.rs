//! A filter between Xlib and the X server, by which a game sees the display mode, gamma ramp and window that it asked for.
//!
//! The library that `afterglow run` preloads calls the functions in this file. Afterglow's own requests do not pass here.
//!
//! | Module | Job |
//! |---|---|
//! | `stream` | Cuts a connection's bytes into requests, and matches replies with them |
//! | `randr`, `vidmode` | The two extensions for modes and ramps |
//! | `windows` | The sizes of enlarged windows, and the pointer's place in them |
//! | `keys` | Notices the player's shortcuts |

pub mod keys;
mod randr;
mod stream;
mod vidmode;
pub mod windows;

use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::slice;
use std::time::Duration;

use libc::iovec;
use parking_lot::Mutex;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::GE_GENERIC_EVENT;
use x11rb::xcb_ffi::XCBConnection;

use super::server::is_xwayland;
use crate::common::{process, system_driver};
use stream::{Root, Stream};

/// The bytes of an event, and the fewest of a reply.
const MESSAGE_BYTES: usize = 32;
/// XCB keeps a number of its own after an event's first 32 bytes, and the rest of a long event after that.
const EVENT_GAP: usize = 4;

/// A signal handler may have interrupted the holder of the lock, or a child of `fork` may have inherited it.
const PATIENCE: Duration = Duration::from_secs(1);

/// By the address of XCB's connection.
static STREAMS: Mutex<BTreeMap<usize, Stream>> = Mutex::new(BTreeMap::new());

type Write = unsafe extern "C" fn(*mut c_void, *mut iovec, c_int, u64) -> c_int;

fn with_stream<T>(connection: *mut c_void, action: impl FnOnce(&mut Stream) -> Option<T>) -> Option<T> {
    process::guard(|| action(STREAMS.try_lock_for(PATIENCE)?.get_mut(&connection.addr())?))?
}

/// Whether the program's requests and events pass through the filter. Otherwise no window may be enlarged.
pub fn is_active() -> bool {
    STREAMS.try_lock_for(PATIENCE).is_some_and(|streams| !streams.is_empty())
}

/// Xlib is about to take the socket of an open `connection`. The first time, XCB can still make requests of its own.
#[unsafe(no_mangle)]
unsafe extern "C" fn __afterglow_xlib_meet(connection: *mut c_void) {
    if with_stream(connection, |_| Some(())).is_some() {
        return;
    }
    process::start_log();
    process::guard(|| {
        // SAFETY: the connection is open, and is not closed with this.
        let open = || unsafe { XCBConnection::from_raw_xcb_connection(connection, false) }.ok();
        let xcb = (!system_driver::is_chosen()).then(open)??;
        let screen = xcb.setup().roots.first()?;
        let size = [screen.width_in_pixels, screen.height_in_pixels].map(u32::from);
        let root = Root { id: screen.root, size, has_real_modes: !is_xwayland(&xcb) };
        STREAMS.try_lock_for(PATIENCE)?.insert(connection.addr(), Stream::new(root))
    });
}

/// Xlib has taken the socket. The connection's last request had the number `sent`.
#[unsafe(no_mangle)]
extern "C" fn __afterglow_xlib_begin(connection: *mut c_void, sent: u64) {
    with_stream(connection, |stream| {
        stream.sent = sent as u32;
        Some(())
    });
}

#[unsafe(no_mangle)]
extern "C" fn __afterglow_xlib_end(connection: *mut c_void) {
    process::guard(|| STREAMS.try_lock_for(PATIENCE)?.remove(&connection.addr()));
}

/// Takes the arguments of `xcb_writev`, and gives `write` as many requests in place of those.
#[unsafe(no_mangle)]
unsafe extern "C" fn __afterglow_xlib_write(
    connection: *mut c_void,
    parts: *mut iovec,
    count: c_int,
    requests: u64,
    write: Write,
) -> c_int {
    // SAFETY: there are `count` parts, and each that is not empty points to its bytes.
    let given = unsafe {
        let parts = slice::from_raw_parts(parts, count as usize).iter().filter(|part| part.iov_len > 0);
        parts.map(|part| slice::from_raw_parts(part.iov_base.cast::<u8>(), part.iov_len))
    };
    let Some(mut bytes) = with_stream(connection, |stream| Some(stream.filter_requests(given))) else {
        // SAFETY: the arguments are as they came.
        return unsafe { write(connection, parts, count, requests) };
    };
    let mut part = iovec { iov_base: bytes.as_mut_ptr().cast(), iov_len: bytes.len() };
    // XCB takes a write of no bytes for a broken connection.
    let count = (!bytes.is_empty()).into();
    // SAFETY: the part describes `bytes`.
    unsafe { write(connection, &mut part, count, requests) }
}

/// Takes XCB's reply to a request, or null if that failed, and returns the one that Xlib is to see and to free.
#[unsafe(no_mangle)]
unsafe extern "C" fn __afterglow_xlib_reply(connection: *mut c_void, request: u32, reply: *mut u8) -> *mut u8 {
    let edited = with_stream(connection, |stream| {
        // SAFETY: a reply is as long as it says.
        let bytes =
            (!reply.is_null()).then(|| unsafe { slice::from_raw_parts(reply, MESSAGE_BYTES + extra_bytes(reply)) });
        stream.filter_reply(request, bytes)
    });
    let Some(edited) = edited else { return reply };
    // SAFETY: the reply is from `malloc`, and stays valid if it cannot grow.
    unsafe {
        let resized = libc::realloc(reply.cast(), edited.len()).cast::<u8>();
        if resized.is_null() {
            return reply;
        }
        resized.copy_from(edited.as_ptr(), edited.len());
        resized
    }
}

/// Changes an event of XCB's in place.
#[unsafe(no_mangle)]
unsafe extern "C" fn __afterglow_xlib_event(connection: *mut c_void, event: *mut u8) {
    // SAFETY: every event has the first bytes and the gap, and a generic one says how many more follow.
    let (start, rest) = unsafe {
        let extra = if *event & 0x7f == GE_GENERIC_EVENT { extra_bytes(event) } else { 0 };
        let rest = slice::from_raw_parts_mut(event.add(MESSAGE_BYTES + EVENT_GAP), extra);
        (slice::from_raw_parts_mut(event, MESSAGE_BYTES), rest)
    };
    let edited = with_stream(connection, |stream| stream.filter_event(&[&*start, &*rest].concat()));
    start.iter_mut().chain(rest).zip(edited.unwrap_or_default()).for_each(|(byte, new)| *byte = new);
}

/// # Safety
/// `message` is a reply or a generic event.
unsafe fn extra_bytes(message: *const u8) -> usize {
    // SAFETY: the second word of either is the number of words after its first 32 bytes.
    4 * unsafe { message.cast::<u32>().add(1).read_unaligned() } as usize
}
