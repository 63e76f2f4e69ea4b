//! The Rust tests of the renderer and the state tracker, built for Windows.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::cross::tally::Tally;
use crate::cross::target::Target;
use crate::process::output;

/// A test target of Cargo's.
pub struct Suite {
    package: &'static str,
    name: &'static str,
}

pub const SUITES: [Suite; 2] = [
    Suite { package: "afterglow-renderer", name: "renderer" },
    Suite { package: "afterglow-state-tracker", name: "gl" },
];

/// The most tests that one process runs, so that it ends before the sandbox takes it to have hung.
const AT_A_TIME: usize = 12;

impl Suite {
    /// Its program, which has the suite's name.
    fn program(&self) -> String {
        format!("{}.exe", self.name)
    }

    /// Runs the tests that `tally` chooses. `run` gives the command for a program in the folder of [`install`].
    pub fn run(&self, target: Target, tally: &mut Tally<'_>, run: impl Fn(&str) -> Command) -> Result<()> {
        let full_name = |test: &str| format!("{} {} {test}", target.name(), self.program());
        let list = output(run(&self.program()).args(["--list", "--format=terse"]))?;
        let tests = list.lines().filter_map(|line| line.trim().strip_suffix(": test"));
        let tests = Vec::from_iter(tests.filter(|test| tally.chooses(&full_name(test))));
        for tests in tests.chunks(AT_A_TIME) {
            let together = run(&self.program()).arg("--exact").args(tests).output()?;
            let together = String::from_utf8_lossy(&together.stdout);
            for test in tests {
                tally.test(&full_name(test), || {
                    if together.lines().any(|line| line.trim() == format!("test {test} ... ok")) {
                        return Ok(());
                    }
                    // It has no verdict if another test ended the process. Alone, it has one, and its own output.
                    let alone = run(&self.program()).args(["--exact", "--include-ignored", test]).output()?;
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
}

/// Brings the suites' programs up to date, and puts them in `folder`.
pub fn install(target: Target, build: &crate::Build, folder: &Path) -> Result<()> {
    if build.no_build {
        return Ok(());
    }
    let mut cargo = target.cargo(build)?;
    // Naming the driver brings in its features. Without them, wgpu would be compiled a second time.
    cargo.arg("--package=afterglow-winsys");
    for suite in &SUITES {
        cargo.args(["--package", suite.package, "--test", suite.name]);
    }
    let mut built = BTreeMap::new();
    for message in output(cargo.arg("--message-format=json-render-diagnostics"))?.lines() {
        let message: serde_json::Value = serde_json::from_str(message)?;
        if let Some((name, program)) = message["target"]["name"].as_str().zip(message["executable"].as_str()) {
            built.insert(name.to_owned(), PathBuf::from(program));
        }
    }
    for suite in &SUITES {
        let program = built.get(suite.name).with_context(|| format!("Cargo has not built {}", suite.name))?;
        fs::copy(program, folder.join(suite.program()))?;
    }
    Ok(())
}
