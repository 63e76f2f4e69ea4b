//! Runs the tests of a program that Cargo has built with Rust's own harness, and gives each a verdict.

use std::process::Command;

use anyhow::{Result, bail};

use crate::process::output;
use crate::tally::Tally;

/// The most tests that one process runs, so that it ends before a sandbox takes it to have hung.
const AT_A_TIME: usize = 12;

/// Runs the tests that `tally` chooses. Their names there start with `label`. `command` starts the program.
pub fn run(tally: &mut Tally<'_>, label: &str, command: impl Fn() -> Command) -> Result<()> {
    let full_name = |test: &str| format!("{label} {test}");
    let list = output(command().args(["--list", "--format=terse"]))?;
    let tests = list.lines().filter_map(|line| line.trim().strip_suffix(": test"));
    let tests = Vec::from_iter(tests.filter(|test| tally.chooses(&full_name(test))));
    for tests in tests.chunks(AT_A_TIME) {
        let together = command().arg("--exact").args(tests).output()?;
        let together = String::from_utf8_lossy(&together.stdout);
        for test in tests {
            tally.test(&full_name(test), || {
                if together.lines().any(|line| line.trim() == format!("test {test} ... ok")) {
                    return Ok(());
                }
                // It has no verdict if another test ended the process. Alone, it has one, and its own output.
                let alone = command().args(["--exact", "--include-ignored", test]).output()?;
                let has_failed_before = together.contains(&format!("test {test} ... FAILED"));
                if alone.status.success() && !has_failed_before {
                    return Ok(());
                }
                let [before, errors] = [&alone.stdout, &alone.stderr].map(|text| String::from_utf8_lossy(text));
                bail!("{}\n{before}{errors}", alone.status)
            });
        }
    }
    Ok(())
}
