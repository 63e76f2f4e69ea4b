//! The other targets' part of `cargo xtask dist`: an archive for each.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use super::target::Target;
use crate::dist::{self, notices};
use crate::process::succeed;

/// What to pack, besides the host's packages.
#[derive(clap::Args)]
#[group(id = "targets")]
pub struct Options {
    #[command(flatten)]
    host: dist::Options,
    /// Pack this target's driver too, installing its tools [default: each whose C compiler is installed]
    #[arg(long)]
    target: Vec<Target>,
}

pub fn run(options: &Options) -> Result<()> {
    dist::run(&options.host)?;
    let build = crate::Build { release: !options.host.debug, no_build: options.host.no_build };
    for &target in Target::value_variants() {
        let is_possible = match build.no_build {
            true => target.build(&build)?.iter().all(|(library, _)| library.exists()),
            false => target.tool("gcc").arg("--version").output().is_ok(),
        };
        if options.target.contains(&target) || (options.target.is_empty() && is_possible) {
            println!("{}", pack(target, &build)?.display());
        } else {
            eprintln!("Left out {0}: `--target {0}` builds it", target.name());
        }
    }
    Ok(())
}

fn pack(target: Target, build: &crate::Build) -> Result<PathBuf> {
    let dist = crate::target_folder()?.join("dist");
    let stage = tempfile::tempdir_in(&dist)?;
    // Each is unpacked where it is used: in the 64-bit installation's prefix, or in the game's folder.
    let (libraries, notes, suffix) = match target {
        Target::I686Linux => ("lib/afterglow/i686", "share/doc/afterglow-i686", "tar.gz"),
        Target::Win64 | Target::Win32 => ("", "afterglow", "zip"),
    };
    target.install(build, &stage.path().join(libraries))?;
    let notes = stage.path().join(notes);
    fs::create_dir_all(&notes)?;
    fs::write(notes.join("THIRD-PARTY"), notices::collect()?)?;
    let mut files = vec!["LICENSE-APACHE", "LICENSE-MIT"];
    files.extend(dist::HEADERS);
    files.extend(["docs/check.md", "docs/platforms.md", "docs/settings.md"]);
    files.extend((target != Target::I686Linux).then_some("winsys/check.cmd"));
    succeed(Command::new("cp").current_dir(crate::workspace()).args(files).arg(notes))?;

    let archive = dist.join(format!("afterglow-{}-{}.{suffix}", env!("CARGO_PKG_VERSION"), target.name()));
    crate::install_packages(&["libarchive-tools"])?;
    let mut tar = Command::new("bsdtar");
    tar.current_dir(&stage).args(["--create", "--auto-compress", "--uid=0", "--gid=0", "--file"]).arg(&archive);
    succeed(tar.args(fs::read_dir(&stage)?.flatten().map(|entry| entry.file_name())))?;
    Ok(archive)
}
