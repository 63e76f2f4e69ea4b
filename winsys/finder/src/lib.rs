//! Leads glvnd to the driver when a launcher script has replaced `LD_LIBRARY_PATH`.
//!
//! glvnd can be given only a GLX vendor's name, and not its path. But the loader answers a request for a name with a
//! library that is loaded already, so `afterglow run` preloads this one, which has the driver's name. The driver itself
//! would slow every command of the script, and its OpenGL symbols would hide libGL's.

#![cfg(target_os = "linux")]

use std::ffi::{CStr, c_int, c_void};

type Handshake = unsafe extern "C" fn(u32, *const c_void, *const c_void, *mut c_void) -> c_int;

/// Passes glvnd's handshake to the driver, which is in the same folder.
#[unsafe(no_mangle)]
unsafe extern "C" fn __glx_Main(
    version: u32,
    exports: *const c_void,
    vendor: *const c_void,
    imports: *mut c_void,
) -> c_int {
    // SAFETY: the names are terminated, the symbol has this function's type, and the arguments are glvnd's own. A
    // failure of either lookup leaves a message for `dlerror`.
    unsafe {
        let driver = libc::dlopen(c"$ORIGIN/libGLX_afterglow.so.0".as_ptr(), libc::RTLD_LAZY);
        let main = if driver.is_null() { driver } else { libc::dlsym(driver, c"__glx_Main".as_ptr()) };
        if main.is_null() {
            eprintln!("afterglow: cannot load the driver: {}", CStr::from_ptr(libc::dlerror()).to_string_lossy());
            return 0;
        }
        std::mem::transmute::<*mut c_void, Handshake>(main)(version, exports, vendor, imports)
    }
}
