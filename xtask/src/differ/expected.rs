//! The sequences that are known to mismatch.
//!
//! In the list, each paragraph is a comment that gives a reason, and then lines of a suite's name and its seeds.

use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;

use super::Suite;

#[derive(Debug, PartialEq)]
struct Sequence {
    suite: Suite,
    seed: u64,
}

#[derive(Debug)]
pub struct Expected(Vec<Sequence>);

impl Expected {
    /// Where the list is, in the workspace.
    pub const PATH: &str = "xtask/grammar/expected-mismatches.txt";

    pub fn load() -> Result<Self> {
        let text = fs::read_to_string(crate::workspace().join(Self::PATH));
        text.map_err(Into::into).and_then(|text| Self::parse(&text)).with_context(|| format!("in {}", Self::PATH))
    }

    fn parse(text: &str) -> Result<Self> {
        let mut sequences = Vec::new();
        let mut has_reason = false;
        for line in text.lines() {
            let mut words = line.split_whitespace();
            match words.next() {
                None => has_reason = false,
                Some("#") => has_reason = true,
                Some(name) => {
                    ensure!(has_reason, "`{line}` has no comment above it that gives the reason");
                    let suite = Suite::from_str(name, false).map_err(|_| anyhow!("there is no suite `{name}`"))?;
                    for seed in words {
                        let seed = seed.parse().with_context(|| format!("`{seed}` is no seed"))?;
                        sequences.push(Sequence { suite, seed });
                    }
                }
            }
        }
        Ok(Self(sequences))
    }

    pub fn contains(&self, suite: Suite, seed: u64) -> bool {
        self.0.contains(&Sequence { suite, seed })
    }
}

#[test]
fn a_seed_is_expected_only_in_its_own_suite_and_only_with_a_reason() {
    let expected = Expected::parse("# A reason.\nstate 3 5\npixels 7\n").unwrap();
    assert!(expected.contains(Suite::State, 5) && expected.contains(Suite::Pixels, 7));
    assert!(!expected.contains(Suite::State, 7));
    assert!(Expected::parse("# A reason.\nstate 3\n\nstate 5\n").is_err());
    assert!(Expected::parse("# A reason.\nstates 3\n").is_err());
    Expected::load().unwrap();
}
