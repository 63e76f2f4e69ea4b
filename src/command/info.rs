//! `afterglow info`.

use std::process::ExitCode;

use anyhow::Result;

/// Prints what a program would be given.
pub fn run() -> Result<ExitCode> {
    println!("Afterglow {}", env!("CARGO_PKG_VERSION"));
    Ok(ExitCode::SUCCESS)
}
