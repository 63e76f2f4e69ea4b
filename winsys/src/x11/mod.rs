//! X11: the program's own connection, and a private one to the same server.
//!
//! Everything that lasts uses the private connection. It stays open after the program's `XCloseDisplay`, and its errors
//! and events never reach the program.

mod display;
pub mod font;
mod pixmap;
mod visual_group;
mod window;

use std::collections::BTreeMap;
use std::ffi::{CStr, CString};

use parking_lot::Mutex;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{Screen, Setup};
use x11rb::xcb_ffi::XCBConnection;

pub use display::Display;
pub use pixmap::Pixmap;
pub use visual_group::{VisualGroup, VisualKind};
pub use window::Window;

/// Turns a pixel of GL's into one of X's, or back.
fn swap_red_and_blue(pixel: [u8; 4], opaque: bool) -> [u8; 4] {
    // As one word, which the compiler can vectorise.
    let word = u32::from_le_bytes(pixel);
    (word & 0xff00_ff00 | (word & 0x00ff_00ff).rotate_left(16) | if opaque { 0xff00_0000 } else { 0 }).to_le_bytes()
}

/// A connection that is never closed, and its default screen.
fn connect(name: &CStr) -> Option<(&'static XCBConnection, usize)> {
    let complain = |error: &_| log::error!("cannot connect to the X server {}: {error}", name.to_string_lossy());
    let (connection, screen) = XCBConnection::connect(Some(name)).inspect_err(complain).ok()?;
    Some((Box::leak(Box::new(connection)), screen))
}

/// An X server, through the private connection.
pub struct Server {
    name: CString,
    /// The connection, and the process that opened it.
    opened: Mutex<(&'static XCBConnection, u32)>,
    setup: &'static Setup,
    default_screen: usize,
    windows: window::Watch,
}

impl Server {
    /// The server that `name` names, in the syntax of `DISPLAY`. Its connection lasts as long as the process.
    pub fn named(name: &str) -> Option<&'static Self> {
        static SERVERS: Mutex<BTreeMap<String, &Server>> = Mutex::new(BTreeMap::new());
        // ":0" and ":0.1" are one server.
        let screen = name.rfind('.').filter(|dot| !name[*dot..].contains(':'));
        let key = &name[..screen.unwrap_or(name.len())];
        let mut servers = SERVERS.lock();
        if !servers.contains_key(key) {
            let name = CString::new(name).ok()?;
            let (connection, default_screen) = connect(&name)?;
            let opened = Mutex::new((connection, std::process::id()));
            let setup = connection.setup();
            let server = Self { name, opened, setup, default_screen, windows: window::Watch::default() };
            servers.insert(key.to_owned(), Box::leak(Box::new(server)));
        }
        servers.get(key).copied()
    }

    /// A child of `fork` opens its own: a request on its parent's would put the parent's replies out of step.
    fn connection(&self) -> Option<&'static XCBConnection> {
        let (process, mut opened) = (std::process::id(), self.opened.lock());
        if opened.1 != process {
            *opened = (connect(&self.name)?.0, process);
        }
        Some(opened.0)
    }

    pub fn default_screen(&self) -> i32 {
        self.default_screen as i32
    }

    fn screen_of_root(&self, root: u32) -> Option<i32> {
        self.setup.roots.iter().position(|screen| screen.root == root)?.try_into().ok()
    }

    /// A resource ID that nothing else on the server has.
    pub fn new_id(&self) -> Option<u32> {
        self.connection()?.generate_id().ok()
    }

    fn screen(&self, screen: i32) -> Option<&Screen> {
        self.setup.roots.get(usize::try_from(screen).ok()?)
    }
}
