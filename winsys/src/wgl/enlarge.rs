//! Makes a game's window larger than the game knows: to cover the monitor, or by the `window-scale` setting.
//!
//! Such a window gets a procedure in front of the game's, which changes the sizes and places in its messages.

use std::ptr;

use afterglow_present::Placement;
use afterglow_renderer::Rect;
use parking_lot::Mutex;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    ClientToScreen, GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use crate::common::desktop::{self, EmulatedMode};

/// No call to Windows that may send a message is made while this is locked.
static WINDOWS: Mutex<Vec<Enlarged>> = Mutex::new(Vec::new());

#[derive(Clone, Copy)]
struct Enlarged {
    window: usize,
    /// The procedure that it had.
    procedure: usize,
    /// What the `window-scale` setting has multiplied its size by.
    factor: u32,
    /// Set while Afterglow has it cover a monitor.
    covering: Option<EmulatedMode>,
}

fn find(window: HWND) -> Option<Enlarged> {
    WINDOWS.lock().iter().find(|known| known.window == window as usize).copied()
}

fn update(window: HWND, change: impl FnOnce(&mut Enlarged)) {
    WINDOWS.lock().iter_mut().find(|known| known.window == window as usize).map(change);
}

pub fn rect_of(edges: RECT) -> Rect {
    Rect::new(edges.left, edges.top, edges.right.abs_diff(edges.left), edges.bottom.abs_diff(edges.top))
}

pub fn edges_of(Rect { x, y, width, height }: Rect) -> RECT {
    RECT { left: x, top: y, right: x + width.cast_signed(), bottom: y + height.cast_signed() }
}

/// Where a window's client area is on the desktop.
fn client_area(window: HWND) -> Rect {
    let mut client = RECT::default();
    let mut corner = POINT::default();
    // SAFETY: Windows checks its handles.
    unsafe {
        GetClientRect(window, &mut client);
        ClientToScreen(window, &mut corner);
    }
    Rect { x: corner.x, y: corner.y, ..rect_of(client) }
}

/// The same with its frame.
fn outer_area(window: HWND) -> Rect {
    let mut outer = RECT::default();
    // SAFETY: Windows checks its handles.
    unsafe { GetWindowRect(window, &mut outer) };
    rect_of(outer)
}

/// Where the picture lies in a window whose client area has `size`, if that is not the size that the game knows.
pub fn placement(window: HWND, size: [u32; 2]) -> Option<Placement> {
    let factor = find(window).filter(|_| !size.contains(&0))?.factor;
    match desktop::emulated_mode() {
        Some(mode) if mode.monitor.size() == size => Some(mode.placement()),
        Some(mode) if mode.size == size => None,
        _ => (factor > 1).then(|| Placement::in_window(size, factor)),
    }
}

/// How places on the desktop differ from the game's, around one enlarged client area.
#[derive(Clone, Copy)]
pub struct View {
    placement: Placement,
    client: Rect,
}

impl View {
    pub fn of(window: HWND) -> Option<Self> {
        let client = find(window).map(|_| client_area(window))?;
        Some(Self { placement: placement(window, client.size())?, client })
    }

    pub fn of_mode(mode: EmulatedMode) -> Self {
        Self { placement: mode.placement(), client: mode.monitor }
    }

    /// That of the newest enlarged window. Games have only one.
    pub fn of_pointer() -> Option<Self> {
        let windows = WINDOWS.lock().clone();
        windows.iter().rev().find_map(|known| Self::of(known.window as HWND))
    }

    /// How much wider and taller it is than the game knows.
    pub fn growth(&self) -> [i32; 2] {
        [0, 1].map(|axis| self.client.size()[axis].cast_signed() - self.placement.game_size[axis].cast_signed())
    }

    pub fn to_game(self, point: [i32; 2]) -> [i32; 2] {
        self.convert(point, Placement::to_game)
    }

    pub fn to_desktop(self, point: [i32; 2]) -> [i32; 2] {
        self.convert(point, Placement::to_window)
    }

    fn convert(self, [x, y]: [i32; 2], convert: fn(&Placement, [i32; 2]) -> [i32; 2]) -> [i32; 2] {
        let [x, y] = convert(&self.placement, [x.saturating_sub(self.client.x), y.saturating_sub(self.client.y)]);
        [x.saturating_add(self.client.x), y.saturating_add(self.client.y)]
    }
}

/// The size, with its frame, that `window` has to have for the game to find it to be `size`.
pub fn real_outer_size(window: HWND, size: [i32; 2]) -> [i32; 2] {
    let Some(known) = find(window) else { return size };
    if let Some(mode) = desktop::emulated_mode().filter(|mode| mode.size.map(u32::cast_signed) == size) {
        return mode.monitor.size().map(u32::cast_signed);
    }
    let [outer, client] = [outer_area(window), client_area(window)].map(Rect::size);
    [0, 1].map(|axis| {
        let frame = outer[axis].cast_signed() - client[axis].cast_signed();
        (size[axis] - frame).saturating_mul(known.factor.cast_signed()).saturating_add(frame)
    })
}

/// Moves a window without waiting, if it is another thread's.
fn place(window: HWND, area: Rect) {
    let flags = SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED | SWP_ASYNCWINDOWPOS;
    // SAFETY: Windows checks its handles.
    unsafe {
        SetWindowPos(
            window,
            ptr::null_mut(),
            area.x,
            area.y,
            area.width.cast_signed(),
            area.height.cast_signed(),
            flags,
        )
    };
}

/// The window at the top of `window`'s family, unless `window` is only a view among other widgets there.
fn top_level(window: HWND) -> Option<HWND> {
    // SAFETY: Windows checks its handles.
    Some(unsafe { GetAncestor(window, GA_ROOT) }).filter(|top| client_area(*top) == client_area(window))
}

