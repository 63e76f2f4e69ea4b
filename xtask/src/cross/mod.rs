//! Building for other targets on x86-64 Linux, and testing there (docs/platforms.md).

pub mod i686;
pub mod pack;
mod sandbox;
mod target;
pub mod wine;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::process::{cargo, succeed};

/// The targets that cannot be linked without their makers' tools.
const CHECKED: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// `cargo xtask check-targets`
pub fn check() -> Result<()> {
    let mut clippy = cargo_for("clippy", &CHECKED)?;
    succeed(clippy.args(["--workspace", "--all-targets", "--profile=cross", "--", "--deny=warnings"]))
}

/// Cargo, with rustup's standard library for these targets, or else one from source.
pub fn cargo_for(command: &str, triples: &[&str]) -> Result<Command> {
    let mut cargo = cargo(command);
    // Only `-Zbuild-std` needs it, but the macros that all targets share would be compiled again whenever it changed.
    cargo.env("RUSTC_BOOTSTRAP", "1").args(triples.iter().map(|triple| format!("--target={triple}")));
    if !triples.iter().all(|triple| script("add_target").arg(triple).status().is_ok_and(|status| status.success())) {
        triples.iter().try_for_each(|triple| succeed(script("add_source").arg(triple)))?;
        // Cargo would add `test` only for a build with tests, and then compile every crate again.
        cargo.arg("-Zbuild-std=std,panic_unwind,test");
    }
    Ok(cargo)
}

/// A function of `scripts/cross.sh`.
pub fn script(function: &str) -> Command {
    let mut script = Command::new(crate::workspace().join("scripts/cross.sh"));
    script.arg(function);
    script
}

/// A folder for what the tests fetch and make.
pub fn folder(name: &str) -> Result<PathBuf> {
    let parent = crate::target_folder()?.join("platforms");
    fs::create_dir_all(&parent)?;
    Ok(parent.join(name))
}
