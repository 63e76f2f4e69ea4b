//! What every window-system API shares. Nothing here knows an API's constants or a native window type.

pub mod config;
pub mod context;
pub mod ffi;
pub mod handles;
mod log;
pub mod missing;
pub mod process;
pub mod surface;
pub mod version;
