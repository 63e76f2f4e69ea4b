//! What every window-system API shares. Nothing here knows an API's constants or a native window type.

#[cfg(any(target_os = "linux", windows))]
pub mod array_memory;
pub mod config;
pub mod context;
pub mod desktop;
#[cfg(target_os = "linux")]
mod exit_handlers;
pub mod ffi;
pub mod font;
#[cfg(target_os = "linux")]
pub mod fork_handlers;
pub mod functions;
pub mod handles;
mod log;
#[cfg(target_os = "linux")]
pub mod missing;
pub mod process;
pub mod surface;
#[cfg(target_os = "linux")]
pub mod system_driver;
pub mod version;
