//! Faults that need more than a client on a display: a failing GPU, a failing cache folder, and the moment of `exit`.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::clients::client;
use crate::support::succeed;
use crate::xvfb::Xvfb;

/// The same command, with more arguments.
pub fn with(command: &Command, arguments: &[&str]) -> Command {
    let mut copy = Command::new(command.get_program());
    copy.args(command.get_args()).args(arguments).current_dir(command.get_current_dir().unwrap());
    copy.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    copy
}

#[test]
fn another_thread_exits_in_the_first_frames() {
    let (folder, xvfb) = (TempDir::new().unwrap(), Xvfb::start().unwrap());
    let mut client = client_with_loader(folder.path(), "exit.c", "mortal.c");
    client.env("DISPLAY", xvfb.display());
    for arguments in [["swapping", "0"], ["swapping", "1"], ["swapping", "3"], ["reading", "1"]] {
        succeed(&mut with(&client, &arguments));
    }
}

#[test]
fn a_signal_handler_may_exit_and_the_drivers_threads_take_no_signal() {
    let (folder, xvfb) = (TempDir::new().unwrap(), Xvfb::start().unwrap());
    let mut client = client(folder.path(), "signal.c", &[]);
    client.env("DISPLAY", xvfb.display());
    for case in ["swapping", "finishing", "waiting_for_x", "blocked"] {
        succeed(&mut with(&client, &[case]));
    }
}

#[test]
fn a_callback_or_an_x_error_handler_may_throw() {
    let (folder, xvfb) = (TempDir::new().unwrap(), Xvfb::start().unwrap());
    succeed(client(folder.path(), "throw.cc", &["-lstdc++"]).env("DISPLAY", xvfb.display()));
}

/// The compiler's arguments for a client that uses the loader from [`build_loader`].
pub const LINK_TO_LOADER: &[&str] = &["-Wl,--no-as-needed", "libvulkan.so.1", "-Wl,-rpath,$ORIGIN"];

/// Builds a Vulkan loader in `folder` from `stand_in`.
pub fn build_loader(folder: &Path, stand_in: &str, libraries: &[&str]) {
    let loader = succeed(Command::new("cc").arg("-print-file-name=libvulkan.so.1"));
    let mut compiler = Command::new("cc");
    compiler.current_dir(folder).args(["-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-olibvulkan.so.1"]);
    compiler.args(["-Wl,-soname,libvulkan.so.1", &format!("-DLOADER={:?}", loader.trim())]);
    compiler.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/clients").join(stand_in));
    succeed(compiler.args(libraries));
}

/// A client whose Vulkan loader is built from `stand_in`.
pub fn client_with_loader(folder: &Path, source: &str, stand_in: &str) -> Command {
    build_loader(folder, stand_in, &[]);
    client(folder, source, LINK_TO_LOADER)
}

/// Runs a case of `ending.c`, through shared memory and through a swapchain.
fn on_a_mortal_driver(case: &str) {
    let (folder, xvfb) = (TempDir::new().unwrap(), Xvfb::start().unwrap());
    let mut client = client_with_loader(folder.path(), "ending.c", "mortal.c");
    client.arg(case).env("DISPLAY", xvfb.display());
    for features in ["all", "baseline"] {
        succeed(client.env("AFTERGLOW_FEATURES", features));
    }
}

#[test]
fn other_threads_keep_out_of_a_destroyed_driver() {
    on_a_mortal_driver("another_thread_plays_on");
}

#[test]
fn an_exit_handlers_cleaning_keeps_out_of_a_destroyed_driver() {
    on_a_mortal_driver("a_late_handler_cleans_up");
}

#[test]
fn children_keep_out_of_their_parents_driver() {
    on_a_mortal_driver("children_clean_up_and_exit");
    on_a_mortal_driver("a_child_swaps");
    let folder = TempDir::new().unwrap();
    let output = client_with_loader(folder.path(), "child.c", "mortal.c").output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && log.contains("a child of fork cannot use"), "{}\n{log}", output.status);
}

