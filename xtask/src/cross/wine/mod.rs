//! `cargo xtask wine`: Windows programs, with `opengl32.dll` beside them.

mod game;
mod linux;
mod server;

use std::fs;

use anyhow::Result;

use super::tally::{Tally, cases};
use super::target::Target;
use crate::process::succeed;
use game::Game;
use linux::{Linux, compare};
use server::Wine;

const SCENES: &str = "xtask/src/bench/scenes.c";

/// Which tests to run, and on which builds.
#[derive(clap::Args)]
pub struct Options {
    /// Run only the tests with this in their names
    #[arg(default_value = "")]
    filter: String,
    /// The width to test
    #[arg(long, default_values = ["64", "32"], value_parser = ["64", "32"])]
    bits: Vec<String>,
    /// wgpu's back end
    #[arg(long, default_value = "auto", value_parser = ["auto", "vulkan", "dx12"])]
    backend: String,
    #[command(flatten)]
    build: crate::Build,
}

pub fn run(options: &Options) -> Result<()> {
    crate::install_packages(&["wine", "wine64", "fonts-wine", "xvfb", "libgl-dev", "libx11-dev", "libvulkan-dev"])?;
    let afterglow = options.build.command()?;
    let wine = Wine::start(&options.backend)?;
    let linux = Linux::new(afterglow, &wine.sandbox)?;
    let mut tally = Tally::new(&options.filter);
    for bits in &options.bits {
        let target = if bits == "64" { Target::Win64 } else { Target::Win32 };
        let game = Game::new(target, &options.build)?;
        let name = target.name();
        let run = |program| wine.run(target, &game.folder, program);
        tally.test(&format!("{name} exports"), || game.check_exports());
        for (source, program) in game.compile_clients()? {
            wine.stop();
            for case in cases(source)? {
                tally.test(&format!("{name} {program} {case}"), || succeed(run(program).arg(&case)));
            }
        }
        game.compile_scenes()?;
        for scene in linux.scenes()?.lines() {
            tally.test(&format!("{name} scene {scene}"), || {
                let file = format!("{scene}.ppm");
                succeed(run("scenes.exe").args([scene, "0", &file]))?;
                compare(&fs::read(game.folder.join(&file))?, &linux.picture(scene, &file)?)
            });
        }
    }
    tally.finish()
}
