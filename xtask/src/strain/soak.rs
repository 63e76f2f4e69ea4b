//! `cargo xtask soak`: long runs.

use anyhow::{Context, Result, ensure};

use super::{Options, samples, script};
use crate::script::{Driver, Grammar, Usage, Worker};

/// Allocators keep some of what is freed. A leak of 210 bytes a frame is more than this.
const MOST_GROWTH_KIB: u32 = 8192;
/// A flood's peak depends on how many batches are on their way at once, so it has a ceiling instead.
const MOST_IN_A_FLOOD_KIB: u32 = 1 << 20;
/// The first of so many parts of a run is its warm-up. Each script says which bounded cache fills in that time.
const PARTS: usize = 5;

/// Fails if memory, threads or file descriptors ever go past the most that they reached in a run's warm-up.
pub fn soak(options: &Options) -> Result<()> {
    let grammar = Grammar::load(&["strain"])?;
    let afterglow = options.build.command()?;
    let mut growing = Vec::new();
    println!("| Run | Most resident MiB in each fifth | Threads | Descriptors |\n|---|---|--:|--:|");
    for name in options.rules(&grammar, &["soaks", "floods"])? {
        let driver = if name == "constants" { Driver::Noop } else { Driver::Uncached };
        let mut worker = Worker::start(driver, &afterglow)?;
        let script = script(&grammar, &name)?;
        worker.seconds = 3600;
        let mut all = Vec::new();
        // Each play has a context of its own.
        for _ in 0..if name == "contexts" { 1000 } else { 1 } {
            all.extend(samples(&mut worker, &script).with_context(|| name.clone())?);
        }
        ensure!(all.len() >= PARTS, "{name} takes too few samples");
        let most = |part: &[Usage], field: fn(&Usage) -> u32| part.iter().map(field).max().unwrap_or(0);
        let part = all.len().div_ceil(PARTS);
        let (warm_up, rest) = all.split_at(part);
        let change = |field: fn(&Usage) -> u32| (most(warm_up, field), most(rest, field));
        let memory = change(|it| it.resident_kib);
        let threads = change(|it| it.threads);
        let descriptors = change(|it| it.descriptors);

        let mebibytes = |part| format!("{:.1}", f64::from(most(part, |it| it.resident_kib)) / 1024.0);
        let parts = Vec::from_iter(all.chunks(part).map(mebibytes)).join(", ");
        println!("| `{name}` | {parts} | {} → {} | {} → {} |", threads.0, threads.1, descriptors.0, descriptors.1);
        let is_flood = grammar.alternatives("floods")?.contains(&name);
        let ceiling = if is_flood { MOST_IN_A_FLOOD_KIB } else { memory.0 + MOST_GROWTH_KIB };
        if memory.0.max(memory.1) > ceiling || threads.1 > threads.0 || descriptors.1 > descriptors.0 {
            growing.push(name);
        }
    }
    ensure!(growing.is_empty(), "these grow: {growing:?}");
    Ok(())
}
