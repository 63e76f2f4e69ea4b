//! What every window-system API shares. Nothing here knows an API's constants or a native window type.

pub mod config;
pub mod context;
#[cfg(target_os = "linux")]
mod exit_handlers;
pub mod ffi;
pub mod font;
#[cfg(target_os = "linux")]
pub mod fork_handlers;
pub mod handles;
mod log;
#[cfg(target_os = "linux")]
pub mod missing;
pub mod process;
pub mod surface;
pub mod version;
