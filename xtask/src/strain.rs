//! `cargo xtask soak` and `cargo xtask limits`: the scripts of `xtask/grammar/strain.txt`, under the cap on memory.

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;

use crate::script::{Driver, Grammar, Observation, Worker};

/// Allocators keep some of what is freed. A leak of 500 bytes a frame is more than this.
const MOST_GROWTH_KIB: f64 = 8192.0;

/// Which scripts to run.
#[derive(clap::Args)]
pub struct Options {
    /// Rules of xtask/grammar/strain.txt [default: all of the task's]
    names: Vec<String>,
    #[command(flatten)]
    build: crate::Build,
}

impl Options {
    /// The name and the script of each rule that is asked for, or else of those in `list`.
    fn scripts(&self, list: &str) -> Result<Vec<(String, String)>> {
        let grammar = Grammar::load(&["strain"])?;
        let names = if self.names.is_empty() { grammar.alternatives(list)? } else { &self.names };
        names.iter().map(|name| Ok((name.clone(), grammar.generate(name, &mut Rng::with_seed(0))?))).collect()
    }
}

/// Fails if memory, threads or file descriptors grow in the second half of a long run, when pools have filled.
pub fn soak(options: &Options) -> Result<()> {
    let (afterglow, mut growing) = (options.build.command()?, Vec::new());
    println!("| Run | Resident KiB | Threads | Descriptors |\n|---|--:|--:|--:|");
    for (name, script) in options.scripts("soaks")? {
        let (mut worker, mut samples) = (Worker::start(Driver::Afterglow, &afterglow)?, Vec::new());
        worker.seconds = 3600;
        // Each play has a context of its own.
        for _ in 0..if name == "contexts" { 1000 } else { 1 } {
            for observation in play(&mut worker, &script)? {
                ensure!(observation.call != Observation::ERROR || observation.is_zero(), "{name} has a GL error");
                samples.extend((observation.call == Observation::USAGE).then(|| observation.values()));
            }
        }
        let (last, early) = (samples.last().context("the script takes no sample")?, &samples[samples.len() / 2]);
        let [memory, threads, descriptors] = [0, 1, 2].map(|at| format!("{} → {}", early[at], last[at]));
        println!("| {name} | {memory} | {threads} | {descriptors} |");
        if last[0] > early[0] + MOST_GROWTH_KIB || last[1] > early[1] || last[2] > early[2] {
            growing.push(name);
        }
    }
    ensure!(growing.is_empty(), "these grow: {growing:?}");
    Ok(())
}

/// Fails unless each script's last step gives a GL error, or a status of false.
pub fn limits(options: &Options) -> Result<()> {
    let mut worker = Worker::start(Driver::Afterglow, &options.build.command()?)?;
    let mut wrong = Vec::new();
    for (name, script) in options.scripts("limits")? {
        let start = Instant::now();
        let outcome = play(&mut worker, &script).and_then(|observations| match &observations[..] {
            [.., error] if !error.is_zero() => Ok(format!("error {:#06x}", error.values()[0] as u32)),
            [.., status, error] if status.step == error.step && status.is_zero() => Ok("refused".into()),
            _ => bail!("accepted"),
        });
        wrong.extend(outcome.is_err().then_some(name.clone()));
        println!("{name}, in {:.1?}: {}", start.elapsed(), outcome.unwrap_or_else(|error| error.to_string()));
    }
    ensure!(wrong.is_empty(), "these are not refused: {wrong:?}");
    Ok(())
}

fn play(worker: &mut Worker, script: &str) -> Result<Vec<Observation>> {
    worker.play(script, 0)?.or_else(|failure| bail!("{failure}"))
}
