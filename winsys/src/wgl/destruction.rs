//! Hearing that a window is about to be destroyed, which WGL has no call for. Its swapchain has to go first.
//!
//! A hook on the window's thread sees the message, and leaves the program's window procedure as it is.

use std::ffi::c_int;
use std::ptr;

use parking_lot::Mutex;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CWPSTRUCT, CallNextHookEx, GetWindowThreadProcessId, HC_ACTION, SetWindowsHookExW, UnhookWindowsHookEx,
    WH_CALLWNDPROC, WM_DESTROY,
};

use super::{module, window};
use crate::common::process;

/// The hook of one thread. Windows removes it when that thread ends, or the thread that set it.
struct Hook {
    thread: u32,
    handle: usize,
}

static HOOKS: Mutex<Vec<Hook>> = Mutex::new(Vec::new());

/// Has `window` disconnected as it is destroyed. If that fails, its swapchain goes when it is found to be gone.
pub fn watch(window: HWND) {
    // SAFETY: Windows checks its handles, and the process's ID is not asked for.
    let thread = unsafe { GetWindowThreadProcessId(window, ptr::null_mut()) };
    // SAFETY: the DLL is pinned, so the function stays. With no module, a thread of another process is refused.
    let handle = unsafe { SetWindowsHookExW(WH_CALLWNDPROC, Some(on_message), ptr::null_mut(), thread) };
    if handle.is_null() {
        return;
    }
    // One hook serves all of a thread's windows. The newer is kept, since the older may have gone with a thread.
    let mut hooks = HOOKS.lock();
    for older in hooks.extract_if(.., |hook| hook.thread == thread) {
        // SAFETY: Windows checks its handles.
        unsafe { UnhookWindowsHookEx(older.handle as _) };
    }
    hooks.push(Hook { thread, handle: handle as usize });
}

unsafe extern "system" fn on_message(code: c_int, sender: WPARAM, message: LPARAM) -> LRESULT {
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
