//! Lets GLEW start in a context that was made without GLX or EGL.
//!
//! Once it has OpenGL's functions, `glewInit` looks up `glXGetCurrentDisplay`, calls it, and fails if there is no display.
//! Most programs then give up. So that one call gets a placeholder, which has GLX 1.4 and no extensions.

use std::cell::Cell;
use std::ffi::c_int;
use std::ptr;

use super::dispatch;
use super::glx::{self, Pointer};
use super::library::Imports;
use crate::common::ffi::ProcAddress;

/// The major and minor version that the placeholder has. GLEW needs at least 1.2.
pub const GLX_VERSION: [c_int; 2] = [1, 4];

/// Only its address is used.
static PLACEHOLDER: u8 = 0;

thread_local! {
    /// Whether the function has been looked up since it was last called. Later calls are the program's own, which would
    /// give the placeholder to Xlib.
    static IS_STARTING: Cell<bool> = const { Cell::new(false) };
}

/// The function to give in place of glvnd's, if there is one.
pub fn replacement(name: &str) -> Option<ProcAddress> {
    let is_replaced = name == "glXGetCurrentDisplay" && dispatch::has_own_context();
    is_replaced.then(|| {
        IS_STARTING.set(true);
        current_display as ProcAddress
    })
}

extern "C-unwind" fn current_display() -> Pointer {
    if IS_STARTING.take() { ptr::from_ref(&PLACEHOLDER).cast_mut().cast() } else { glx::current_display() }
}

/// Whether GLEW means by `display` that there is none. Before version 2.1 it passed on a null one.
pub fn is_no_display(display: Pointer) -> bool {
    display.is_null() || ptr::addr_eq(display, &PLACEHOLDER)
}

/// Has `libGLEW.so` call this library's GLX, even if the program has linked `libGL.so.1` ahead of it.
pub fn redirect_shared_library() {
    let Some(imports) = Imports::of("libGLEW.so") else { return };
    for (name, replacement) in [
        ("glXQueryVersion", glx::query_version as ProcAddress),
        ("glXGetClientString", glx::client_string as ProcAddress),
        ("glXGetProcAddressARB", glx::get_proc_address as ProcAddress),
    ] {
        // SAFETY: each is what this library exports under that name.
        if unsafe { imports.redirect(name, replacement) }.is_err() {
            // A GLEW that was built for EGL calls none of them. The last must not be replaced without the others.
            return;
        }
    }
}
