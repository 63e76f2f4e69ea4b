//! `cargo xtask dist`: a relocatable archive and a Debian package, in `target/dist/`.

mod deb;
mod development;
pub mod notices;
mod tree;

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::{cargo, output, succeed};
pub use development::HEADERS;
use tree::{Layout, Parts};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub struct Options {
    /// Pack the debug build, not the release one
    #[arg(long)]
    pub debug: bool,
    /// Pack the command and the driver as they were last built
    #[arg(long)]
    pub no_build: bool,
}

/// The files that `dist` makes.
pub struct Packages {
    pub archive: PathBuf,
    pub deb: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    let Packages { archive, deb } = make(options)?;
    println!("{}\n{}", archive.display(), deb.display());
    Ok(())
}

pub fn make(options: &Options) -> Result<Packages> {
    ensure!(OS == "linux", "the packages are made on Linux");
    crate::install_packages(&["dpkg-dev"])?;
    let dist = crate::target_folder()?.join("dist");
    fs::create_dir_all(&dist)?;
    let stage = tempfile::tempdir_in(&dist)?;
    let parts = build(options)?;

    let name = format!("afterglow-{VERSION}-{ARCH}-{OS}");
    parts.install(&stage.path().join(&name), &Layout::Relocatable)?;
    let archive = dist.join(format!("{name}.tar.gz"));
    let mut tar = Command::new("tar");
    tar.args(["--create", "--gzip", "--sort=name", "--owner=0", "--group=0", "--file"]).arg(&archive);
    output(tar.arg("--directory").arg(stage.path()).arg(name))?;

    Ok(Packages { archive, deb: deb::make(&parts, stage.path(), &dist)? })
}

fn build(options: &Options) -> Result<Parts> {
    if !options.no_build {
        // The driver is a file of the package, so the command need not carry another.
        let mut cargo = cargo("build");
        cargo.args(["--no-default-features", "--features", "afterglow-gl/command"]);
        succeed(cargo.args((!options.debug).then_some("--release")))?;
    }
    let folder = crate::target_folder()?.join(if options.debug { "debug" } else { "release" });
    Ok(Parts {
        command: folder.join("afterglow"),
        driver: folder.join("libafterglow_driver.so"),
        notices: notices::collect()?,
    })
}
