//! What crosses crates: the Rust API, the examples, the command, and C clients through the real loader.

mod api;
mod api_commands;
mod api_ecosystem;
mod api_mistakes;
mod assembly;
mod check;
#[cfg(target_os = "linux")]
mod clients;
#[cfg(target_os = "linux")]
mod command;
#[cfg(target_os = "linux")]
mod configs;
mod examples;
#[cfg(target_os = "linux")]
mod faults;
mod glu;
#[cfg(target_os = "linux")]
mod install;
#[cfg(target_os = "linux")]
mod launch;
#[cfg(target_os = "linux")]
mod loss;
#[cfg(target_os = "linux")]
mod osmesa;
mod own_device;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "llvmpipe is only asked on Linux"))]
#[path = "../../xtask/src/gallery/picture.rs"]
mod picture;
#[cfg(target_os = "linux")]
mod player;
#[cfg(target_os = "linux")]
mod port;
#[cfg(target_os = "linux")]
mod presenting;
#[cfg(target_os = "linux")]
mod runner;
#[cfg(target_os = "linux")]
mod settings;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux has clients whose pictures are read"))]
mod support;
#[cfg(target_os = "linux")]
mod vendors;
#[cfg(target_os = "linux")]
#[path = "../../xtask/src/weston.rs"]
mod weston;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(target_os = "linux")]
#[path = "../../xtask/src/xvfb.rs"]
mod xvfb;
