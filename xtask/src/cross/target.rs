//! The targets that x86-64 Linux can build the driver for.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use super::cargo_for;
use crate::process::succeed;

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
    fn packages(self) -> &'static [&'static str] {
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

    /// The files that Cargo builds for it, each with the name that it is installed under.
    fn libraries(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Win64 | Self::Win32 => &[("afterglow_driver.dll", "opengl32.dll")],
            Self::I686Linux => &[
                ("libafterglow_driver.so", "libafterglow_driver.so"),
                ("libafterglow_finder.so", "libafterglow_finder.so"),
            ],
        }
    }

    /// Installs its C tools, if they are missing.
    pub fn install_tools(self) -> Result<()> {
        crate::install_packages(self.packages())
    }

    /// `cargo build` for it, with no package chosen yet.
    pub fn cargo(self, build: &crate::Build) -> Result<Command> {
        self.install_tools()?;
        let mut cargo = cargo_for("build", &[self.triple()])?;
        cargo.env("CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_LINKER", Self::I686Linux.tool("gcc").get_program());
        cargo.args(["--profile", profile(build)]);
        Ok(cargo)
    }

    /// Brings its libraries up to date. Returns the path of each, with the name that it is installed under.
    pub fn build(self, build: &crate::Build) -> Result<Vec<(PathBuf, &'static str)>> {
        if !build.no_build {
            let mut cargo = self.cargo(build)?;
            cargo.args((self == Self::I686Linux).then_some("--package=afterglow-finder"));
            succeed(cargo.args(["--package=afterglow-winsys", "--lib"]))?;
        }
        let folder = crate::target_folder()?.join(self.triple()).join(profile(build));
        Ok(self.libraries().iter().map(|&(built, installed)| (folder.join(built), installed)).collect())
    }

    /// Builds its libraries, and puts them in `folder` without their symbols.
    pub fn install(self, build: &crate::Build, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        for (library, name) in self.build(build)? {
            succeed(self.tool("strip").arg("--strip-unneeded").arg(library).arg("-o").arg(folder.join(name)))?;
        }
        Ok(())
    }

    /// The C compiler, with the tests' warnings.
    pub fn compiler(self, folder: &Path) -> Command {
        let mut compiler = self.tool("gcc");
        compiler.current_dir(folder).args(["-Wall", "-Wextra", "-Werror"]);
        compiler
    }
}

fn profile(build: &crate::Build) -> &'static str {
    if build.release { "cross-release" } else { "cross" }
}
