//! `cargo xtask bench`: Afterglow's speed beside Zink's and llvmpipe's, measured in one run.
//!
//! Each benchmark prints a Markdown table. It fails if a picture is wrong, and never because of a time.

mod driver;
mod games;
mod openarena;
mod recipe;
mod scenes;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::vulkan::{Launcher, Vulkan};
use crate::xvfb::Xvfb;
use driver::{Driver, Run, Work};

/// What to measure, and how often.
#[derive(clap::Args)]
pub struct Options {
    #[arg(value_enum, default_value_t)]
    benchmark: Benchmark,
    /// Scenes or games, such as `sprites` [default: all of them]
    names: Vec<String>,
    /// The two drivers to compare with, in `scenes`, `cliffs` and `games`
    #[arg(long, num_args = 2, action = clap::ArgAction::Set, default_values = ["zink", "llvmpipe"], value_name = "DRIVER")]
    peers: Vec<Driver>,
    /// Timed runs of each driver. The median counts
    #[arg(long, default_value = "3")]
    runs: NonZeroUsize,
    /// Skip the untimed first run, because the drivers' shader caches are warm
    #[arg(long)]
    warm: bool,
    /// Turn the software rasteriser off, which is nearer to life on a GPU
    #[arg(long)]
    no_raster: bool,
    /// Run all three drivers on the Mesa of Debian unstable
    #[arg(long)]
    new_mesa: bool,
    /// Run Afterglow as the least device that wgpu supports
    #[arg(long)]
    baseline: bool,
    /// Where the games' traces are kept [default: in the target folder]
    #[arg(long, value_name = "FOLDER")]
    traces: Option<PathBuf>,
    /// Use the release build as it was last built
    #[arg(long)]
    no_build: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Benchmark {
    /// Time ten call patterns of old programs
    #[default]
    Scenes,
    /// Time thirty call patterns that are hard to merge
    Cliffs,
    /// Time the scenes with ten times the draws
    Scaling,
    /// Count the scenes' instructions on wgpu's noop back end
    Instructions,
    /// Time replays of Debian's games, which it records first
    Games,
    /// Replay those games once on Afterglow, and time nothing
    Replays,
    /// Play OpenArena for its first frame, slowest frames and peak memory
    Openarena,
}

/// What every benchmark runs on.
struct Bench<'a> {
    options: &'a Options,
    afterglow: PathBuf,
    /// Starts each driver on the Mesa that was asked for.
    launcher: Launcher,
    folder: PathBuf,
    xvfb: Xvfb,
}

pub fn run(options: &Options) -> Result<()> {
    crate::install_packages(&["xvfb", "libgl1-mesa-dri", "libgl-dev", "libx11-dev", "mesa-utils", "time"])?;
    let afterglow = crate::Build { release: true, no_build: options.no_build }.command()?;
    let folder = crate::target_folder()?.join("bench");
    fs::create_dir_all(&folder)?;
    let launcher = if options.new_mesa { Vulkan::NewLavapipe.prepare(&afterglow)? } else { Launcher::own() };
    let bench = Bench { options, afterglow, launcher, folder, xvfb: Xvfb::start()? };
    match options.benchmark {
        Benchmark::Scenes => scenes::time(&bench, "scenes.c"),
        Benchmark::Cliffs => scenes::time(&bench, "cliffs.c"),
        Benchmark::Scaling => scenes::scale(&bench),
        Benchmark::Instructions => scenes::count_instructions(&bench),
        Benchmark::Games => games::time(&bench),
        Benchmark::Replays => games::replay(&bench),
        Benchmark::Openarena => openarena::play(&bench),
    }
}

