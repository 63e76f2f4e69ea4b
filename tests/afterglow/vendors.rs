//! NVIDIA's assembly options and register combiners give the values that NVIDIA's own driver gave.

use std::fs::{File, read_to_string};
use std::path::Path;

use tempfile::TempDir;

use crate::clients::client;
use crate::support::succeed;

/// Whether two lines have nearly the same numbers, or the same word.
fn is_close(found: &str, expected: &str) -> bool {
    found.split(' ').zip(expected.split(' ')).all(|(found, expected)| {
        match (found.parse::<f32>(), expected.parse::<f32>()) {
            (Ok(found), Ok(expected)) => (found - expected).abs() <= 0.002 * expected.abs().max(1.0),
            _ => found == expected,
        }
    })
}

#[test]
fn programs_and_random_combiners_give_the_recorded_values() {
    let folder = TempDir::new().unwrap();
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/vendors");
    let input = File::open(data.join("programs.txt")).unwrap();
    let found = succeed(client(folder.path(), "vendors.c", &[]).arg("afterglow").stdin(input));
    let recorded = read_to_string(data.join("nvidia.txt")).unwrap();
    assert_eq!(found.lines().count(), recorded.lines().count());

    let programs = read_to_string(data.join("programs.txt")).unwrap();
    let mut programs = programs.lines().filter(|line| line.starts_with("NV_"));
    for (line, (found, recorded)) in (1..).zip(found.lines().zip(recorded.lines())) {
        let case = programs.next().unwrap_or("random combiners");
        let expected = case.split_once("# specified: ").map_or(recorded, |(_, specified)| specified);
        assert!(is_close(found, expected), "line {line}, {case}: {found}, not {expected}");
    }
}
