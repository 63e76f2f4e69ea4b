//! The subcommands, one to a file, and what they share.

pub mod check;
#[cfg(target_os = "linux")]
mod driver;
pub mod flags;
pub mod info;
pub mod manual;
mod program;
#[cfg(target_os = "linux")]
pub mod run;
pub mod settings;
pub mod shader;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;

/// Writes to standard output, whose reader may have had enough.
fn print(output: impl AsRef<[u8]>) -> Result<ExitCode> {
    match io::stdout().write_all(output.as_ref()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}
