//! Afterglow for C and C++ programs in a web page (docs/web.md).
//!
//! wgpu reaches WebGPU only from `wasm32-unknown-unknown`, so the driver is a module apart from the program that
//! Emscripten builds. The two share one memory and one function table, so a pointer of either kind means the same in
//! both. No JavaScript lies between them, which lets JSPI suspend a call through both.
//!
//! | Part | Job |
//! |---|---|
//! | `src/host.rs` | What the program lends the driver: its allocator, and a way to wait |
//! | `src/context.rs`, `src/shapes.rs` | The driver's functions beside OpenGL's |
//! | `c/` | The library that the program links: EGL, GLFW's contexts and GLUT, on those functions |
//! | `libafterglow.js` | Loads the driver, and does what C cannot do in a page |
//! | `flags` | What `emcc` needs to link all that |

#![cfg(target_family = "wasm")]

mod context;
mod host;
mod shapes;

use std::ffi::{CStr, c_char, c_void};

/// The address of the driver's function called `name`, or null. It is the module's only way in.
///
/// # Safety
/// `name` is a C string, and `host` is the same in every call.
#[unsafe(no_mangle)]
unsafe extern "C" fn afterglow_find(host: &'static host::Host, name: *const c_char) -> *const c_void {
    host.connect();
    // SAFETY: the caller vouches for it.
    match unsafe { CStr::from_ptr(name) }.to_str().unwrap_or_default() {
        "afterglow_driver_create" => context::create as _,
        "afterglow_driver_destroy" => context::destroy as _,
        "afterglow_driver_make_current" => context::make_current as _,
        "afterglow_driver_swap" => context::swap as _,
        "afterglow_driver_shape" => shapes::draw as _,
        "afterglow_driver_stroke" => shapes::stroke as _,
        name => afterglow::raw::get_proc_address(name),
    }
}
