//! Afterglow as a loadable OpenGL driver: a libglvnd vendor for GLX and for EGL.
//!
//! | Module | Job |
//! |---|---|
//! | `common` | What every window-system API shares: configs, contexts, surfaces, the thread's binding |
//! | `x11`, `wayland` | Native windows, pixmaps and fonts |
//! | `glx`, `egl` | The two APIs: their attributes, errors and entry points |
//!
//! The library exports only `__glx_Main` and `__egl_Main`. glvnd asks them for every other function by name.

#![cfg(target_os = "linux")]

mod common;
mod egl;
mod glx;
mod wayland;
mod x11;
