//! Runs the tests and the games with the `corpus` setting, which saves each distinct shader that they make.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::process::succeed;

/// Something that makes shaders.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Source {
    /// The Rust tests
    Tests,
    /// All of piglit's lists
    Piglit,
    /// The replays of `cargo xtask bench games`, which are recorded first if they are missing
    Games,
}

/// Fills `corpus` anew, and returns it.
pub fn run(sources: &[Source], corpus: &Path, no_build: bool) -> Result<PathBuf> {
    super::renew(corpus)?;
    let xtask = |arguments: &[&str]| {
        let mut xtask = Command::new(std::env::current_exe()?);
        xtask.args(arguments).args(no_build.then_some("--no-build"));
        anyhow::Ok(xtask)
    };
    for source in sources {
        let mut command = match source {
            Source::Tests => Command::new(crate::workspace().join("scripts/test.sh")),
            Source::Piglit => xtask(&["piglit"])?,
            Source::Games => xtask(&["bench", "replays"])?,
        };
        succeed(command.env("AFTERGLOW_CORPUS", corpus))?;
    }
    Ok(corpus.to_owned())
}
