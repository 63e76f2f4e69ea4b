//! The checked-in lists of tests, and the failures that are expected among them.
//!
//! `tests/piglit/LIST.txt` has a test's name on each line. `tests/piglit/expected/LIST.txt` has paragraphs: `#` lines
//! that give a cause, then the names of the tests that fail for it. Beside those, `strict.txt` has the tests of any
//! list whose own shaders need `lenient-glsl`, and `lenient.txt` those that demand a refusal without saying so in a file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// One named list.
pub struct List {
    pub tests: BTreeSet<String>,
    pub expected_failures: BTreeSet<String>,
}

/// Every list, by name.
pub fn load() -> Result<BTreeMap<String, List>> {
    let folder = crate::workspace().join("tests/piglit");
    let mut lists = BTreeMap::new();
    for entry in fs::read_dir(&folder)? {
        let file = entry?.file_name();
        let Some(name) = file.to_str().and_then(|file| file.strip_suffix(".txt")) else { continue };
        let tests = names(&read(&folder.join(&file))?);
        let expected = folder.join("expected").join(&file);
        let expected_failures = failures(&read(&expected)?).with_context(|| expected.display().to_string())?;
        if let Some(stray) = expected_failures.difference(&tests).next() {
            anyhow::bail!("{}: \"{stray}\" is not in the list {name}", expected.display());
        }
        lists.insert(name.to_owned(), List { tests, expected_failures });
    }
    Ok(lists)
}

/// The tests that fail only with `lenient-glsl` on, or only with it off.
pub fn mode_failures(is_lenient: bool) -> Result<BTreeSet<String>> {
    let file = if is_lenient { "lenient.txt" } else { "strict.txt" };
    failures_in(&crate::workspace().join("tests/piglit/expected").join(file))
}

/// The names in a file of expected failures.
pub fn failures_in(path: &Path) -> Result<BTreeSet<String>> {
    failures(&read(path)?).with_context(|| path.display().to_string())
}

/// The names in a text that has one on each line.
pub fn names(text: &str) -> BTreeSet<String> {
    lines(text).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().map(str::trim)
}

fn failures(text: &str) -> Result<BTreeSet<String>> {
    let mut failures = BTreeSet::new();
    let mut has_cause = false;
    for (line, number) in lines(text).zip(1..) {
        if line.is_empty() || line.starts_with('#') {
            has_cause = !line.is_empty();
        } else {
            ensure!(has_cause, "line {number}: \"{line}\" needs a `# cause` line at the head of its paragraph");
            failures.insert(line.to_owned());
        }
    }
    Ok(failures)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_covers_its_paragraph() {
        assert_eq!(failures("\u{feff}# why\r\na \r\nb c\r\n").unwrap(), names("a\nb c"));
        assert!(failures("# why\na\n\nb\n").unwrap_err().to_string().starts_with("line 4"));
    }

    #[test]
    fn the_checked_in_lists_are_well_formed() {
        let lists = load().unwrap();
        assert!(lists.contains_key("core"));
        for name in [false, true].into_iter().flat_map(|is_lenient| mode_failures(is_lenient).unwrap()) {
            assert!(lists.values().any(|list| list.tests.contains(&name)), "{name} is in no list");
        }
    }
}
