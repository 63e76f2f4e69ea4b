//! Leaving a program on the system's OpenGL, as the `system-driver` setting asks.

use std::ffi::c_void;

type EglHandshake = unsafe extern "C" fn(u32, *const c_void, *const c_void, *mut c_void) -> u32;

/// Whether Afterglow is to refuse glvnd's handshake. For GLX, glvnd then asks the X server for a vendor.
pub fn is_chosen() -> bool {
    afterglow_settings::get().system_driver
}

/// Gives EGL's handshake to Mesa, since `afterglow run` has taken that out of glvnd's list. If NVIDIA's driver is
/// installed it comes next in the list, and a refusal is enough.
///
/// # Safety
/// The arguments are those of glvnd's call.
pub unsafe fn pass_egl_handshake(
    version: u32,
    exports: *const c_void,
    vendor: *const c_void,
    imports: *mut c_void,
) -> u32 {
    if std::env::var("__EGL_VENDOR_LIBRARY_FILENAMES").is_ok_and(|vendors| vendors.contains("10_nvidia.json")) {
        return 0;
    }
    // SAFETY: the names are terminated, and every vendor's symbol has that type. The library is never closed.
    unsafe {
        let mesa = libc::dlopen(c"libEGL_mesa.so.0".as_ptr(), libc::RTLD_LAZY);
        let main = if mesa.is_null() { mesa } else { libc::dlsym(mesa, c"__egl_Main".as_ptr()) };
        let main = std::mem::transmute::<*mut c_void, Option<EglHandshake>>(main);
        main.map_or(0, |main| main(version, exports, vendor, imports))
    }
}
