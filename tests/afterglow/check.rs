//! `afterglow check`. The `check` crate's own tests show that it expects the right pictures.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::support::afterglow;

fn check(arguments: &[&str]) -> Command {
    let mut command = afterglow();
    command.arg("check").args(arguments);
    command
}

/// The report of a command that must end with `status`.
#[track_caller]
fn report(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(status), "{report}{}", String::from_utf8_lossy(&output.stderr));
    report
}

#[track_caller]
fn assert_has(report: &str, parts: &[&str]) {
    let words = Vec::from_iter(report.split_whitespace()).join(" ");
    for part in parts {
        assert!(words.contains(part), "`{part}` is not in:\n{report}");
    }
}

#[test]
fn every_check_passes_with_and_without_optional_features() {
    let count = report(&mut check(&["--list"]), 0).lines().count();
    for features in ["all", "baseline"] {
        let report = report(&mut check(&["--features", features]), 0);
        let version = concat!("Afterglow: ", env!("CARGO_PKG_VERSION"));
        assert_has(&report, &[version, "System:", "Adapter:", "Back end:", &format!("features = \"{features}\"")]);
        assert_has(&report, &[&format!("{count} passed, 0 failed, 0 skipped")]);
    }
}

#[test]
fn the_file_chooses_the_device_but_changes_no_picture() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("afterglow.toml");
    let settings = "features = 'baseline'\nscale = 2\nsamples = 4\nclamp-to-edge = true\nanisotropy = 16\nscael = 2";
    fs::write(&file, settings).unwrap();
    let mut command = check(&["texture-wrap", "mipmaps", "lines", "fog", "--skip", "fog"]);
    let report = report(command.env("AFTERGLOW_CONFIG", &file).env_remove("AFTERGLOW_FEATURES"), 0);
    assert_has(&report, &["features = \"baseline\"", "a setting is ignored", "3 passed, 0 failed"]);
    assert!(!report.contains("clamp-to-edge") && !report.contains(folder.path().to_str().unwrap()), "{report}");
}

#[test]
fn without_its_adapter_it_fails_and_says_why() {
    let report = report(&mut check(&["--adapter", "Voodoo 2"]), 1);
    assert_has(&report, &["adapter = \"Voodoo 2\"", "FAILED:", "matches `voodoo 2`"]);
}

#[test]
fn a_name_that_no_check_has_is_refused() {
    assert_eq!(report(&mut check(&["primitive"]), 2), "");
}

/// These run on a stand-in for Vulkan's loader, which makes the GPU misbehave.
#[cfg(target_os = "linux")]
mod on_a_faulty_gpu {
    use super::*;
    use crate::faults::build_loader;
    use crate::support::Picture;

    fn check_with_loader(folder: &TempDir, arguments: &[&str]) -> Command {
        build_loader(folder.path(), "vulkan.c", &[]);
        let mut command = check(arguments);
        command.current_dir(folder).env("LD_LIBRARY_PATH", folder.path());
        command
    }

    #[test]
    fn a_wrong_picture_is_described_and_saved() {
        let folder = TempDir::new().unwrap();
        let mut command = check_with_loader(&folder, &["orientation", "fog", "--pictures", "saved"]);
        let report = report(command.env("GPU_IGNORES_SCISSOR", "1"), 1);
        // The scissor should have left 10×7 of the tile's 16×16 pixels.
        let fault = "the scissor: 186 wrong pixels; (0, 32) should be [49-53, 49-53, 100-104, 151-155], and is \
            [255, 153, 51, 204]";
        assert_has(&report, &["orientation FAILED", fault, "fog ok", "1 passed, 1 failed"]);

        // The top left pixel of each panel: what was seen, what was expected, and that it is wrong.
        let picture = Picture::open(&folder.path().join("saved/orientation.png"));
        assert_eq!([0, 200, 400].map(|y| picture.rgb(0, y)), [[255, 153, 51], [51, 51, 102], [255, 0, 0]]);
    }

    #[test]
    fn a_lost_device_fails_one_check_and_the_rest_go_on() {
        let folder = TempDir::new().unwrap();
        let mut command = check_with_loader(&folder, &["primitives", "orientation", "fog"]);
        let report = report(command.env("GPU_RESET_AT_SUBMISSION", "1"), 1);
        assert_has(&report, &["primitives FAILED the device was lost", "orientation ok fog ok", "2 passed, 1 failed"]);
    }
}
