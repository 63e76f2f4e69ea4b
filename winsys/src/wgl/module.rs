//! The DLL in its process: staying loaded, finding the settings beside it, and the ends of threads.

use std::ffi::{OsString, c_void};
use std::os::windows::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::{LazyLock, Once};

use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN, GetModuleFileNameW, GetModuleHandleExW,
};
use windows_sys::Win32::System::Threading::{FlsAlloc, FlsSetValue, IsThreadAFiber};

use crate::common::process;

/// The longest path that Windows has, in UTF-16 units.
const LONGEST_PATH: u32 = 1 << 15;

/// What `DllMain` would do, if the loader's lock allowed it.
pub fn start() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        afterglow_settings::load(pin().as_deref().and_then(Path::parent));
        process::start_log();
    });
}

/// Keeps the DLL loaded, and returns its path. Games free it to change mode, which would pull the code from under the
/// device's threads.
pub fn pin() -> Option<PathBuf> {
    let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    let mut module = ptr::null_mut();
    let mut path = vec![0; LONGEST_PATH as usize];
    // SAFETY: with these flags the name is any address in the module, and `path` has the room that is claimed.
    let length = unsafe {
        (GetModuleHandleExW(flags, pin as *const u16, &mut module) != 0)
            .then(|| GetModuleFileNameW(module, path.as_mut_ptr(), LONGEST_PATH))?
    };
    Some(OsString::from_wide(&path[..length as usize]).into())
}

/// Whether libraries are being unloaded at exit. Windows has ended the device's threads by then, and unloaded the
/// graphics driver, so nothing may reach the device.
pub fn is_process_ending() -> bool {
    windows_link::link!("ntdll.dll" "system" fn RtlDllShutdownInProgress() -> u8);
    // SAFETY: it only reads a flag.
    unsafe { RtlDllShutdownInProgress() != 0 }
}

/// Has this thread give up its context when it ends. At exit that comes before any library is unloaded, so the OpenGL
/// calls of a library that tidies up then do nothing.
pub fn abandon_context_at_exit() {
    extern "system" fn at_exit(_: *const c_void) {
        process::guard(super::context::abandon);
    }
    // SAFETY: the DLL is pinned, so the callback stays.
    static SLOT: LazyLock<u32> = LazyLock::new(|| unsafe { FlsAlloc(Some(at_exit)) });
    // SAFETY: the value is never read. A fibre's would have the callback run while the thread goes on.
    unsafe {
        if IsThreadAFiber() == 0 {
            FlsSetValue(*SLOT, ptr::dangling());
        }
    }
}
