//! Watching the messages of a window's thread, with hooks that leave the program's window procedure as it is.
//!
//! WGL has no call for a window's destruction, and its swapchain has to go first. The player's shortcuts are seen here too.

use std::ffi::c_int;
use std::ptr;

use afterglow_present::shortcuts;
use afterglow_settings::{Key, Modifiers, Shortcut};
use parking_lot::Mutex;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetKeyState, VK_CONTROL, VK_F1, VK_F12, VK_MENU, VK_SHIFT};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::{module, window};
use crate::common::process;

/// A hook of one thread. Windows removes it when that thread ends, or the thread that set it.
struct Hook {
    kind: WINDOWS_HOOK_ID,
    thread: u32,
    handle: usize,
}

static HOOKS: Mutex<Vec<Hook>> = Mutex::new(Vec::new());

/// Has `window` disconnected as it is destroyed. If that fails, its swapchain goes when it is found to be gone.
pub fn watch(window: HWND) {
    // SAFETY: Windows checks its handles, and the process's ID is not asked for.
    let thread = unsafe { GetWindowThreadProcessId(window, ptr::null_mut()) };
    set_hook(WH_CALLWNDPROC, Some(on_sent), thread);
    set_hook(WH_GETMESSAGE, Some(on_posted), thread);
}

fn set_hook(kind: WINDOWS_HOOK_ID, procedure: HOOKPROC, thread: u32) {
    // SAFETY: the DLL is pinned, so the function stays. With no module, a thread of another process is refused.
    let handle = unsafe { SetWindowsHookExW(kind, procedure, ptr::null_mut(), thread) };
    if handle.is_null() {
        return;
    }
    // One hook serves all of a thread's windows. The newer is kept, since the older may have gone with a thread.
    let mut hooks = HOOKS.lock();
    for older in hooks.extract_if(.., |hook| hook.kind == kind && hook.thread == thread) {
        // SAFETY: Windows checks its handles.
        unsafe { UnhookWindowsHookEx(older.handle as _) };
    }
    hooks.push(Hook { kind, thread, handle: handle as usize });
}

unsafe extern "system" fn on_sent(code: c_int, sender: WPARAM, message: LPARAM) -> LRESULT {
    if code == HC_ACTION.cast_signed() && !module::is_process_ending() {
        // SAFETY: with this code, Windows passes a pointer to the message.
        let CWPSTRUCT { message, hwnd, .. } = unsafe { *(message as *const CWPSTRUCT) };
        if message == WM_DESTROY {
            process::guard(|| window::disconnect(hwnd));
        }
    }
    // SAFETY: the arguments are passed on as they came.
    unsafe { CallNextHookEx(ptr::null_mut(), code, sender, message) }
}

unsafe extern "system" fn on_posted(code: c_int, removal: WPARAM, message: LPARAM) -> LRESULT {
    // A message that the program only peeks at comes again.
    if code == HC_ACTION.cast_signed() && removal as u32 & PM_REMOVE != 0 {
        // SAFETY: with this code, Windows passes a pointer to the message.
        if let Some(shortcut) = shortcut_of(unsafe { &*(message as *const MSG) }) {
            shortcuts::press(shortcut);
        }
    }
    // SAFETY: the arguments are passed on as they came.
    unsafe { CallNextHookEx(ptr::null_mut(), code, removal, message) }
}

fn shortcut_of(message: &MSG) -> Option<Shortcut> {
    let is_repeat = (message.lParam >> 16) as u32 & KF_REPEAT != 0;
    let key = match message.wParam as u16 {
        _ if is_repeat || !matches!(message.message, WM_KEYDOWN | WM_SYSKEYDOWN) => return None,
        code @ VK_F1..=VK_F12 => Key::Function((code - VK_F1) as u8 + 1),
        // The code of a letter's key is its capital.
        code => Key::Character(
            Some(code as u8).filter(|it| it.is_ascii_uppercase() || it.is_ascii_digit())?.to_ascii_lowercase(),
        ),
    };
    // SAFETY: it only returns a number.
    let is_held = |key: u16| unsafe { GetKeyState(key.into()) } < 0;
    Some(Shortcut {
        modifiers: Modifiers { ctrl: is_held(VK_CONTROL), alt: is_held(VK_MENU), shift: is_held(VK_SHIFT) },
        key,
    })
}
