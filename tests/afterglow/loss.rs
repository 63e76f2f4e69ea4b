//! A device that is lost and replaced, behind each door. The stand-in for Vulkan's loader does the losing.

use std::process::Command;

use afterglow::{Capability, ImageTarget, InternalFormat, PixelFormat, PixelType};
use tempfile::TempDir;

use crate::api::{GREEN, context, pixels};
use crate::faults::{build_loader, client_with_loader, with};
use crate::port::port;
use crate::xvfb::Xvfb;

const REOPENED: &str = "and is reopened on";
const STILL_TRYING: &str = "no new one can be opened yet";

/// Runs `command`, which must succeed, and returns the lines of Afterglow's log.
#[track_caller]
fn log_of(command: &mut Command) -> Vec<String> {
    let output = command.output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !log.contains("panicked"), "{command:?}: {}\n{log}", output.status);
    let lines = log.lines().filter(|line| line.starts_with("afterglow"));
    // A machine that has no GPU is told so.
    lines.filter(|line| !line.contains("software")).map(String::from).collect()
}

#[track_caller]
fn assert_says(log: &[String], expected: &[&str]) {
    let agrees = log.len() == expected.len() && log.iter().zip(expected).all(|(line, words)| line.contains(words));
    assert!(agrees, "expected {expected:#?}, and got {log:#?}");
}

/// Runs a case of `loss.c` with all of the adapter's features and with none, and checks the whole log of each run.
fn run(case: &str, expected: &[&str]) {
    let folder = TempDir::new().unwrap();
    let xvfb = Xvfb::start().unwrap();
    let client = client_with_loader(folder.path(), "loss.c", "vulkan.c");
    // The baseline presents through a swapchain even on a software adapter.
    for features in ["all", "baseline"] {
        let mut command = with(&client, &[case]);
        command.env("DISPLAY", xvfb.display()).env("AFTERGLOW_FEATURES", features).env("XDG_CACHE_HOME", folder.path());
        assert_says(&log_of(&mut command), expected);
    }
}

macro_rules! cases {
    ($($case:ident: $log:expr;)*) => {$(
        #[test]
        fn $case() {
            run(stringify!($case), &$log);
        }
    )*};
}

cases! {
    a_submission_finds_it_lost: [STILL_TRYING, REOPENED];
    a_wait_finds_it_lost: [STILL_TRYING, REOPENED];
    wgpu_gives_it_up: [STILL_TRYING, REOPENED];
    swaps_find_it_lost: [REOPENED];
    textures_keep_their_texels: ["restored: 12. What only the GPU held is lost, in textures: 0, renderbuffers: 0"; 2];
    state_and_objects_go_on_working: [REOPENED];
    what_was_only_drawn_comes_back_black: ["restored: 1. What only the GPU held is lost, in textures: 2, renderbuffers: 1"];
    queries_and_fences_end: [REOPENED];
    every_context_follows: [REOPENED];
    threads_load_textures_through_losses: [REOPENED; 5];
    losses_leave_nothing_behind: [REOPENED; 12];
    copies_go_with_their_textures: [];
    a_videos_last_frame_is_kept: ["restored: 1."];
    the_copies_have_no_room: ["restored: 1. What only the GPU held is lost, in textures: 1,"];
    the_driver_is_away_for_a_while: [STILL_TRYING, REOPENED];
    the_program_hangs_every_device: [REOPENED, REOPENED, "Nothing is drawn for 1 s", REOPENED];
    the_new_adapter_is_smaller: ["a texture that has 8192x1x1", REOPENED, "GL_MAX_TEXTURE_SIZE falls from"];
    children_and_exit_follow: [REOPENED, "a child of fork", REOPENED];
    the_new_device_saves_its_pipelines: [REOPENED];
}

#[test]
fn a_failure_of_the_drivers_compiler_is_logged() {
    let folder = TempDir::new().unwrap();
    let xvfb = Xvfb::start().unwrap();
    let mut command = with(&client_with_loader(folder.path(), "loss.c", "vulkan.c"), &["the_compiler_fails"]);
    command.env("DISPLAY", xvfb.display()).env("XDG_CACHE_HOME", folder.path());
    assert_says(&log_of(&mut command), &["ERROR_UNKNOWN", "failed while it compiled a shader", REOPENED]);
}

#[test]
fn egl_and_the_c_api_follow() {
    let folder = TempDir::new().unwrap();
    let xvfb = Xvfb::start().unwrap();
    let egl = client_with_loader(folder.path(), "loss_doors.c", "vulkan.c");
    let port = port(folder.path(), "loss_doors.c", &["-DPORT", "libvulkan.so.1", "-lX11"]);
    for mut door in [egl, port] {
        for features in ["all", "baseline"] {
            assert_says(&log_of(door.env("DISPLAY", xvfb.display()).env("AFTERGLOW_FEATURES", features)), &[REOPENED]);
        }
    }
}

/// The other tests share this process's device, so this one runs again in a process that has the stand-in.
#[test]
fn the_rust_api_follows() {
    const LOADER: &str = "STAND_IN_LOADER";
    let Some(loader) = std::env::var_os(LOADER) else {
        let folder = TempDir::new().unwrap();
        build_loader(folder.path(), "vulkan.c", &[]);
        let mut alone = Command::new(std::env::current_exe().unwrap());
        alone.args(["--exact", "loss::the_rust_api_follows"]).env("AFTERGLOW_STRICT", "1");
        alone.env("LD_LIBRARY_PATH", folder.path()).env(LOADER, folder.path().join("libvulkan.so.1"));
        return assert!(crate::support::succeed(&mut alone).contains("1 passed"));
    };
    // SAFETY: the library runs no code as it loads.
    let loader = unsafe { libloading::Library::new(loader) }.unwrap();
    // SAFETY: `vulkan.h` declares the function so.
    let gpu_reset = unsafe { loader.get::<extern "C" fn()>("gpu_reset") }.unwrap();

    let gl = context();
    let target = afterglow::TextureTarget::Texture2d;
    gl.bind_texture(target, 1);
    let rgba = PixelFormat::Rgba;
    gl.tex_image_2d(ImageTarget::Texture2d, 0, InternalFormat::Rgba, [1, 1], rgba, PixelType::UnsignedByte, &GREEN);
    gl.finish();
    let group = gl.share_group();
    gpu_reset();
    assert!(gl.screenshot().is_err());

    for gl in [gl, group.offscreen([2, 2], Default::default())] {
        gl.finish();
        gl.bind_texture(target, 1);
        gl.enable(Capability::Texture2d);
        gl.rect(-1.0, -1.0, 1.0, 1.0);
        assert_eq!(pixels(&gl), [GREEN; 4]);
    }
}
