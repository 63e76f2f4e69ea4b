//! The Debian package. It registers nothing with glvnd and runs no script, so only `afterglow run` and ports use it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::VERSION;
use super::tree::{Layout, Parts, Tree};
use crate::process::{output, succeed};

/// What is opened at run time, which `dpkg-shlibdeps` cannot see.
const LOADED: &str = "libvulkan1, libgl1, libegl1, libx11-6, libxcb1";
const COPYRIGHT: &str = "Afterglow is under the MIT licence (LICENSE-MIT) or the Apache licence, version 2.0
(/usr/share/common-licenses/Apache-2.0), at your option. THIRD-PARTY has the licences of the libraries inside it.
";

/// Builds the package in `stage`, and leaves it in `dist`.
pub fn make(parts: &Parts, stage: &Path, dist: &Path) -> Result<PathBuf> {
    let query =
        |name| output(Command::new("dpkg-architecture").args(["--query", name])).map(|value| value.trim().to_owned());
    let architecture = query("DEB_HOST_ARCH")?;
    let multiarch = query("DEB_HOST_MULTIARCH")?;
    let root = stage.join("debian/afterglow");
    parts.install(&root.join("usr"), &Layout::Debian(multiarch.clone()))?;
    for page in fs::read_dir(root.join("usr/share/man/man1"))?.collect::<Result<Vec<_>, _>>()? {
        succeed(Command::new("gzip").args(["--best", "--no-name"]).arg(page.path()))?;
    }
    let tree = Tree(&root);
    tree.write("usr/share/doc/afterglow/copyright", COPYRIGHT)?;
    tree.write("DEBIAN/triggers", "activate-noawait ldconfig\n")?;
    tree.write("DEBIAN/shlibs", format!("libafterglow 0 afterglow (>= {VERSION})\n"))?;

    // It will not run without this file, and needs nothing in it.
    Tree(stage).write("debian/control", "")?;
    let binaries = ["usr/bin/afterglow", "usr/lib/afterglow/libafterglow_driver.so"].map(|file| root.join(file));
    let linked = output(Command::new("dpkg-shlibdeps").current_dir(stage).args(["-O", "--warnings=0"]).args(binaries))?;
    let linked = linked.trim().trim_start_matches("shlibs:Depends=");
    let size = output(Command::new("du").args(["-sk", "--apparent-size"]).arg(&root))?;
    let size = size.split_whitespace().next().unwrap_or_default();
    tree.write(
        "DEBIAN/control",
        format!(
            "Package: afterglow
Version: {VERSION}
Architecture: {architecture}
Maintainer: The Afterglow project
Installed-Size: {size}
Depends: {linked}, {LOADED}
Recommends: mesa-vulkan-drivers | vulkan-icd
Suggests: libgl-dev, pkgconf
Section: graphics
Priority: optional
Description: OpenGL 1.x and 2.1 on Vulkan, for old games and their ports
 \"afterglow run -- PROGRAM\" runs an unmodified OpenGL program on Afterglow, and
 a port can link libafterglow in place of libGL. No other program is affected.
"
        ),
    )?;

    let deb = dist.join(format!("afterglow_{VERSION}_{architecture}.deb"));
    succeed(Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(&root))?;
    output(Command::new("dpkg-deb").args(["--root-owner-group", "-Zgzip", "-z6", "--build"]).arg(&root).arg(&deb))?;
    Ok(deb)
}
