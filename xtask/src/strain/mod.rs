//! The tasks that play the scripts of `xtask/grammar/strain.txt`, under the cap on memory.

mod limits;
mod scale;
mod soak;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;

use crate::script::{Grammar, Observation, Usage, Worker};
pub use limits::limits;
pub use scale::scale;
pub use soak::soak;

/// Which scripts to run.
#[derive(clap::Args)]
pub struct Options {
    /// Rules of xtask/grammar/strain.txt [default: all of the task's]
    names: Vec<String>,
    #[command(flatten)]
    build: crate::Build,
}

impl Options {
    /// The rules that are asked for, or else all of those in `lists`.
    fn rules(&self, grammar: &Grammar, lists: &[&str]) -> Result<Vec<String>> {
        let all = lists.iter().map(|list| grammar.alternatives(list)).collect::<Result<Vec<_>>>()?;
        Ok(if self.names.is_empty() { all.concat() } else { self.names.clone() })
    }
}

fn script(grammar: &Grammar, rule: &str) -> Result<String> {
    grammar.generate(rule, &mut Rng::with_seed(0))
}

fn play(worker: &mut Worker, script: &str) -> Result<Vec<Observation>> {
    worker.play(script, 0)?.or_else(|failure| bail!("{failure}"))
}

/// Plays a script that must have no GL error, and returns what each `usage()` saw.
fn samples(worker: &mut Worker, script: &str) -> Result<Vec<Usage>> {
    let observations = play(worker, script)?;
    for error in observations.iter().filter(|observation| observation.call == Observation::ERROR) {
        ensure!(error.is_zero(), "step {} has the GL error {:#06x}", error.step, error.values()[0] as u32);
    }
    Ok(observations.iter().filter_map(Usage::observed).collect())
}
