//! OpenArena's own demo, played live, with `frames.c` watching its swaps.

use std::time::SystemTime;

use anyhow::{Context, Result};

use super::driver::{Driver, Run};
use super::recipe::Recipe;
use super::{Bench, text};

pub fn play(bench: &Bench) -> Result<()> {
    let drivers = [Driver::Afterglow, Driver::Zink];
    drivers.into_iter().try_for_each(|driver| driver.check(bench))?;
    let recipe = Recipe::all()?.remove("openarena").context("there is no recipe for OpenArena")?;
    let preload = format!("LD_PRELOAD={}", text(&bench.compile("frames.c", "frames.so", &["-shared", "-fPIC"])?));
    // One home for all the runs, since the shader caches are there.
    let home = recipe.home()?;
    let results = bench.race(drivers, |driver| {
        let start = SystemTime::UNIX_EPOCH.elapsed()?.as_secs_f64();
        let run = Run::of(&mut recipe.command(bench, driver, &home, &["env", &preload]))?;
        let [first, median, slow, peak] = [" first", " median", " slow", " peak"].map(|label| run.number_before(label));
        Ok([(first? - start) * 1e3, median? * 1e3, slow? * 1e3, peak? / 1024.0])
    })?;
    println!("| OpenArena | First frame, ms | Median frame, ms | 99th percentile, ms | Peak memory, MiB |");
    println!("|---|--:|--:|--:|--:|");
    for (driver, [first, median, slow, peak]) in drivers.into_iter().zip(results) {
        println!("| {driver:?} | {first:.0} | {median:.1} | {slow:.1} | {peak:.0} |");
    }
    Ok(())
}
