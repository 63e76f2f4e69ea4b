//! Stand-ins for the system's functions by which a game changes the display mode and the gamma ramp, and finds its window
//! and the pointer. Afterglow's own calls still reach the system's.
//!
//! | Module | Job |
//! |---|---|
//! | `imports` | Puts the stand-ins in the import tables of the game's modules |
//! | `modes` | Display modes, and the sizes of the screen |
//! | `gamma` | GDI's ramp, and `WGL_3DFX_gamma_control` |
//! | `coordinates` | The sizes of an enlarged window, and the pointer's place in it |

mod coordinates;
pub mod gamma;
mod imports;
mod modes;

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::LazyLock;

use windows_sys::Win32::Foundation::{GetLastError, HANDLE, HMODULE, SetLastError};
use windows_sys::Win32::System::LibraryLoader::{
    GetProcAddress, LoadLibraryA, LoadLibraryExA, LoadLibraryExW, LoadLibraryW,
};
use windows_sys::core::BOOL;

use super::module;
use crate::common::ffi::ProcAddress;
use crate::common::process::guard;
use imports::Replacement;

macro_rules! replacements {
    ($($name:ident => $stand_in:expr,)*) => {
        [$(Replacement::new(stringify!($name), $stand_in as ProcAddress)),*].into_iter().flatten().collect()
    };
}

static REPLACEMENTS: LazyLock<Vec<Replacement>> = LazyLock::new(|| {
    use coordinates::*;
    use modes::*;
    replacements! {
        LoadLibraryA => load_library_a,
        LoadLibraryW => load_library_w,
        LoadLibraryExA => load_library_ex_a,
        LoadLibraryExW => load_library_ex_w,
        GetProcAddress => get_proc_address,

        ChangeDisplaySettingsA => change_settings::<Ansi>,
        ChangeDisplaySettingsW => change_settings::<Wide>,
        ChangeDisplaySettingsExA => change_settings_ex::<Ansi>,
        ChangeDisplaySettingsExW => change_settings_ex::<Wide>,
        EnumDisplaySettingsA => enumerate_settings::<Ansi>,
        EnumDisplaySettingsW => enumerate_settings::<Wide>,
        EnumDisplaySettingsExA => enumerate_settings_ex::<Ansi>,
        EnumDisplaySettingsExW => enumerate_settings_ex::<Wide>,
        GetMonitorInfoA => get_monitor_info::<Ansi>,
        GetMonitorInfoW => get_monitor_info::<Wide>,
        GetSystemMetrics => get_system_metrics,
        GetDeviceCaps => get_device_caps,

        GetDeviceGammaRamp => gamma::get_ramp,
        SetDeviceGammaRamp => gamma::set_ramp,

        GetClientRect => get_client_rect,
        GetWindowRect => get_window_rect,
        SetWindowPos => set_window_pos,
        MoveWindow => move_window,
        GetCursorPos => get_cursor_pos,
        SetCursorPos => set_cursor_pos,
        ClipCursor => clip_cursor,
    }
});

/// A game changes the mode before it makes any call of WGL's, so the stand-ins have to be there once the DLL is loaded.
///
/// The loader's lock is held meanwhile. So this loads nothing, starts no thread and does not read the settings.
#[unsafe(no_mangle)]
extern "system" fn DllMain(_: HMODULE, reason: u32, _: *const c_void) -> BOOL {
    const PROCESS_ATTACH: u32 = 1;
    if reason == PROCESS_ATTACH && module::stands_in_for_opengl32() {
        // The stand-ins must never be unloaded.
        module::pin();
        let _ = std::panic::catch_unwind(|| imports::replace_in_all_modules(&REPLACEMENTS));
    }
    true.into()
}

/// Runs the part of a stand-in that decides whether to answer. `None` leaves the call to the system.
fn emulate<T>(answer: impl FnOnce() -> Option<T>) -> Option<T> {
    if module::is_process_ending() {
        return None;
    }
    guard(|| {
        module::start();
        answer()
    })?
}

/// Gives the stand-ins to a module that the game has just loaded, such as Quake II's renderer.
fn adopt(module: HMODULE) -> HMODULE {
    // SAFETY: these only read and set a number of the thread's.
    unsafe {
        let error = GetLastError();
        let _ = std::panic::catch_unwind(|| imports::replace_in_all_modules(&REPLACEMENTS));
        SetLastError(error);
    }
    module
}

unsafe extern "system" fn load_library_a(name: *const u8) -> HMODULE {
    // SAFETY: the caller keeps the system's contract.
    adopt(unsafe { LoadLibraryA(name) })
}

unsafe extern "system" fn load_library_w(name: *const u16) -> HMODULE {
    // SAFETY: the caller keeps the system's contract.
    adopt(unsafe { LoadLibraryW(name) })
}

unsafe extern "system" fn load_library_ex_a(name: *const u8, file: HANDLE, flags: u32) -> HMODULE {
    // SAFETY: the caller keeps the system's contract.
    adopt(unsafe { LoadLibraryExA(name, file, flags) })
}

unsafe extern "system" fn load_library_ex_w(name: *const u16, file: HANDLE, flags: u32) -> HMODULE {
    // SAFETY: the caller keeps the system's contract.
    adopt(unsafe { LoadLibraryExW(name, file, flags) })
}

/// A packed executable has next to no import table, and finds its functions with this.
unsafe extern "system" fn get_proc_address(module: HMODULE, name: *const c_char) -> ProcAddress {
    // SAFETY: the caller keeps the system's contract.
    let found = unsafe { GetProcAddress(module, name.cast()) }.map_or(ptr::null(), |found| found as ProcAddress);
    imports::stand_in_for(found, &REPLACEMENTS).unwrap_or(found)
}