/// Has a window that the game has just given a pixel format grow by the `window-scale` setting.
pub fn scale(window: HWND) {
    let wants_scale = afterglow_settings::get().window_scale > 1 && desktop::emulated_mode().is_none();
    let Some(top) = top_level(window).filter(|_| wants_scale && find(window).is_none()) else { return };
    let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: Windows checks its handles, and the size is the structure's.
    unsafe { GetMonitorInfoW(MonitorFromWindow(top, MONITOR_DEFAULTTONEAREST), &mut monitor) };
    let screen = rect_of(monitor.rcMonitor);
    let client = client_area(window).size();
    let factor = desktop::window_scale(client, screen.size());
    if factor == 1 {
        return;
    }
    let outer = outer_area(top);
    let [width, height] = [0, 1].map(|axis| outer.size()[axis] + client[axis] * (factor - 1));
    let within = |at: i32, start: i32, room: u32| at.min(start + room.cast_signed()).max(start);
    let x = within(outer.x, screen.x, screen.width.saturating_sub(width));
    let y = within(outer.y, screen.y, screen.height.saturating_sub(height));
    [top, window].into_iter().for_each(|each| adopt(each, factor));
    place(top, Rect::new(x, y, width, height));
    if top != window {
        place(window, Rect::sized(client.map(|side| side * factor)));
    }
}

/// Has `window` cover the monitor, if the game has made it the size of an emulated mode.
pub fn cover_if_due(window: HWND) {
    let Some(mode) = desktop::emulated_mode() else { return };
    let size = client_area(window).size();
    let is_due = size == mode.size || outer_area(window).size() == mode.size;
    // A window that is maximised covers the monitor by itself.
    let Some(top) = top_level(window).filter(|_| is_due || size == mode.monitor.size()) else { return };
    [top, window].into_iter().for_each(|each| adopt(each, 1));
    if is_due {
        update(top, |known| known.covering = Some(mode));
        // SAFETY: Windows checks its handles.
        unsafe {
            let frame = (WS_CAPTION | WS_THICKFRAME).cast_signed();
            SetWindowLongW(top, GWL_STYLE, GetWindowLongW(top, GWL_STYLE) & !frame);
        }
        place(top, mode.monitor);
        if top != window {
            place(window, Rect::sized(mode.monitor.size()));
        }
    }
}

/// Gives each window that covered the monitor for an earlier mode the size that the game knows.
pub fn follow_mode() {
    let windows = WINDOWS.lock().clone();
    for Enlarged { window, covering, factor, .. } in windows {
        let window = window as HWND;
        if let Some(mode) = covering.filter(|_| desktop::emulated_mode().is_none()) {
            update(window, |known| known.covering = None);
            if client_area(window) == mode.monitor {
                place(window, Rect { width: mode.size[0] * factor, height: mode.size[1] * factor, ..mode.monitor });
            }
        }
    }
}

/// Puts Afterglow's procedure in front of the window's own, unless it is there.
fn adopt(window: HWND, factor: u32) {
    if find(window).is_some() {
        return;
    }
    // SAFETY: Windows checks its handles, and the DLL is pinned, so the procedure stays. It has to be of the same form as
    // the window's own, or the game's text would be converted.
    unsafe {
        let is_wide = IsWindowUnicode(window) != 0;
        let procedure =
            if is_wide { GetWindowLongPtrW(window, GWLP_WNDPROC) } else { GetWindowLongPtrA(window, GWLP_WNDPROC) };
        WINDOWS.lock().push(Enlarged {
            window: window as usize,
            procedure: procedure as usize,
            factor,
            covering: None,
        });
        let own = on_message as *const () as _;
        if is_wide {
            SetWindowLongPtrW(window, GWLP_WNDPROC, own)
        } else {
            SetWindowLongPtrA(window, GWLP_WNDPROC, own)
        };
    }
}

/// The two signed halves of a message's second word.
fn unpack(word: LPARAM) -> [i32; 2] {
    [word as i16, (word >> 16) as i16].map(i32::from)
}

fn pack([x, y]: [i32; 2]) -> LPARAM {
    (u32::from(x as u16) | u32::from(y as u16) << 16) as LPARAM
}

/// The second word of a message, as the game is to get it.
fn filter(window: HWND, message: u32, word: LPARAM) -> Option<LPARAM> {
    match message {
        WM_SIZE => Some(placement(window, unpack(word).map(i32::cast_unsigned))?.game_size.map(u32::cast_signed)),
        // These two have a place on the desktop, and the others one in the window.
        WM_MOUSEWHEEL | WM_MOUSEHWHEEL => Some(View::of(window)?.to_game(unpack(word))),
        WM_MOUSEFIRST..=WM_MOUSELAST => Some(View::of(window)?.placement.to_game(unpack(word))),
        _ => None,
    }
    .map(pack)
}

unsafe extern "system" fn on_message(window: HWND, message: u32, first: WPARAM, second: LPARAM) -> LRESULT {
    let procedure = find(window).map_or(0, |known| known.procedure);
    if message == WM_NCDESTROY {
        WINDOWS.lock().retain(|known| known.window != window as usize);
    }
    let second = filter(window, message, second).unwrap_or(second);
    // SAFETY: it is what Windows gave as the window's procedure, or null, which Windows allows.
    unsafe {
        let procedure = std::mem::transmute::<usize, WNDPROC>(procedure);
        match IsWindowUnicode(window) {
            0 => CallWindowProcA(procedure, window, message, first, second),
            _ => CallWindowProcW(procedure, window, message, first, second),
        }
    }
}
