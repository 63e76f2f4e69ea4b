//! `cargo xtask scale`: what ten times the input costs.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{Options, samples, script};
use crate::script::{Driver, Grammar, Worker};

/// How much more ten times the input may cost. Caches and tables that double explain up to twice ten, and a cost that
/// goes with the square is a hundred.
const MOST_RATIO: f64 = 20.0;
/// Less memory than this is lost in what the allocator already holds.
const LEAST_MIB: f64 = 2.0;

struct Cost {
    milliseconds: f64,
    mebibytes: f64,
}

/// Fails if CPU time or memory grows much faster than the input. No GPU draws, so the costs are Afterglow's and wgpu's.
pub fn scale(options: &Options) -> Result<()> {
    let grammar = Grammar::load(&["strain"])?;
    let afterglow = options.build.command()?;
    let mut steep = Vec::new();
    println!("| Input | CPU ms at 1× | At 10× | Peak MiB at 1× | At 10× |\n|---|--:|--:|--:|--:|");
    for name in options.rules(&grammar, &["scales"])? {
        let at = |times| cost(&afterglow, &script(&grammar, &format!("<times:={times}>{name}"))?);
        let one = at(1).with_context(|| name.clone())?;
        let ten = at(10).with_context(|| name.clone())?;
        println!(
            "| `{name}` | {:.1} | {:.1} | {:.1} | {:.1} |",
            one.milliseconds, ten.milliseconds, one.mebibytes, ten.mebibytes
        );
        if (ten.milliseconds / one.milliseconds).max(ten.mebibytes / one.mebibytes.max(LEAST_MIB)) > MOST_RATIO {
            steep.push(name);
        }
    }
    ensure!(steep.is_empty(), "these grow faster than their input: {steep:?}");
    Ok(())
}

/// What a new process uses between the two samples of a script.
fn cost(afterglow: &Path, script: &str) -> Result<Cost> {
    let [before, after] = samples(&mut Worker::start(Driver::Noop, afterglow)?, script)?[..] else {
        bail!("the script must take two samples");
    };
    Ok(Cost {
        milliseconds: f64::from(after.cpu_microseconds.wrapping_sub(before.cpu_microseconds)) / 1000.0,
        mebibytes: f64::from(after.peak_kib.saturating_sub(before.resident_kib)) / 1024.0,
    })
}
