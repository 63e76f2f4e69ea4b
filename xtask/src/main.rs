//! Afterglow's long-running chores: `cargo xtask --help`.

mod bench;
mod compilers;
mod cross;
mod differ;
mod dist;
mod ecosystem;
#[cfg(test)]
mod floors;
mod fuzz;
mod gallery;
mod installs;
mod libtest;
mod matrix;
mod pictures;
mod piglit;
mod process;
mod script;
mod strain;
mod tally;
mod vulkan;
mod web;
mod weston;
mod xvfb;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Run piglit's tests on the driver, and compare the results with tests/piglit/expected/
    Piglit(piglit::Options),
    /// Run the Rust tests, the scenes and piglit on each back end that needs no GPU
    Matrix(matrix::Options),
    /// Time old programs and their call patterns on Afterglow, Zink and llvmpipe
    Bench(bench::Options),
    /// Build a relocatable archive, a .deb and archives for other targets, in target/dist/
    Dist(cross::pack::Options),
    /// Install Afterglow in each of the ways, and use it as a new user would
    Installs(installs::Options),
    /// Compare random sequences of calls with llvmpipe, and with merging off
    Differ(differ::Options),
    /// Give bad input to the two compilers and the entry points
    Fuzz(fuzz::Options),
    /// Check that memory, threads and file descriptors stay flat in long runs
    Soak(strain::Options),
    /// Check that input past each stated limit is refused, under a cap on memory and time
    Limits(strain::Options),
    /// Check that time and memory grow in step with the input
    Scale(strain::Options),
    /// The process in which the five tasks above make their calls
    #[command(hide = true)]
    Play { renderer: String },
    /// Run the tests of lost windows, `exit`, `fork`, threads, a failing GPU and a failing cache folder
    Faults,
    /// Compare the examples' reference pictures with what Afterglow and llvmpipe draw
    Gallery(gallery::Options),
    /// Build and run the examples that use egui, sdl2 and gl_generator
    Ecosystem,
    /// Have FXC, DXC, Tint and spirv-val check the shaders that the tests and games make
    Compilers(compilers::Options),
    /// Run clippy on the workspace for Windows (msvc) and macOS
    CheckTargets,
    /// Build opengl32.dll, and test it under Wine
    Wine(cross::wine::Options),
    /// Build the gallery and the bundle for web pages, serve them, and test them in Chromium
    Web(web::Options),
    /// Build the 32-bit Linux driver, and test it
    I686(cross::i686::Options),
}

/// Which build of the command and the driver a task uses.
#[derive(clap::Args)]
struct Build {
    /// Use the release build
    #[arg(long)]
    release: bool,
    /// Use the driver as it was last built
    #[arg(long)]
    no_build: bool,
}

impl Build {
    /// Brings the build up to date, and returns the path of the `afterglow` command.
    fn command(&self) -> Result<PathBuf> {
        if !self.no_build {
            // Naming a test brings in the tests' features. Without them, wgpu would be compiled a second time.
            let debug = ["--workspace", "--lib", "--bins", "--test=entry_points"];
            let arguments = if self.release { &["--release"][..] } else { &debug };
            process::succeed(process::cargo("build").arg("--quiet").args(arguments))?;
        }
        Ok(target_folder()?.join(if self.release { "release" } else { "debug" }).join("afterglow"))
    }
}

/// Installs whichever of these Debian packages, and of the driver's own, are missing.
fn install_packages(packages: &[&str]) -> Result<()> {
    let mut bash = Command::new("bash");
    bash.current_dir(workspace()).args(["-ec", r#"source scripts/packages.sh; install_packages "$@""#, "bash"]);
    ensure!(bash.args(packages).status()?.success(), "cannot install {}", packages.join(", "));
    Ok(())
}

/// The faults are ordinary tests, so that CI runs them too. This picks them by name.
fn faults() -> Result<()> {
    let names =
        ["faults::", "host::", "loss::", "presenting::", "threads::", "reload::", "damaged_cache", "writers_at_once"];
    process::succeed(Command::new(workspace().join("scripts/test.sh")).args(["--quiet", "--"]).args(names))
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

/// Cargo's target folder, which this program runs from.
fn target_folder() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(3).context("xtask is not in a target folder")?.to_owned())
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Piglit(options) => piglit::run(&options),
        Task::Matrix(options) => matrix::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Dist(options) => cross::pack::run(&options),
        Task::Installs(options) => installs::run(&options),
        Task::Differ(options) => differ::run(&options),
        Task::Fuzz(options) => fuzz::run(&options),
        Task::Soak(options) => strain::soak(&options),
        Task::Limits(options) => strain::limits(&options),
        Task::Scale(options) => strain::scale(&options),
        Task::Play { renderer } => script::serve(&renderer),
        Task::Faults => faults(),
        Task::Gallery(options) => gallery::run(&options),
        Task::Ecosystem => ecosystem::run(),
        Task::Compilers(options) => compilers::run(&options),
        Task::CheckTargets => cross::check(),
        Task::Wine(options) => cross::wine::run(&options),
        Task::Web(options) => web::run(&options),
        Task::I686(options) => cross::i686::run(&options),
    };
    result.inspect_err(|error| eprintln!("xtask: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
