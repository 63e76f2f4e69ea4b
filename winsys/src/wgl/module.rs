//! The DLL in its process: staying loaded, finding the settings beside it, and the ends of threads.

use std::ffi::{OsString, c_void};
use std::os::windows::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::{LazyLock, Once};

use windows_sys::Win32::Foundation::HMODULE;
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN,
    GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, GetModuleFileNameW, GetModuleHandleExW,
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
    path_of(own_handle(GET_MODULE_HANDLE_EX_FLAG_PIN))
}

pub fn own() -> HMODULE {
    own_handle(GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT)
}

fn own_handle(flag: u32) -> HMODULE {
    let mut module = ptr::null_mut();
    // SAFETY: with this flag the name is any address in the module.
    unsafe { GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | flag, pin as *const u16, &mut module) };
    module
}

pub fn path_of(module: HMODULE) -> Option<PathBuf> {
    let mut path = vec![0; LONGEST_PATH as usize];
    // SAFETY: Windows checks its handles, and `path` has the room that is claimed.
    let length = unsafe { GetModuleFileNameW(module, path.as_mut_ptr(), LONGEST_PATH) };
    (length > 0 && !module.is_null()).then(|| OsString::from_wide(&path[..length as usize]).into())
}

/// Whether the DLL is a game's OpenGL. Under another name it is a port's library, and leaves the system's functions alone.
pub fn stands_in_for_opengl32() -> bool {
    path_of(own()).is_some_and(|path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("opengl32.dll")))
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