#[test]
fn a_child_runs_none_of_nvidias_destructors() {
    let (folder, xvfb) = (TempDir::new().unwrap(), Xvfb::start().unwrap());
    let mut compiler = Command::new("cc");
    compiler.current_dir(folder.path()).args(["-shared", "-fPIC", "-Wl,-fini,unload", "-olibnvidia-stand-in.so"]);
    succeed(compiler.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/clients/destructors.c")));
    let linked = ["-Wl,--no-as-needed", "libnvidia-stand-in.so", "-Wl,-rpath,$ORIGIN"];
    succeed(client(folder.path(), "faults.c", &linked).arg("children_exit").env("DISPLAY", xvfb.display()));
}

/// Runs cases of `gpu.c`, and returns what each wrote on standard error.
fn on_a_failing_gpu<const N: usize>(cases: [(&str, &str); N]) -> [String; N] {
    let (folder, xvfb) = (TempDir::new().unwrap(), Xvfb::start().unwrap());
    let mut client = client_with_loader(folder.path(), "gpu.c", "vulkan.c");
    client.env("DISPLAY", xvfb.display());
    cases.map(|(case, features)| {
        let output = with(&client, &[case]).env("AFTERGLOW_FEATURES", features).output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && !log.contains("panicked"), "{case}: {}\n{log}", output.status);
        log
    })
}

#[test]
fn a_full_gpu_is_an_error_and_drawing_goes_on() {
    let cases =
        ["objects_do_not_fit", "a_mesh_fits_only_once", "draws_do_not_fit", "the_drivers_own_copies_do_not_fit"];
    let [_, _, logs @ ..] = on_a_failing_gpu(cases.map(|case| (case, "all")));
    for log in logs {
        assert_eq!(log.matches("some drawing is lost: out of GPU memory").count(), 1, "{log}");
    }
}

#[test]
fn a_full_gpu_loses_no_upload() {
    let [log] = on_a_failing_gpu([("transfers_do_not_fit", "all")]);
    assert!(!log.contains("is lost"), "{log}");
}

#[test]
fn another_gpus_pipeline_cache_is_ignored() {
    let (folder, xvfb) = (TempDir::new().unwrap(), Xvfb::start().unwrap());
    let mut client = client_with_loader(folder.path(), "gpu.c", "vulkan.c");
    client.arg("pipelines_are_saved").env("DISPLAY", xvfb.display()).env("XDG_CACHE_HOME", folder.path());
    for device in ["1", "2"] {
        succeed(client.env("GPU_DEVICE_ID", device));
    }
}

#[test]
fn four_samples_fall_back_to_one_if_colour_or_depth_has_no_more() {
    let (folder, xvfb) = (TempDir::new().unwrap(), Xvfb::start().unwrap());
    let mut client = client_with_loader(folder.path(), "gpu.c", "vulkan.c");
    client.env("DISPLAY", xvfb.display()).env("AFTERGLOW_SAMPLES", "4").env("AFTERGLOW_FEATURES", "all");
    for lacking in ["GPU_COLOR_SAMPLES", "GPU_DEPTH_SAMPLES"] {
        succeed(with(&client, &["there_is_no_multisampling"]).env(lacking, "1"));
    }
}

#[test]
fn a_process_out_of_memory_gets_an_error_and_drawing_goes_on() {
    let folder = TempDir::new().unwrap();
    let client = client(folder.path(), "memory.c", &[]);
    let cases = [
        "uploads",
        "textures",
        "compressed_textures",
        "pixel_buffers",
        "rectangles",
        "arrays",
        "selection",
        "lists",
        "long_primitives",
        "long_lists",
    ];
    for case in cases {
        succeed(&mut with(&client, &[case]));
    }
}

#[test]
fn a_read_only_or_full_cache_folder_only_goes_unused() {
    let folder = TempDir::new().unwrap();
    let client = client(folder.path(), "cache.c", &[]);
    // Permissions do not stop root, but nobody can write in /proc.
    for (case, cache) in [("the_folder_is_read_only", Path::new("/proc")), ("the_disk_is_full", folder.path())] {
        succeed(with(&client, &[case]).env("XDG_CACHE_HOME", cache).env("AFTERGLOW_LOG", "afterglow=info"));
    }
    assert_eq!(folder.path().join("afterglow/pipelines").read_dir().unwrap().count(), 0, "part of a file is left");
}
