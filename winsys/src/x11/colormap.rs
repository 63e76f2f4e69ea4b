//! The gamma ramp in a `DirectColor` window's colormap, which is how SDL sets one.
//!
//! An X server with a display of its own applies the colormap. Xwayland only keeps it.

use afterglow_present::GammaRamp;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{Colormap, ConnectionExt, Rgb, VisualClass, Visualid, Visualtype, Window};
use x11rb::xcb_ffi::XCBConnection;

use super::server::is_xwayland;

/// Reads the colormap of a window, if the server leaves that to Afterglow.
pub(super) struct ColormapReader {
    /// The pixel for each level of grey.
    greys: Vec<u32>,
    /// The last colormap that was seen to hold a ramp.
    filled: Option<Colormap>,
}

impl ColormapReader {
    /// `None` unless a window of `visual` has a colormap that the server does not apply.
    pub fn new(xcb: &XCBConnection, visual: Visualid) -> Option<Self> {
        let depths = xcb.setup().roots.iter().flat_map(|screen| &screen.allowed_depths);
        let visual = depths.flat_map(|depth| &depth.visuals).find(|it| it.visual_id == visual)?;
        let is_needed = visual.class == VisualClass::DIRECT_COLOR && is_xwayland(xcb);
        is_needed.then(|| Self { greys: (0..=u8::MAX).map(|level| grey(visual, level)).collect(), filled: None })
    }

    pub fn read(&mut self, xcb: &XCBConnection, window: Window) -> Option<GammaRamp> {
        let colormap = xcb.get_window_attributes(window).ok()?.reply().ok()?.colormap;
        let colors = xcb.query_colors(colormap, &self.greys).ok()?.reply().ok()?.colors;
        let channel = |of: fn(&Rgb) -> u16| Vec::from_iter(colors.iter().map(of));
        let [red, green, blue] =
            [channel(|color| color.red), channel(|color| color.green), channel(|color| color.blue)];
        // A program that takes a `DirectColor` visual by chance never fills its colormap, and is not to turn black.
        let rises = |entries: &[u16]| entries.is_sorted() && entries.first() < entries.last();
        if [&red, &green, &blue].into_iter().any(|entries| rises(entries)) {
            self.filled = Some(colormap);
        }
        GammaRamp::resampled([&red, &green, &blue]).filter(|_| self.filled == Some(colormap))
    }
}

fn grey(visual: &Visualtype, level: u8) -> u32 {
    let field = |mask: u32| {
        let shift = mask.trailing_zeros() % u32::BITS;
        ((mask >> shift) * u32::from(level) / u32::from(u8::MAX)) << shift
    };
    field(visual.red_mask) | field(visual.green_mask) | field(visual.blue_mask)
}
