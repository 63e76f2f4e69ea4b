//! Makes a game's window larger than the game knows: to cover the monitor, or by the `window-scale` setting.

use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::xproto::*;
use x11rb::xcb_ffi::XCBConnection;

use super::filter::{self, windows};
use crate::common::desktop::{self, EmulatedMode};

/// How long a window manager is given before it is asked again.
const TIME_TO_GROW: Duration = Duration::from_millis(500);

/// What has been done to one window.
#[derive(Default)]
pub(super) struct Enlarger {
    /// The mode for which it was last asked to cover the monitor, and when.
    covering: Option<(EmulatedMode, Instant)>,
    has_tried_scaling: bool,
}

/// What a window needs next.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Cover(EmulatedMode),
    /// The game has gone back to the desktop's mode, and has kept its window.
    Uncover(EmulatedMode),
    Scale,
}

impl Enlarger {
    /// The step that is due for a window whose real size is `size`. It counts as taken.
    pub fn next_step(&mut self, size: [u32; 2]) -> Option<Step> {
        match desktop::emulated_mode() {
            Some(mode) if self.needs_covering(size, mode) => {
                self.covering = Some((mode, Instant::now()));
                Some(Step::Cover(mode))
            }
            Some(_) => None,
            None if let Some((mode, _)) = self.covering.take() => {
                (size == mode.monitor.size()).then_some(Step::Uncover(mode))
            }
            None => {
                let is_first = !std::mem::replace(&mut self.has_tried_scaling, true);
                (is_first && afterglow_settings::get().window_scale > 1 && filter::is_active()).then_some(Step::Scale)
            }
        }
    }

    fn needs_covering(&self, size: [u32; 2], mode: EmulatedMode) -> bool {
        match self.covering.filter(|(covered, _)| *covered == mode) {
            Some((_, asked_at)) => size == mode.size && asked_at.elapsed() > TIME_TO_GROW,
            // The filter may have enlarged it already, but has not moved it or told the window manager.
            None => size == mode.size || size == mode.monitor.size(),
        }
    }
}

impl Step {
    /// Carries it out for `window`, whose size is `size`.
    pub fn take(self, xcb: &XCBConnection, window: Window, size: [u32; 2]) -> Result<(), ReplyError> {
        let family = Family::of(xcb, window)?;
        match self {
            Self::Cover(mode) => {
                // A window manager keeps a window that says it cannot be resized from going full screen.
                xcb.delete_property(family.top_level(), AtomEnum::WM_NORMAL_HINTS.into())?.check()?;
                family.move_to(mode.origin())?;
                family.resize(mode.monitor.size())?;
                family.set_fullscreen(true)
            }
            Self::Uncover(mode) => {
                family.set_fullscreen(false)?;
                family.resize(mode.size)
            }
            Self::Scale => family.scale(size),
        }
    }
}

/// A window and the program's windows around it. SDL 1.2 draws in a child of a child.
struct Family<'a> {
    xcb: &'a XCBConnection,
    root: Window,
    /// The innermost is first.
    windows: Vec<Window>,
}

impl<'a> Family<'a> {
    fn of(xcb: &'a XCBConnection, window: Window) -> Result<Self, ReplyError> {
        let client = |id: Window| id & !xcb.setup().resource_id_mask;
        let has = |window, property: Atom| {
            let reply = xcb.get_property(false, window, property, AtomEnum::ANY, 0, 0)?.reply()?;
            Ok::<_, ReplyError>(reply.type_ != x11rb::NONE)
        };
        let is_managed = xcb.intern_atom(false, b"WM_STATE")?.reply()?.atom;
        let mut windows = vec![window];
        loop {
            let outermost = windows[windows.len() - 1];
            let tree = xcb.query_tree(outermost)?.reply()?;
            // Another connection's window is a window manager's frame, unless it has a class and its child is not a
            // managed window. Wine makes a top-level window and the view in it on two connections.
            let is_programs = tree.parent != x11rb::NONE
                && (client(tree.parent) == client(outermost)
                    || has(tree.parent, AtomEnum::WM_CLASS.into())? && !has(outermost, is_managed)?);
            if !is_programs {
                return Ok(Self { xcb, root: tree.root, windows });
            }
            windows.push(tree.parent);
        }
    }

    fn top_level(&self) -> Window {
        self.windows[self.windows.len() - 1]
    }

    fn size_of(&self, window: Window) -> Result<[u32; 2], ReplyError> {
        let geometry = self.xcb.get_geometry(window)?.reply()?;
        Ok([geometry.width, geometry.height].map(u32::from))
    }

    fn move_to(&self, corner: [i32; 2]) -> Result<(), ReplyError> {
        for &window in &self.windows {
            let [x, y] = if window == self.top_level() { corner } else { [0; 2] };
            self.xcb.configure_window(window, &ConfigureWindowAux::new().x(x).y(y).border_width(0))?.check()?;
        }
        Ok(())
    }

    fn resize(&self, [width, height]: [u32; 2]) -> Result<(), ReplyError> {
        let size = ConfigureWindowAux::new().width(width).height(height);
        self.windows.iter().try_for_each(|&window| self.xcb.configure_window(window, &size)?.check())
    }

    /// Asks the window manager, if there is one and the window is its to manage.
    fn set_fullscreen(&self, is_on: bool) -> Result<(), ReplyError> {
        const FROM_APPLICATION: u32 = 1;
        let atom = |name: &[u8]| Ok::<_, ReplyError>(self.xcb.intern_atom(false, name)?.reply()?.atom);
        let data = [is_on.into(), atom(b"_NET_WM_STATE_FULLSCREEN")?, 0, FROM_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, self.top_level(), atom(b"_NET_WM_STATE")?, data);
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.xcb.send_event(false, self.root, to_manager, message)?.check()
    }

    fn scale(&self, size: [u32; 2]) -> Result<(), ReplyError> {
        let factor = desktop::window_scale(size, self.size_of(self.root)?);
        // A view among a toolkit's widgets has to stay where it is.
        if factor == 1 || self.size_of(self.top_level())? != size {
            return Ok(());
        }
        self.windows.iter().for_each(|&window| windows::note_scaled(window, size, factor));
        if let Some(hints) = WmSizeHints::get_normal_hints(self.xcb, self.top_level())?.reply()? {
            windows::scaled_hints(hints, factor).set_normal_hints(self.xcb, self.top_level())?.check()?;
        }
        self.resize(size.map(|side| side * factor))
    }
}
