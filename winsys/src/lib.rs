//! Afterglow as a C library: a libglvnd vendor for GLX and for EGL, and a libGL of its own for ports.
//!
//! | Module | Job |
//! |---|---|
//! | `common` | What every window-system API shares: configs, contexts, surfaces, the thread's binding |
//! | `x11`, `wayland`, `win32` | Native windows, pixmaps and fonts |
//! | `glx`, `egl` | The two APIs: their attributes, errors and entry points |
//! | `wgl` | What makes it Windows's `opengl32.dll` |
//! | `capi` | `include/afterglow.h` |
//! | `osmesa` | Mesa's API for drawing to memory |
//! | `linked` | Leads a linked program's toolkit and loader to this library |
//! | `exports` | The OpenGL functions, as symbols |
//!
//! glvnd looks up only `__glx_Main` and `__egl_Main`, and asks them for every other function by name. It loads the
//! library outside the global scope, so the other symbols reach only a program that links it.
//! `package/` has the files that such a program is built with, besides the headers.

mod capi;
#[cfg_attr(not(target_os = "linux"), allow(unused, reason = "pixmaps, pbuffers and more are only GLX's and EGL's"))]
mod common;
#[cfg(target_os = "linux")]
mod egl;
#[cfg(target_os = "linux")]
mod glx;
#[cfg(target_os = "linux")]
mod linked;
#[cfg(target_os = "linux")]
mod osmesa;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod wgl;
mod win32;
#[cfg(target_os = "linux")]
mod x11;

mod exports {
    afterglow_gl_api::export_entry_points!();
}
