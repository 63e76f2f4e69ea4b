//! `cargo xtask matrix`: the same tests on each back end that runs with no GPU (docs/backends.md).

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

use crate::cross::{folder, wine};
use crate::pictures::{Tolerance, compare};
use crate::process::{NO_SETTINGS, cargo, output, succeed};
use crate::tally::Tally;
use crate::vulkan::{Launcher, Vulkan};
use crate::xvfb::Xvfb;
use crate::{libtest, piglit};

/// The benchmarks in `xtask/src/bench/`, whose first frames are compared.
const SCENE_PROGRAMS: [&str; 2] = ["scenes", "cliffs"];

/// How far a picture may be from the machine's own driver's. Rasterisers differ in how finely they place a vertex.
const TOLERANCE: Tolerance = Tolerance { channel: 8, pixels: 0.01 };

/// What to run, and where.
#[derive(clap::Args)]
pub struct Options {
    /// The Vulkan drivers [default: all of them, and then DX12]
    #[arg(long)]
    vulkan: Vec<Vulkan>,
    /// The kinds of test to run on each Vulkan driver [default: all of them]
    #[arg(long, value_delimiter = ',')]
    part: Vec<Part>,
    /// Run only about one test in N, and one in 10 × N of piglit's if N is more than 1
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    #[command(flatten)]
    build: crate::Build,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    /// The Rust tests of the renderer and the state tracker, which always use a debug build
    Tests,
    /// The Rust tests of the command, the window systems and the APIs
    Clients,
    /// The first frame of each benchmark
    Scenes,
    Piglit,
}

/// Goes on after a failure, and lists the failed parts at the end.
pub fn run(options: &Options) -> Result<()> {
    let afterglow = options.build.command()?;
    let drivers = if options.vulkan.is_empty() { Vulkan::value_variants() } else { &options.vulkan };
    let parts = if options.part.is_empty() { Part::value_variants() } else { &options.part };
    let mut failures = Vec::new();
    for &vulkan in drivers {
        let launcher = vulkan.prepare(&afterglow)?;
        let expected_failures = vulkan.expected_failures()?;
        for &part in parts {
            let tally = Tally::new("").expecting(expected_failures.clone()).sampling(options.every);
            let result = match part {
                Part::Tests => run_tests(vulkan, &launcher, &["renderer", "gl"], tally),
                Part::Clients => run_tests(vulkan, &launcher, &["afterglow"], tally),
                // The other drivers' pictures are compared with this one's, which `cargo xtask bench` checks.
                Part::Scenes if vulkan == Vulkan::Own => Ok(()),
                Part::Scenes => compare_scenes(vulkan, &launcher, &afterglow, tally),
                Part::Piglit => run_piglit(vulkan, options),
            };
            failures.extend(result.err().map(|error| format!("{part:?} on {}: {error:#}", vulkan.name())));
        }
    }
    if options.vulkan.is_empty() {
        failures.extend(run_dx12(options).err().map(|error| format!("DX12: {error:#}")));
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

/// Runs `suites`, which are test targets of Cargo's.
fn run_tests(vulkan: Vulkan, launcher: &Launcher, suites: &[&str], mut tally: Tally<'_>) -> Result<()> {
    // This installs what the tests need, and builds them with the machine's own libraries.
    succeed(Command::new(crate::workspace().join("scripts/test.sh")).args(["--quiet", "--no-run"]))?;
    for suite in suites {
        let mut test = cargo("test");
        test.args(["--workspace", "--test", suite, "--"]);
        let command = || {
            let mut command = launcher.command(test.get_program());
            command.current_dir(crate::workspace()).args(test.get_args());
            command
        };
        libtest::run(&mut tally, &format!("{} {suite}", vulkan.name()), command)?;
    }
    tally.finish()
}

fn compare_scenes(vulkan: Vulkan, launcher: &Launcher, afterglow: &Path, mut tally: Tally<'_>) -> Result<()> {
    crate::install_packages(&["xvfb", "libgl-dev", "libx11-dev"])?;
    let folder = folder("matrix")?;
    fs::create_dir_all(&folder)?;
    let xvfb = Xvfb::start()?;
    for name in SCENE_PROGRAMS {
        let program = folder.join(name);
        let source = crate::workspace().join(format!("xtask/src/bench/{name}.c"));
        succeed(Command::new("cc").arg(source).arg("-O1").arg("-o").arg(&program).args(["-lGL", "-lX11", "-lm"]))?;
        for scene in output(&mut Command::new(&program))?.lines() {
            let picture = |vulkan: Vulkan, launcher: &Launcher| {
                let file = folder.join(format!("{scene}-{}.ppm", vulkan.name()));
                let mut command = launcher.command(afterglow);
                command.args(["run", "--"]).arg(&program).args([scene, "0"]).arg(&file);
                command.envs(NO_SETTINGS).env("AFTERGLOW_LOG", "error").env("DISPLAY", xvfb.display());
                let report = output(&mut command)?;
                ensure!(report.contains(" on Afterglow"), "Afterglow did not load: {report}");
                Ok(fs::read(file)?)
            };
            tally.test(&format!("{} {name} {scene}", vulkan.name()), || {
                compare(&picture(vulkan, launcher)?, &picture(Vulkan::Own, &Launcher::own())?, &TOLERANCE)
            });
        }
    }
    tally.finish()
}

fn run_piglit(vulkan: Vulkan, options: &Options) -> Result<()> {
    crate::install_packages(&["piglit", "mesa-utils", "xvfb"])?;
    let every = if options.every.get() > 1 { 10 * options.every.get() } else { 1 };
    let mut arguments = vec!["piglit".into(), format!("--vulkan={}", vulkan.name()), format!("--every={every}")];
    arguments.push("--no-build".into());
    arguments.extend(options.build.release.then(|| "--release".into()));
    piglit::run(&piglit::Options::try_parse_from(arguments)?)
}

fn run_dx12(options: &Options) -> Result<()> {
    let mut arguments = vec!["wine".into(), "--backend=dx12".into(), format!("--every={}", options.every)];
    arguments.extend(options.build.no_build.then(|| "--no-build".into()));
    wine::run(&wine::Options::try_parse_from(arguments)?)
}
