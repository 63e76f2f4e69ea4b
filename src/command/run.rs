//! `afterglow run`: points libglvnd at the driver, then becomes the program.
//!
//! No adapter is opened here, since that would delay every start. The driver reports a missing one.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::Result;

use super::driver;
use super::flags::Flags;

/// The program, and the driver to run it on.
#[derive(clap::Args)]
pub struct Options {
    /// The driver [default: the one that came with this command]
    #[arg(long, env = "AFTERGLOW_DRIVER", value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    driver: Option<OsString>,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    #[arg(value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
    #[command(flatten)]
    settings: Flags,
}

impl Options {
    /// Returns only if the program cannot be started.
    pub fn run(self) -> Result<ExitCode> {
        let mut program = Command::new(&self.command[0]);
        driver::select(&mut program, self.driver.filter(|path| !path.is_empty()).map(PathBuf::from))?;
        let error = program.args(&self.command[1..]).envs(self.settings.variables).exec();
        eprintln!("afterglow: cannot run {}: {error}", self.command[0].display());
        // The statuses that a shell gives.
        Ok(ExitCode::from(if error.kind() == ErrorKind::NotFound { 127 } else { 126 }))
    }
}
