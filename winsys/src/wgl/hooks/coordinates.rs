//! The sizes of an enlarged window and the pointer's place in it, as the game is to see them.
//!
//! A client area starts at the same place on the desktop in the game's coordinates as in the real ones. So the functions
//! that convert between the two need no stand-in.

use std::ffi::c_int;

use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::core::BOOL;

use crate::common::desktop;
use crate::wgl::enlarge::{self, View};

/// Takes off `rect` what `window` has grown by, if the call that filled it `succeeded`.
///
/// # Safety
/// In that case, `rect` is valid.
unsafe fn shrink(window: HWND, rect: *mut RECT, succeeded: BOOL) -> BOOL {
    // SAFETY: it only returns a handle.
    let is_desktop = window == unsafe { GetDesktopWindow() };
    let of_desktop = desktop::emulated_mode().filter(|mode| is_desktop && mode.origin() == [0; 2]);
    let view = of_desktop.map(View::of_mode).or_else(|| View::of(window));
    if let Some(view) = view.filter(|_| succeeded != 0) {
        let [wider, taller] = view.growth();
        // SAFETY: by this function's contract.
        unsafe { [(*rect).right, (*rect).bottom] = [(*rect).right - wider, (*rect).bottom - taller] };
    }
    succeeded
}

pub unsafe extern "system" fn get_client_rect(window: HWND, out: *mut RECT) -> BOOL {
    // SAFETY: the caller keeps the system's contract.
    unsafe { shrink(window, out, GetClientRect(window, out)) }
}

pub unsafe extern "system" fn get_window_rect(window: HWND, out: *mut RECT) -> BOOL {
    // SAFETY: the caller keeps the system's contract.
    unsafe { shrink(window, out, GetWindowRect(window, out)) }
}

pub extern "system" fn set_window_pos(
    window: HWND,
    after: HWND,
    x: c_int,
    y: c_int,
    width: c_int,
    height: c_int,
    flags: u32,
) -> BOOL {
    let [width, height] = enlarge::real_outer_size(window, [width, height]);
    // SAFETY: Windows checks its handles.
    unsafe { SetWindowPos(window, after, x, y, width, height, flags) }
}

pub extern "system" fn move_window(
    window: HWND,
    x: c_int,
    y: c_int,
    width: c_int,
    height: c_int,
    repaint: BOOL,
) -> BOOL {
    let [width, height] = enlarge::real_outer_size(window, [width, height]);
    // SAFETY: Windows checks its handles.
    unsafe { MoveWindow(window, x, y, width, height, repaint) }
}

pub unsafe extern "system" fn get_cursor_pos(out: *mut POINT) -> BOOL {
    // SAFETY: the caller keeps the system's contract, and the point is filled if the call succeeds.
    unsafe {
        let succeeded = GetCursorPos(out);
        if let Some(view) = View::of_pointer().filter(|_| succeeded != 0) {
            [(*out).x, (*out).y] = view.to_game([(*out).x, (*out).y]);
        }
        succeeded
    }
}

pub extern "system" fn set_cursor_pos(x: c_int, y: c_int) -> BOOL {
    let [x, y] = View::of_pointer().map_or([x, y], |view| view.to_desktop([x, y]));
    // SAFETY: it takes only numbers.
    unsafe { SetCursorPos(x, y) }
}

pub extern "system" fn clip_cursor(bounds: Option<&RECT>) -> BOOL {
    let enlarged = bounds.zip(View::of_pointer()).map(|(bounds, view)| {
        let [left, top] = view.to_desktop([bounds.left, bounds.top]);
        let [right, bottom] = view.to_desktop([bounds.right - 1, bounds.bottom - 1]);
        RECT { left, top, right: right + 1, bottom: bottom + 1 }
    });
    // SAFETY: the pointer is null or valid.
    unsafe { ClipCursor(enlarged.as_ref().or(bounds).map_or(std::ptr::null(), std::ptr::from_ref)) }
}
