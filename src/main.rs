//! The `afterglow` command.

mod command;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// OpenGL 1.x and 2.1, drawn by wgpu
#[derive(Parser)]
#[command(name = "afterglow", version)]
enum Command {
    /// Run an unmodified OpenGL program on Afterglow
    #[cfg(target_os = "linux")]
    Run(command::run::Options),
    /// Check the file of settings and show what it chooses, or make one
    Settings(command::settings::Options),
    /// Show the adapter, the back end, the OpenGL version and the extensions
    Info,
    /// Draw known pictures on this machine's GPU, and print a report to paste into a bug
    ///
    /// The status is 0 if every picture is right, and 1 if not. The settings that change pictures, such as the scale,
    /// are ignored. The report has no folder or user name in it.
    Check(command::check::Options),
    /// Compile an ARB program or a GLSL shader without a GPU, and print its errors, its IR or a GPU's language
    Shader(command::shader::Options),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// The second half of `run`
    #[cfg(target_os = "linux")]
    #[command(hide = true)]
    Exec {
        #[arg(required = true, trailing_var_arg = true)]
        command: Vec<std::ffi::OsString>,
    },
    /// Write the manual pages, for a package
    #[command(hide = true)]
    Man { folder: PathBuf },
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        #[cfg(target_os = "linux")]
        Command::Run(options) => options.run(),
        #[cfg(target_os = "linux")]
        Command::Exec { command } => Ok(command::run::exec(command)),
        Command::Settings(options) => options.run(),
        Command::Info => command::info::run(),
        Command::Check(options) => options.run(),
        Command::Shader(options) => options.run(),
        Command::Completions { shell } => command::manual::completions(Command::command(), shell),
        Command::Man { folder } => command::manual::pages(Command::command(), &folder),
    };
    result.unwrap_or_else(|error| {
        eprintln!("afterglow: {error:#}");
        ExitCode::FAILURE
    })
}
