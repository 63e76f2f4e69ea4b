//! The library that `afterglow run` preloads, for what has to happen before or outside the driver.
//!
//! | Module | Job |
//! |---|---|
//! | This file | Leads glvnd to the driver when a launcher has replaced `LD_LIBRARY_PATH` |
//! | `exec`, `environment`, `program` | See that the programs which a launcher starts get Afterglow too |
//! | `xlib` | Passes Xlib's traffic through the driver, which emulates display modes and gamma ramps |
//!
//! glvnd can be given only a GLX vendor's name, and not its path. But the loader answers a request for a name with a
//! library that is loaded already, so this one has the driver's name. Preloading the driver itself would slow every command
//! of a script, and its OpenGL symbols would hide libGL's.

#![cfg(target_os = "linux")]

#[macro_use]
mod symbol;
mod environment;
mod exec;
mod program;
mod xlib;

use std::ffi::{CStr, c_int, c_void};

use symbol::Library;

type Handshake = unsafe extern "C" fn(u32, *const c_void, *const c_void, *mut c_void) -> c_int;

/// Passes glvnd's handshake to the driver.
#[unsafe(no_mangle)]
unsafe extern "C" fn __glx_Main(
    version: u32,
    exports: *const c_void,
    vendor: *const c_void,
    imports: *mut c_void,
) -> c_int {
    // SAFETY: the symbol has this function's type, and the arguments are glvnd's own. A message from `dlerror` is
    // terminated.
    unsafe {
        let Some(main) = function!(Library::Driver, __glx_Main: Handshake) else {
            let error = libc::dlerror().as_ref().map(|error| CStr::from_ptr(error).to_string_lossy());
            eprintln!("afterglow: cannot load the driver: {}", error.unwrap_or_default());
            return 0;
        };
        main(version, exports, vendor, imports)
    }
}
