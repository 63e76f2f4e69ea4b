//! The `afterglow` command.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::clients::client;
use crate::support::{afterglow, built, succeed};
use crate::xvfb::Xvfb;

/// Runs a command that must fail, and returns its status and what it said.
fn fail(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    assert!(!output.status.success());
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn run_becomes_the_program() {
    let mut command = afterglow();
    command.args(["run", "--", "sh", "-c", r#"echo "$$ $1 ${LD_LIBRARY_PATH#*:}"; exit 7"#, "sh", "--help me"]);
    let child = command.env("LD_LIBRARY_PATH", "/games/lib").stdout(Stdio::piped()).spawn().unwrap();
    let expected = format!("{} --help me /games/lib\n", child.id());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8(output.stdout).unwrap()), (Some(7), expected));
}

#[test]
fn run_finds_the_driver_beside_itself() {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let driver = folder.path().join("libafterglow_driver.so");
    fs::hard_link(built("afterglow"), folder.path().join("afterglow")).unwrap();
    let mut command = Command::new(folder.path().join("afterglow"));
    command.env_clear().env("TMPDIR", folder.path()).env("HOME", folder.path());
    command.args(["run", "/bin/sh", "-c", "cat $LD_LIBRARY_PATH/libGLX_$__GLX_VENDOR_LIBRARY_NAME.so.0"]);
    fs::write(driver, "this driver").unwrap();
    assert_eq!(succeed(&mut command), "this driver");
}

#[test]
fn run_keeps_only_nvidias_egl_vendor_behind_its_own() {
    let mut command = afterglow();
    command.args(["run", "--", "printenv", "__EGL_VENDOR_LIBRARY_FILENAMES"]);
    let vendors = succeed(command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "/a/50_mesa.json:/b/10_nvidia.json"));
    assert!(vendors.ends_with("/egl.json:/b/10_nvidia.json\n") && !vendors.contains("mesa"), "{vendors}");
}

#[test]
fn run_names_a_missing_program() {
    let (status, message) = fail(afterglow().args(["run", "--", "./no-such-game"]));
    assert_eq!(status, 127);
    assert!(message.contains("./no-such-game"), "{message}");
}

#[test]
fn info_shows_the_adapter_and_the_version() {
    let info = succeed(afterglow().arg("info"));
    for expected in ["Adapter: ", "Back end: ", "Renderer: Afterglow", "OpenGL: 2.1", "GL_ARB_multitexture"] {
        assert!(info.contains(expected), "{info}");
    }
}

#[test]
fn without_an_adapter_both_say_what_to_install() {
    let (folder, xvfb) = (TempDir::new().unwrap(), Xvfb::start().unwrap());
    let mut run = client(folder.path(), "glx.c", &[]);
    run.arg("contexts_share_and_copy").env("DISPLAY", xvfb.display());
    for command in [&mut run, afterglow().arg("info")] {
        let (_, message) = fail(command.envs([("VK_DRIVER_FILES", "/none"), ("VK_ICD_FILENAMES", "/none")]));
        assert!(message.contains("mesa-vulkan-drivers"), "{message}");
    }
}

#[test]
fn shader_converts_an_int_in_glsl_110_unless_it_is_told_to_be_strict() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("double.frag");
    fs::write(&file, "void main() { gl_FragColor = 2 * gl_Color; }").unwrap();
    let mut command = afterglow();
    command.arg("shader").arg(file).args(["--emit", "wgsl"]);
    let (_, message) = fail(command.env("AFTERGLOW_LENIENT_GLSL", "false"));
    assert!(message.contains("AFTERGLOW_LENIENT_GLSL=1"), "{message}");
    assert!(succeed(command.env("AFTERGLOW_LENIENT_GLSL", "1")).contains("@fragment"));
    let by_default = command.env_remove("AFTERGLOW_LENIENT_GLSL").output().unwrap();
    assert!(by_default.status.success() && by_default.stderr.starts_with(b"warning"), "{by_default:?}");
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let home = TempDir::new().unwrap();
    let mut settings = afterglow();
    settings.arg("settings").env("AFTERGLOW_CONFIG", "").env("XDG_CONFIG_HOME", home.path());
    assert!(succeed(&mut settings).contains("afterglow/afterglow.toml does not exist"));
    assert_eq!(succeed(afterglow().args(["run", "echo", "ran"]).env("AFTERGLOW_DRIVER", "")), "ran\n");
}

#[test]
fn the_sample_is_printed_whatever_file_the_variable_names() {
    let sample = succeed(afterglow().args(["settings", "--sample"]).env("AFTERGLOW_CONFIG", "/none"));
    assert!(sample.contains("anisotropy"), "{sample}");
}

#[test]
fn a_reader_that_has_had_enough_is_no_failure() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.frag"), "void main() { gl_FragColor = gl_Color; }").unwrap();
    for arguments in [&["shader", "a.frag"][..], &["info"], &["settings"], &["completions", "bash"]] {
        let (_, closed) = std::io::pipe().unwrap();
        succeed(afterglow().args(arguments).current_dir(folder.path()).stdout(closed));
    }
}
