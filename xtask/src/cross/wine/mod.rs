//! `cargo xtask wine`: Windows programs, with `opengl32.dll` beside them.

mod check;
mod direct3d;
mod dx12;
mod game;
mod linux;
mod rust_tests;
mod server;

use std::fs;
use std::num::NonZeroUsize;

use anyhow::Result;

use super::folder;
use super::target::Target;
use crate::pictures::{Tolerance, compare};
use crate::process::succeed;
use crate::tally::{Tally, cases};
use game::Game;
use linux::Linux;
pub use server::Backend;
use server::Wine;

const SCENES: &str = "xtask/src/bench/scenes.c";

/// How far a scene may be from Linux's. The two C libraries round their sines differently.
const TOLERANCE: Tolerance = Tolerance { channel: 0, pixels: 0.001 };

/// Which tests to run, and on which builds.
#[derive(clap::Parser)]
pub struct Options {
    /// Run only the tests with this in their names
    #[arg(default_value = "")]
    pub filter: String,
    /// Run only about one test in N
    #[arg(long, value_name = "N", default_value = "1")]
    pub every: NonZeroUsize,
    /// The width to test
    #[arg(long, default_values = ["64", "32"], value_parser = ["64", "32"])]
    pub bits: Vec<String>,
    /// wgpu's back end. DX12 has tests of its own, and fetches a newer Wine for them
    #[arg(long, default_value = "auto")]
    pub backend: Backend,
    /// On DX12, use none of wgpu's optional features
    #[arg(long)]
    pub baseline: bool,
    #[command(flatten)]
    pub build: crate::Build,
}

impl Options {
    fn targets(&self) -> Vec<Target> {
        self.bits.iter().map(|bits| if bits == "64" { Target::Win64 } else { Target::Win32 }).collect()
    }
}

pub fn run(options: &Options) -> Result<()> {
    if options.backend == Backend::Dx12 {
        return dx12::run(options);
    }
    crate::install_packages(&["xvfb", "libgl-dev", "libx11-dev", "libvulkan-dev"])?;
    let afterglow = options.build.command()?;
    let wine = Wine::start()?;
    let linux = Linux::new(afterglow.clone(), &wine.sandbox)?;
    let mut tally = Tally::new(&options.filter).sampling(options.every);
    direct3d::test(&mut tally, &wine, &afterglow)?;
    for target in options.targets() {
        let name = target.name();
        let game = Game::new(target, &options.build, folder(&name)?)?;
        let run = |program: &str| wine.run(target, options.backend, &game.folder, program);
        tally.test(&format!("{name} exports"), || game.check_exports());
        tally.test(&format!("{name} check"), || check::test(target, &game.folder, "Vulkan", run));
        let mut clients = game.compile_clients()?;
        clients.push(game.compile_presenting_client()?);
        for (source, program) in clients {
            wine.restart()?;
            for case in cases(source)? {
                tally.test(&format!("{name} {program} {case}"), || succeed(run(program).arg(&case)));
            }
        }
        game.compile_scenes(SCENES, "scenes.exe")?;
        for scene in linux.scenes()?.lines() {
            tally.test(&format!("{name} scene {scene}"), || {
                let file = format!("{scene}.ppm");
                succeed(run("scenes.exe").args([scene, "0", &file]))?;
                compare(&fs::read(game.folder.join(&file))?, &linux.picture(scene, &file)?, &TOLERANCE)
            });
        }
    }
    tally.finish()
}
