//! `cargo xtask bench`: times the call patterns of `scenes.c` on Afterglow, Zink and llvmpipe, in one run.

mod driver;

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::xvfb::Xvfb;
use driver::{Driver, Scenes};

/// The share of a picture's lit pixels that may differ from llvmpipe's.
const MOST_WRONG: f64 = 0.01;

/// What to time, and for how long.
#[derive(clap::Args)]
pub struct Options {
    /// Scenes, such as `sprites` [default: all of them]
    scenes: Vec<String>,
    /// Timed runs of each driver, after one to warm up. The median counts
    #[arg(long, default_value = "3")]
    runs: NonZeroUsize,
    /// Seconds in a run
    #[arg(long, default_value_t = 0.7)]
    seconds: f64,
    /// Use the release build as it was last built
    #[arg(long)]
    no_build: bool,
}

/// Prints a Markdown table. It fails if a picture is wrong, and never because of a time.
pub fn run(options: &Options) -> Result<()> {
    let afterglow = crate::Build { release: true, no_build: options.no_build }.command()?;
    let folder = crate::target_folder()?.join("bench");
    fs::create_dir_all(&folder)?;
    let (program, source) = (folder.join("scenes"), crate::workspace().join("xtask/src/bench/scenes.c"));
    let compiled = Command::new("cc").arg("-O2").arg(source).arg("-o").arg(&program).args(["-lGL", "-lX11"]).status();
    ensure!(compiled?.success(), "scenes.c needs Debian's libgl-dev and libx11-dev");
    let scenes = Scenes { program, afterglow, xvfb: Xvfb::start()? };

    println!("| Scene | ms a frame | × Zink | × llvmpipe | GPU draws | Passes | KiB uploaded | Pipelines |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut ratios = Vec::new();
    for scene in if options.scenes.is_empty() { scenes.names()? } else { options.scenes.clone() } {
        check_picture(&scenes, &scene, &folder)?;
        let [ours, zink, llvmpipe] = median_times(&scenes, &scene, options)?;
        let ([draws, passes, bytes], pipelines) = scenes.work(&scene)?;
        let (zink, llvmpipe, kib) = (zink / ours, llvmpipe / ours, bytes / 1024);
        println!("| {scene} | {ours:.2} | {zink:.2} | {llvmpipe:.2} | {draws} | {passes} | {kib} | {pipelines} |");
        ratios.push([zink, llvmpipe]);
    }
    let [zink, llvmpipe] =
        [0, 1].map(|peer| (ratios.iter().map(|it| it[peer].ln()).sum::<f64>() / ratios.len() as f64).exp());
    println!("| Geometric mean | | {zink:.2} | {llvmpipe:.2} | | | | |");
    Ok(())
}

/// Each driver's milliseconds for a frame. They take turns, so that a busy moment slows them alike.
fn median_times(scenes: &Scenes, scene: &str, options: &Options) -> Result<[f64; 3]> {
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..=options.runs.get() {
        for (driver, times) in [Driver::Afterglow, Driver::Zink, Driver::Llvmpipe].into_iter().zip(&mut times) {
            times.push(scenes.time(driver, scene, options.seconds)?);
        }
    }
    Ok(times.map(|mut times| {
        times[1..].sort_by(f64::total_cmp);
        times[1 + options.runs.get() / 2]
    }))
}

fn check_picture(scenes: &Scenes, scene: &str, folder: &Path) -> Result<()> {
    let pixels = |driver| -> Result<Vec<u8>> {
        let path = folder.join(format!("{scene}-{driver:?}.ppm"));
        scenes.save_picture(driver, scene, &path)?;
        Ok(fs::read(path)?.splitn(2, |&byte| byte == b'\n').nth(1).context("the picture is not a PPM")?.to_vec())
    };
    let (ours, theirs) = (pixels(Driver::Afterglow)?, pixels(Driver::Llvmpipe)?);
    let pairs = || ours.chunks(3).zip(theirs.chunks(3));
    let lit = pairs().filter(|(a, b)| a.iter().chain(*b).any(|&channel| channel > 0)).count();
    let wrong = pairs().filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8)).count();
    ensure!(
        lit > 0 && wrong as f64 <= MOST_WRONG * lit as f64,
        "{scene}: {wrong} of {lit} pixels differ; see {}",
        folder.display()
    );
    Ok(())
}
