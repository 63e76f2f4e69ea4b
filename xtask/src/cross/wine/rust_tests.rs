//! The Rust tests of the renderer and the state tracker, built for Windows.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cross::target::Target;
use crate::libtest;
use crate::process::output;
use crate::tally::Tally;

/// A test target of Cargo's.
pub struct Suite {
    package: &'static str,
    name: &'static str,
}

pub const SUITES: [Suite; 2] = [
    Suite { package: "afterglow-renderer", name: "renderer" },
    Suite { package: "afterglow-state-tracker", name: "gl" },
];

impl Suite {
    /// Its program, which has the suite's name.
    fn program(&self) -> String {
        format!("{}.exe", self.name)
    }

    /// Runs the tests that `tally` chooses. `run` gives the command for a program in the folder of [`install`].
    pub fn run(&self, target: Target, tally: &mut Tally<'_>, run: impl Fn(&str) -> Command) -> Result<()> {
        libtest::run(tally, &format!("{} {}", target.name(), self.program()), || run(&self.program()))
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
