//! `cargo xtask limits`: small input that asks for endless work or memory.

use std::time::Instant;

use anyhow::{Result, bail, ensure};

use super::{Options, play, script};
use crate::script::{Driver, Grammar, Worker};

/// Fails unless each script's last step gives a GL error or a status of false. Those that are legal have only to end.
pub fn limits(options: &Options) -> Result<()> {
    let grammar = Grammar::load(&["strain"])?;
    let mut worker = Worker::start(Driver::Afterglow, &options.build.command()?)?;
    let mut wrong = Vec::new();
    for name in options.rules(&grammar, &["limits", "extremes"])? {
        let script = script(&grammar, &name)?;
        let is_legal = grammar.alternatives("extremes")?.contains(&name);
        let start = Instant::now();
        let outcome = play(&mut worker, &script).and_then(|observations| match &observations[..] {
            [.., error] if !error.is_zero() => Ok(format!("error {:#06x}", error.values()[0] as u32)),
            _ if is_legal => Ok("done".into()),
            [.., status, error] if status.step == error.step && status.is_zero() => Ok("refused".into()),
            _ => bail!("accepted"),
        });
        wrong.extend(outcome.is_err().then_some(name.clone()));
        println!("{name}, in {:.1?}: {}", start.elapsed(), outcome.unwrap_or_else(|error| error.to_string()));
    }
    ensure!(wrong.is_empty(), "these fail: {wrong:?}");
    Ok(())
}
