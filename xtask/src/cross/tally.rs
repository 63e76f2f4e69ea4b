//! The C clients' cases, and the count of tests that pass.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

pub fn client(file: &str) -> PathBuf {
    crate::workspace().join("tests/clients").join(file)
}

/// The cases that a client's `main` lists.
pub fn cases(file: &str) -> Result<Vec<String>> {
    let source = fs::read_to_string(client(file))?;
    Ok(source.split("RUN_IF_NAMED(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0.to_owned())).collect())
}

/// Runs the tests that a filter chooses, and counts the results.
pub struct Tally<'a> {
    filter: &'a str,
    run: usize,
    failed: usize,
}

impl<'a> Tally<'a> {
    pub fn new(filter: &'a str) -> Self {
        Self { filter, run: 0, failed: 0 }
    }

    pub fn test(&mut self, name: &str, test: impl FnOnce() -> Result<()>) {
        if name.contains(self.filter) {
            let result = test();
            self.run += 1;
            self.failed += usize::from(result.is_err());
            println!("{name}: {}", result.map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".into()));
        }
    }

    pub fn finish(self) -> Result<()> {
        ensure!(self.run > 0, "no test has {:?} in its name", self.filter);
        ensure!(self.failed == 0, "{} of {} tests failed", self.failed, self.run);
        println!("All {} tests passed", self.run);
        Ok(())
    }
}
