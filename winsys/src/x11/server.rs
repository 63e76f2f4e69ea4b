//! What a server says of itself when a connection opens.

use std::ffi::{CStr, CString};

use parking_lot::Mutex;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::randr::{self, ConnectionExt};
use x11rb::protocol::xproto::{Screen, Setup};
use x11rb::xcb_ffi::XCBConnection;

/// An X server's screens and visuals. A server that is restarted with the same ones is the same `Server`, so a config
/// stays good from one connection to the next.
pub struct Server {
    /// Its name in the syntax of `DISPLAY`, without a screen.
    name: CString,
    setup: Setup,
}

impl Server {
    pub(super) fn find(name: &CStr, setup: &Setup) -> &'static Self {
        static SERVERS: Mutex<Vec<&Server>> = Mutex::new(Vec::new());
        let name = without_screen(name);
        let mut servers = SERVERS.lock();
        if let Some(known) = servers.iter().find(|server| server.name == name && server.has_screens(&setup.roots)) {
            return known;
        }
        let server = Box::leak(Box::new(Self { name, setup: setup.clone() }));
        servers.push(server);
        server
    }

    /// Sizes are left out, because they change with the video mode.
    fn has_screens(&self, screens: &[Screen]) -> bool {
        let visuals = |screen: &Screen| {
            let depths = screen.allowed_depths.iter();
            let all = depths.flat_map(|depth| depth.visuals.iter().map(move |visual| (depth.depth, visual)));
            Vec::from_iter(all.map(|(depth, visual)| (depth, visual.visual_id, visual.class, visual.red_mask)))
        };
        let is_alike =
            |(a, b): (&Screen, &Screen)| a.root == b.root && a.root_visual == b.root_visual && visuals(a) == visuals(b);
        self.setup.roots.len() == screens.len() && self.setup.roots.iter().zip(screens).all(is_alike)
    }

    pub(super) fn screen_of_root(&self, root: u32) -> Option<i32> {
        self.setup.roots.iter().position(|screen| screen.root == root)?.try_into().ok()
    }

    pub(super) fn screen(&self, screen: i32) -> Option<&Screen> {
        self.setup.roots.get(usize::try_from(screen).ok()?)
    }
}

/// ":0" and ":0.1" are one server.
fn without_screen(name: &CStr) -> CString {
    let bytes = name.to_bytes();
    let dot = bytes.iter().rposition(|byte| *byte == b'.').filter(|dot| !bytes[*dot..].contains(&b':'));
    CString::new(&bytes[..dot.unwrap_or(bytes.len())]).unwrap_or_default()
}

/// Since version 23.1 it has an extension of its name. Before, it gave the name to its outputs.
pub(super) fn is_xwayland(xcb: &XCBConnection) -> bool {
    const NAME: &str = "XWAYLAND";
    let has = |extension| xcb.extension_information(extension).is_ok_and(|found| found.is_some());
    let first_output = || {
        let resources = xcb.randr_get_screen_resources_current(xcb.setup().roots.first()?.root).ok()?.reply().ok()?;
        xcb.randr_get_output_info(*resources.outputs.first()?, resources.config_timestamp).ok()?.reply().ok()
    };
    has(NAME)
        || (has(randr::X11_EXTENSION_NAME) && first_output().is_some_and(|it| it.name.starts_with(NAME.as_bytes())))
}
