//! Building for other targets on x86-64 Linux, and testing there (docs/platforms.md).

pub mod i686;
pub mod pack;
mod sandbox;
pub mod wine;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::dist::{cargo, succeed};

/// The targets that cannot be linked without their makers' tools.
const CHECKED: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// A target that Debian has a linker for.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Target {
    Win64,
    Win32,
    I686Linux,
}

impl Target {
    /// The ordinary Windows targets import `bcryptprimitives.dll`, which Wine 8 lacks.
    fn triple(self) -> &'static str {
        match self {
            Self::Win64 => "x86_64-win7-windows-gnu",
            Self::Win32 => "i686-win7-windows-gnu",
            Self::I686Linux => "i686-unknown-linux-gnu",
        }
    }

    pub fn name(self) -> String {
        self.to_possible_value().expect("none is skipped").get_name().to_owned()
    }

    /// The packages that have its C tools.
    pub fn packages(self) -> &'static [&'static str] {
        match self {
            Self::Win64 => &["gcc-mingw-w64-x86-64-win32"],
            Self::Win32 => &["gcc-mingw-w64-i686-win32"],
            Self::I686Linux => &["gcc-i686-linux-gnu", "libc6-dev-i386-cross"],
        }
    }

    /// One of its GNU tools, such as `gcc`.
    pub fn tool(self, name: &str) -> Command {
        let prefix = match self {
            Self::Win64 => "x86_64-w64-mingw32",
            Self::Win32 => "i686-w64-mingw32",
            Self::I686Linux => "i686-linux-gnu",
        };
        Command::new(format!("{prefix}-{name}"))
    }

    /// Brings the driver up to date, and returns its path.
    pub fn driver(self, build: &crate::Build) -> Result<PathBuf> {
        let profile = if build.release { "cross-release" } else { "cross" };
        if !build.no_build {
            crate::install_packages(self.packages())?;
            let mut cargo = cargo_for("build", &[self.triple()])?;
            cargo.env("CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_LINKER", Self::I686Linux.tool("gcc").get_program());
            succeed(cargo.args(["--package=afterglow-winsys", "--lib", "--profile", profile]))?;
        }
        let file = if self == Self::I686Linux { "libafterglow_driver.so" } else { "afterglow_driver.dll" };
        Ok(crate::target_folder()?.join(self.triple()).join(profile).join(file))
    }

    /// The C compiler, with the tests' warnings.
    fn compiler(self, folder: &Path) -> Command {
        let mut compiler = self.tool("gcc");
        compiler.current_dir(folder).args(["-Wall", "-Wextra", "-Werror"]);
        compiler
    }
}

/// `cargo xtask check-targets`
pub fn check() -> Result<()> {
    let mut clippy = cargo_for("clippy", &CHECKED)?;
    succeed(clippy.args(["--workspace", "--all-targets", "--profile=cross", "--", "--deny=warnings"]))
}

/// Cargo, with rustup's standard library for these targets, or else one from source.
fn cargo_for(command: &str, triples: &[&str]) -> Result<Command> {
    let mut cargo = cargo(command);
    // Only `-Zbuild-std` needs it, but the macros that all targets share would be compiled again whenever it changed.
    cargo.env("RUSTC_BOOTSTRAP", "1").args(triples.iter().map(|triple| format!("--target={triple}")));
    if !triples.iter().all(|triple| script("add_target").arg(triple).status().is_ok_and(|status| status.success())) {
        triples.iter().try_for_each(|triple| succeed(script("add_source").arg(triple)))?;
        cargo.arg("-Zbuild-std=std,panic_unwind");
    }
    Ok(cargo)
}

/// A function of `scripts/cross.sh`.
fn script(function: &str) -> Command {
    let mut script = Command::new(crate::workspace().join("scripts/cross.sh"));
    script.arg(function);
    script
}

/// A folder for what the tests fetch and make.
fn folder(name: &str) -> Result<PathBuf> {
    let parent = crate::target_folder()?.join("platforms");
    fs::create_dir_all(&parent)?;
    Ok(parent.join(name))
}

fn client(file: &str) -> PathBuf {
    crate::workspace().join("tests/clients").join(file)
}

/// The cases that a client's `main` lists.
fn cases(file: &str) -> Result<Vec<String>> {
    let source = fs::read_to_string(client(file))?;
    Ok(source.split("RUN_IF_NAMED(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0.to_owned())).collect())
}

/// Runs the tests that a filter chooses, and counts the results.
#[derive(Default)]
struct Tally<'a> {
    filter: &'a str,
    run: usize,
    failed: usize,
}

impl Tally<'_> {
    fn test(&mut self, name: &str, test: impl FnOnce() -> Result<()>) {
        if name.contains(self.filter) {
            let result = test();
            self.run += 1;
            self.failed += usize::from(result.is_err());
            println!("{name}: {}", result.map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".into()));
        }
    }

    fn finish(self) -> Result<()> {
        ensure!(self.run > 0, "no test has {:?} in its name", self.filter);
        ensure!(self.failed == 0, "{} of {} tests failed", self.failed, self.run);
        println!("All {} tests passed", self.run);
        Ok(())
    }
}
