//! The C clients' cases, and the count of tests that pass.

use std::collections::BTreeSet;
use std::fs;
use std::num::NonZeroUsize;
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
    every: NonZeroUsize,
    expected_failures: BTreeSet<String>,
    passed: usize,
    failed_as_expected: usize,
    /// The tests that did the opposite of what was expected.
    surprises: usize,
}

impl<'a> Tally<'a> {
    pub fn new(filter: &'a str) -> Self {
        let expected_failures = BTreeSet::new();
        Self { filter, every: NonZeroUsize::MIN, expected_failures, passed: 0, failed_as_expected: 0, surprises: 0 }
    }

    /// Takes about one test in `every`.
    pub fn sampling(self, every: NonZeroUsize) -> Self {
        Self { every, ..self }
    }

    /// These tests must fail. A name may leave off its first word, the target or the driver, to stand for the test on all.
    pub fn expecting(self, expected_failures: BTreeSet<String>) -> Self {
        Self { expected_failures, ..self }
    }

    /// Whether [`Self::test`] would run it. A sample goes by the name alone, so a new test does not change the others.
    pub fn chooses(&self, name: &str) -> bool {
        let sum: usize = name.bytes().map(usize::from).sum();
        name.contains(self.filter) && sum % self.every == 0
    }

    pub fn test(&mut self, name: &str, test: impl FnOnce() -> Result<()>) {
        if !self.chooses(name) {
            return;
        }
        let on_any_target = name.split_once(' ').map_or(name, |(_, rest)| rest);
        let must_fail = self.expected_failures.contains(name) || self.expected_failures.contains(on_any_target);
        let (count, verdict) = match test() {
            Ok(()) if must_fail => (&mut self.surprises, "PASSED, but is listed as an expected failure".into()),
            Ok(()) => (&mut self.passed, "ok".into()),
            Err(_) if must_fail => (&mut self.failed_as_expected, "failed, as expected".into()),
            Err(error) => (&mut self.surprises, format!("FAILED: {error:#}")),
        };
        *count += 1;
        println!("{name}: {verdict}");
    }

    pub fn finish(self) -> Result<()> {
        let run = self.passed + self.failed_as_expected + self.surprises;
        ensure!(run > 0, "no test has {:?} in its name", self.filter);
        ensure!(self.surprises == 0, "{} of {run} tests had an unexpected result", self.surprises);
        match self.failed_as_expected {
            0 => println!("All {run} tests passed"),
            failed => println!("{} tests passed, and {failed} failed as expected", self.passed),
        }
        Ok(())
    }
}
