//! Afterglow's life in someone else's native process: threads, signals, `exit`, `fork` and the cache folder.
//!
//! The crates that draw know nothing of these. A door (the Rust API, or the C library) opens a [`HostedDevice`], which
//! is the renderer's device with this crate's threads and gate plugged into it.
//!
//! | Module | Job |
//! |---|---|
//! | `device` | Puts the pieces together, and is what exit and fork handlers call |
//! | `options` | Turns the player's settings into the options that the lower crates take |
//! | `worker`, `present` | The threads that submit batches and that copy frames to a canvas |
//! | `precompile`, `cache_file` | The thread that compiles earlier runs' pipelines, and their file |
//! | `reopen`, `retry`, `texel_file` | Replace a lost device, decide when, and keep the copies of its textures |
//! | `gate` | Keeps threads out of the GPU's driver during `exit` and after `fork` |
//! | `monitor`, `stall` | A lock and a wait that a signal handler can use |
//! | [`thread`], `thread_end`, `fork` | How threads start, are cancelled and end, and what a child inherits of them |
//! | `destructors` | Keeps a child of `fork` from destroying its parent's device as it exits |
//! | `driver_threads` | Waits for the threads of the GPU's driver before a `fork` |
//! | `shader_dump`, `shader_corpus`, `portability` | Write a context's shaders to files, and check in a debug build that all back ends take them |
//! | `glvnd` | The vendors that libglvnd's EGL is to load |
//! | `address_space` | Fitting in under `ulimit -v` |
//! | `browser` | What takes the place of all that in a web page, but for the options |

#[cfg(not(target_family = "wasm"))]
mod address_space;
#[cfg(target_family = "wasm")]
pub mod browser;
#[cfg(not(target_family = "wasm"))]
mod cache_file;
#[cfg(target_os = "linux")]
pub mod destructors;
#[cfg(not(target_family = "wasm"))]
mod device;
#[cfg(target_os = "linux")]
mod driver_threads;
#[cfg(target_os = "linux")]
pub mod fork;
#[cfg(not(target_family = "wasm"))]
mod gate;
#[cfg(target_os = "linux")]
pub mod glvnd;
#[cfg(not(target_family = "wasm"))]
mod monitor;
mod options;
#[cfg(not(target_family = "wasm"))]
mod portability;
#[cfg(not(target_family = "wasm"))]
mod precompile;
#[cfg(not(target_family = "wasm"))]
mod present;
#[cfg(not(target_family = "wasm"))]
mod reopen;
#[cfg(not(target_family = "wasm"))]
mod retry;
#[cfg(not(target_family = "wasm"))]
mod shader_corpus;
#[cfg(not(target_family = "wasm"))]
mod shader_dump;
#[cfg(not(target_family = "wasm"))]
mod stall;
#[cfg(not(target_family = "wasm"))]
mod texel_file;
pub mod thread;
#[cfg(unix)]
pub mod thread_end;
#[cfg(not(target_family = "wasm"))]
mod worker;

#[cfg(target_family = "wasm")]
pub use browser::HostedDevice;
#[cfg(not(target_family = "wasm"))]
pub use device::HostedDevice;
pub use options::{device_options, identity, new_context, shader_observers};
#[cfg(not(target_family = "wasm"))]
pub use reopen::is_reopening;
