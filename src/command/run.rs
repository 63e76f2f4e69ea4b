//! `afterglow run`: points libglvnd at the driver, then becomes the program.
//!
//! No adapter is opened here, since that would delay every start. The driver reports a missing one.

use std::env;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;

use super::driver;
use super::flags::Flags;
use super::program::{self, Kind};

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
    ///
    /// The library that is preloaded sees to every program that a process starts, such as a setgid one. So this command
    /// starts itself with that library, and only then becomes the program.
    pub fn run(self) -> Result<ExitCode> {
        let mut again = Command::new(env::current_exe()?);
        driver::select(&mut again, self.driver.filter(|path| !path.is_empty()).map(PathBuf::from))?;
        Err(again.args(["exec", "--"]).args(self.command).envs(self.settings.variables).exec().into())
    }
}

/// Becomes the program of `command`, or Wine if that is a Windows program. Returns only if it cannot.
pub fn exec(mut command: Vec<OsString>) -> ExitCode {
    if program::find(Path::new(&command[0])).is_some_and(|file| program::kind(&file) == Kind::Windows) {
        command.insert(0, "wine".into());
    }
    let error = Command::new(&command[0]).args(&command[1..]).exec();
    eprintln!("afterglow: cannot run {}: {error}", command[0].display());
    // The statuses that a shell gives.
    ExitCode::from(if error.kind() == ErrorKind::NotFound { 127 } else { 126 })
}
