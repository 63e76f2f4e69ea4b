//! The vendors' own shading gives the values that NVIDIA's driver gave, unless that departs from the specification.

use std::fs::{File, read_to_string};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::clients::client;
use crate::support::succeed;

/// How far a program's result may be from NVIDIA's, whose `EX2` and its like are approximations too.
const ARITHMETIC: f32 = 0.002;
/// A dependent lookup magnifies the rounding of the filter before it, and a GPU filters with weights of eight bits.
const FILTERING: f32 = 0.025;

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/vendors").join(name)
}

/// Runs the client `name`, with what `prepare` adds to its command.
fn run(name: &str, prepare: impl FnOnce(&mut Command) -> &mut Command) -> String {
    let folder = TempDir::new().unwrap();
    succeed(prepare(client(folder.path(), &format!("{name}.c"), &[]).arg("afterglow")))
}

/// The lines that the client `name` printed on NVIDIA's driver, each replaced by the line of `specified.txt` that has its label.
fn expected_lines(name: &str) -> Vec<String> {
    let specified = read_to_string(data("specified.txt")).unwrap();
    let prefix = format!("{name} ");
    let mut lines: Vec<_> =
        read_to_string(data(&format!("{name}.nvidia.txt"))).unwrap().lines().map(String::from).collect();
    for correction in specified.lines().filter_map(|line| line.strip_prefix(&prefix)) {
        let (label, _) = correction.rsplit_once(": ").unwrap();
        let line = lines.iter_mut().find(|line| line.starts_with(&format!("{label}: "))).expect(correction);
        correction.clone_into(line);
    }
    lines
}

/// Checks that two lines have the same words, and nearly the same numbers.
#[track_caller]
fn assert_close(found: &str, expected: &str, tolerance: f32) {
    let is_close = |(found, expected): (&str, &str)| match (found.parse::<f32>(), expected.parse::<f32>()) {
        _ if found == expected => true,
        (Ok(found), Ok(expected)) => (found - expected).abs() <= tolerance * expected.abs().max(1.0),
        _ => false,
    };
    let is_as_long = found.split(' ').count() == expected.split(' ').count();
    assert!(is_as_long && found.split(' ').zip(expected.split(' ')).all(is_close), "{found}, not {expected}");
}

#[track_caller]
fn assert_all_close<'a>(found: impl Iterator<Item = &'a str>, expected: &[String], tolerance: f32) {
    let found: Vec<_> = found.collect();
    assert_eq!(found.len(), expected.len());
    found.iter().zip(expected).for_each(|(found, expected)| assert_close(found, expected, tolerance));
}

#[test]
fn assembly_options_and_random_combiners() {
    let found = run("vendors", |client| client.stdin(File::open(data("programs.txt")).unwrap()));
    assert_all_close(found.lines(), &expected_lines("vendors"), ARITHMETIC);
}

#[test]
fn nvidias_own_languages() {
    let input = || File::open(data("languages.txt")).unwrap();
    let lenient = run("nv_programs", |client| client.stdin(input()));
    let strict = run("nv_programs", |client| client.stdin(input()).env("AFTERGLOW_LENIENT_GLSL", "0"));

    // By default more programs load than on NVIDIA's driver, so it is strict mode that must refuse what that refuses.
    let expected = expected_lines("nv_programs");
    let modes = lenient.lines().zip(strict.lines()).zip(&expected);
    let found = modes.map(|((lenient, strict), expected)| if expected.ends_with("refused") { strict } else { lenient });
    assert_all_close(found, &expected, ARITHMETIC);
}

#[test]
fn random_texture_shaders() {
    let found = run("texture_shaders", |client| client);
    assert_all_close(found.lines(), &expected_lines("texture_shaders"), FILTERING);
}
