//! The subcommands, one to a file.

#[cfg(target_os = "linux")]
pub mod flags;
pub mod info;
#[cfg(target_os = "linux")]
pub mod run;
pub mod settings;
pub mod shader;
