//! `afterglow completions` and `afterglow man`, both written from the definition of the command line.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap_complete::Shell;

/// Prints a shell's completion script.
pub fn completions(mut command: clap::Command, shell: Shell) -> Result<ExitCode> {
    // The generator panics if its output fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "afterglow", &mut script);
    super::print(script)
}

/// Writes a page for the command, and one for each subcommand.
pub fn pages(command: clap::Command, folder: &Path) -> Result<ExitCode> {
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(command, folder))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(ExitCode::SUCCESS)
}
