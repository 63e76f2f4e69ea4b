//! The subcommands, one to a file.

pub mod info;
#[cfg(target_os = "linux")]
pub mod run;
pub mod shader;
