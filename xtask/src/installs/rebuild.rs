//! Builds a real game against the archive with no change to its source or its Makefile, and compares it with the same
//! source on llvmpipe. The game is Neverball, which uses SDL 2 and links `-lGL`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::User;
use crate::cross::{folder, script};
use crate::pictures::{Tolerance, compare};
use crate::process::{MESA_AS_GL_2_1, output, renderers, succeed};

const PACKAGES: [&str; 6] =
    ["neverball-data", "libsdl2-ttf-dev", "libvorbis-dev", "libjpeg-dev", "libpng-dev", "libphysfs-dev"];
const DATA: &str = "/usr/share/games/neverball";
const SETTINGS: &str = "fullscreen 0\nwidth 640\nheight 480\nreflection 1\nshadow 1\n";
const TOLERANCE: Tolerance = Tolerance { channel: 8, pixels: 0.01 };

pub fn run(user: &User, prefix: &Path) -> Result<()> {
    crate::install_packages(&PACKAGES)?;
    let release = folder("neverball")?;
    succeed(script("unpack_release").arg(&release).arg("neverball"))?;
    succeed(user.command("cp").arg("-R").arg(release).arg("neverball"))?;
    let compile = r#"cc -shared -fPIC -o still.so "$0" $(pkg-config --cflags --libs sdl2)"#;
    succeed(user.command("sh").args(["-c", compile]).arg(crate::workspace().join("xtask/src/installs/still.c")))?;

    build(user, "")?;
    let reference = play(user, "llvmpipe", &MESA_AS_GL_2_1)?;

    let mut pkg_config = user.command("pkg-config");
    pkg_config.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig")).args(["--variable=relink", "afterglow"]);
    build(user, output(&mut pkg_config)?.trim())?;
    compare(&play(user, "Afterglow", &[])?, &reference, &TOLERANCE)
}

fn build(user: &User, linker_flags: &str) -> Result<()> {
    succeed(user.command("rm").args(["-f", "neverball/neverball"]))?;
    let mut make = user.command("make");
    make.args(["--silent", "--jobs=2", "--directory=neverball", "neverball", "ENABLE_NLS=0"]);
    // The source is older than GCC 10, which has another default for common symbols, and many new warnings.
    make.arg("CFLAGS=-O1 -fcommon -w");
    succeed(make.arg(format!("DATADIR={DATA}")).arg(format!("LDFLAGS={linker_flags}")))
}

/// Plays a replay on `renderer` with no network, and returns one frame, which is also kept in `target/platforms/`.
fn play(user: &User, renderer: &str, variables: &[(&str, &str)]) -> Result<Vec<u8>> {
    for name in [".neverball", ".neverball-dev"] {
        fs::create_dir_all(user.path(name))?;
        fs::write(user.path(name).join("neverballrc"), SETTINGS)?;
    }
    let mut game = user.command("unshare");
    game.args(["--map-root-user", "--net", "timeout", "120", "env", "LD_PRELOAD=./still.so", "SDL_AUDIODRIVER=dummy"]);
    game.args(["neverball/neverball", "--replay", &format!("{DATA}/gui/demo1.nbr")]).envs(variables.iter().copied());
    let report = output(&mut game)?;
    let found = renderers(&report).next().context("the game did not draw enough frames")?;
    ensure!(found.starts_with(renderer), "the game ran on {found}, not on {renderer}");

    let picture = fs::read(user.path("still.ppm"))?;
    fs::write(folder(&format!("neverball-{renderer}.ppm"))?, &picture)?;
    Ok(picture)
}