impl Bench<'_> {
    /// Afterglow and its two peers.
    fn drivers(&self) -> [Driver; 3] {
        [Driver::Afterglow, self.options.peers[0], self.options.peers[1]]
    }

    /// The names that were asked for, or else `all`.
    fn chosen(&self, all: impl IntoIterator<Item = String>) -> Vec<String> {
        if self.options.names.is_empty() { all.into_iter().collect() } else { self.options.names.clone() }
    }

    /// Compiles one of this folder's C files.
    fn compile(&self, source: &str, product: &str, flags: &[&str]) -> Result<PathBuf> {
        let source = crate::workspace().join("xtask/src/bench").join(source);
        let product = self.folder.join(product);
        crate::process::succeed(Command::new("cc").arg("-O2").arg(source).arg("-o").arg(&product).args(flags))?;
        Ok(product)
    }

    /// The median of each of `M` figures for each of `N` contenders. They take turns, so a busy moment slows them alike.
    fn race<T: Copy, const N: usize, const M: usize>(
        &self,
        contenders: [T; N],
        measure: impl Fn(T) -> Result<[f64; M]>,
    ) -> Result<[[f64; M]; N]> {
        let untimed = usize::from(!self.options.warm);
        let mut results = [const { Vec::new() }; N];
        for _ in 0..untimed + self.options.runs.get() {
            for (&contender, results) in contenders.iter().zip(&mut results) {
                results.push(measure(contender)?);
            }
        }
        Ok(results.map(|results| {
            std::array::from_fn(|figure| {
                let mut values = Vec::from_iter(results[untimed..].iter().map(|result| result[figure]));
                values.sort_by(f64::total_cmp);
                values[values.len() / 2]
            })
        }))
    }

    /// Prints a table of `unit`s and ratios, and what the last run's frames came to on Afterglow.
    fn compare(&self, names: &[String], unit: &str, command: impl Fn(&str) -> Result<Timed>) -> Result<()> {
        let [_, first, second] = self.drivers();
        let columns =
            format!("{unit} | × {first:?} | × {second:?} | Thread, ms | Peak, MiB | {first:?}'s | {}", Work::HEADINGS);
        println!("| | {columns} |\n|---|{}", "--:|".repeat(columns.split('|').count()));
        let mut all_ratios = Vec::new();
        for name in names {
            let timed = command(name)?;
            let work = std::cell::Cell::new(None);
            let timed_out = std::cell::Cell::new(None);
            let [[ours, thread, peak], [first, _, first_peak], [second, ..]] = self.race(self.drivers(), |driver| {
                let run = match timed_out.get() == Some(driver) {
                    true => None,
                    false => driver.run_measuring_memory(self, &timed.program, &timed.arguments, timed.most_seconds)?,
                };
                // Zink hangs in one scene and crashes in another, which is no reason to stop.
                let is_usable = |run: &_| driver == Driver::Afterglow || Run::number_before(run, timed.label).is_ok();
                let Some(run) = run.filter(is_usable) else {
                    timed_out.set(Some(driver));
                    return Ok([f64::NAN; 3]);
                };
                work.set(run.work().or(work.get()));
                Ok([run.number_before(timed.label)?, run.thread_time().unwrap_or(f64::NAN), run.peak_mebibytes()?])
            })?;
            let ratios = [first / ours, second / ours];
            let thread = if thread.is_nan() { String::new() } else { format!("{thread:.2}") };
            println!(
                "| {name} | {ours:.2} | {:.2} | {:.2} | {thread} | {peak:.0} | {first_peak:.0} | {} |",
                ratios[0],
                ratios[1],
                work.get().unwrap_or_default()
            );
            all_ratios.push(ratios);
        }
        let [first, second] = [0, 1].map(|peer| geometric_mean(all_ratios.iter().map(|ratios| ratios[peer])));
        println!("| Geometric mean | | {first:.2} | {second:.2} |");
        Ok(())
    }
}

/// A program that prints its own time, just before `label`.
struct Timed {
    program: PathBuf,
    arguments: Vec<String>,
    label: &'static str,
    most_seconds: u32,
}

/// The mean of those `ratios` that are numbers.
fn geometric_mean(ratios: impl Iterator<Item = f64>) -> f64 {
    let logarithms = Vec::from_iter(ratios.filter(|ratio| !ratio.is_nan()).map(f64::ln));
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

fn text(path: &Path) -> String {
    path.display().to_string()
}
