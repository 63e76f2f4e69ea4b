//! What crosses crates: the Rust API, the examples, the command, and C clients through the real loader.

mod api;
mod assembly;
#[cfg(target_os = "linux")]
mod clients;
#[cfg(target_os = "linux")]
mod command;
mod examples;
#[cfg(target_os = "linux")]
mod install;
#[cfg(target_os = "linux")]
mod port;
#[cfg(target_os = "linux")]
mod settings;
mod support;
#[cfg(target_os = "linux")]
#[path = "../../xtask/src/xvfb.rs"]
mod xvfb;
