//! The C API: programs that link the library in place of libGL. They make their own checks.

use std::collections::BTreeSet;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::clients::{assert_weston_showed_red_over_blue, with_weston};
use crate::support::{built, succeed};
use crate::xvfb::Xvfb;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Compiles one of `tests/clients/` in `folder`, and returns the command that runs it there.
pub fn port(folder: &Path, source: &str, arguments: &[&str]) -> Command {
    symlink(built("deps/libafterglow_driver.so"), folder.join("libafterglow.so.0")).unwrap();
    let mut compiler = Command::new("cc");
    compiler.current_dir(folder).args(["-Wall", "-Wextra", "-Werror", "-I.", "-oport", "-Wl,-rpath,$ORIGIN"]);
    compiler.args([format!("-I{ROOT}/winsys/include"), format!("{ROOT}/tests/clients/{source}")]);
    succeed(compiler.arg("libafterglow.so.0").args(arguments));
    let mut command = Command::new(folder.join("port"));
    command
        .current_dir(folder)
        .envs([("AFTERGLOW_STRICT", "1"), ("AFTERGLOW_CONFIG", "/dev/null")])
        .env_remove("DISPLAY");
    command
}

/// Runs a case of `port.c`. The library must add nothing to its standard output.
fn run(case: &str, xvfb: Option<Xvfb>) {
    let folder = TempDir::new().unwrap();
    let mut port = port(folder.path(), "port.c", &["-lGLU", "-lX11", "-lxcb", "-pthread"]);
    assert_eq!(succeed(port.arg(case).envs(xvfb.iter().map(|xvfb| ("DISPLAY", xvfb.display())))), "");
}

macro_rules! cases {
    ($($xvfb:expr => $($case:ident),*;)*) => {$($(
        #[test]
        fn $case() {
            run(stringify!($case), $xvfb);
        }
    )*)*};
}

cases! {
    Some(Xvfb::start().unwrap()) => xlib_windows_show_swaps_and_resizes, xcb_windows_show_swaps_and_resizes;
    None => offscreen_contexts_take_options_and_share, functions_come_by_symbol_and_by_name, glu_draws_in_the_context,
        one_thread_at_a_time_has_a_context, mistakes_have_reasons, a_missing_adapter_has_a_reason;
}

/// Runs a case of `mixed.c`, and returns its log.
fn mixed(case: &str, variables: &[(&str, &str)]) -> String {
    let folder = TempDir::new().unwrap();
    let xvfb = Xvfb::start().unwrap();
    let mut port = port(folder.path(), "mixed.c", &["-lEGL", "-lX11"]);
    log_of(port.arg(case).env("DISPLAY", xvfb.display()).envs(variables.iter().copied()))
}

/// Runs a command that must succeed and print nothing, and returns its standard error.
pub fn log_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success() && output.stdout.is_empty(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn glx_and_egl_are_afterglows_whatever_vendor_the_environment_names() {
    let vendors = [("__GLX_VENDOR_LIBRARY_NAME", "mesa"), ("__EGL_VENDOR_LIBRARY_FILENAMES", "/none.json")];
    let log = mixed("each_api_takes_its_turn", &vendors);
    assert!(!log.contains("system's driver") && !log.contains("afterglow: error"), "{log}");
}

#[test]
fn a_port_keeps_its_context_beside_one_of_the_systems_glx() {
    let log = mixed("a_port_keeps_its_context_beside_glx", &[]);
    assert!(log.contains("GLX is left to the system's driver") && log.contains("none of them is current"), "{log}");
}

#[test]
fn calls_that_miss_another_drivers_context_are_explained_once() {
    let log = mixed("the_program_chooses_the_systems_driver", &[]);
    assert_eq!(log.matches("glGetString reached Afterglow, but libGLX.so.0 has another").count(), 1, "{log}");
    assert!(log.contains("`system-driver` is set"), "{log}");
}

#[test]
fn wayland_surfaces_show_swaps_and_resizes() {
    let folder = TempDir::new().unwrap();
    with_weston(folder.path(), |arguments| port(folder.path(), "port_wayland.c", arguments));
    assert_weston_showed_red_over_blue(folder.path());
}

#[test]
fn the_header_is_c89_and_c_plus_plus() {
    for language in [["-xc", "-std=c99"], ["-xc", "-ansi"], ["-xc++", "-std=c++98"]] {
        let mut compiler = Command::new("cc");
        compiler.args(["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-pedantic"]).args(language);
        succeed(compiler.arg(format!("{ROOT}/winsys/include/afterglow.h")));
    }
}

/// The global functions that `file` defines, with `nm`'s options.
fn functions(file: &Path, options: &[&str]) -> Vec<String> {
    let symbols = succeed(Command::new("nm").args(["--defined-only", "--extern-only"]).args(options).arg(file));
    symbols.lines().filter_map(|line| Some(line.split_once(" T ")?.1.to_owned())).collect()
}

fn system_library(name: &str) -> String {
    succeed(Command::new("cc").arg(format!("-print-file-name={name}"))).trim().to_owned()
}

#[test]
fn only_the_library_exports_opengl() {
    let is_opengl = |name: &String| afterglow_gl_api::proc_address(name).is_some();
    let exports = functions(&built("deps/libafterglow_driver.so"), &["--dynamic"]);
    assert!(exports.iter().filter(|name| is_opengl(name)).count() > 700);

    // Anything else is a promise by accident.
    let headers = [
        &format!("{ROOT}/winsys/include/afterglow.h"),
        &format!("{ROOT}/winsys/package/include/GL/osmesa.h"),
        "/usr/include/GL/glx.h",
        "/usr/include/GL/glxext.h",
    ];
    let declared = headers.map(|header| std::fs::read_to_string(header).unwrap()).concat().replace(" (", "(");
    let mut others: BTreeSet<_> = exports.iter().filter(|name| !is_opengl(name)).cloned().collect();
    others.retain(|name| !declared.contains(&format!("{name}(")));
    // The library that `afterglow run` preloads calls the first, glvnd the second, and a linked program the third.
    let for_xlib = ["begin", "end", "event", "meet", "reply", "write"].map(|name| format!("__afterglow_xlib_{name}"));
    let for_glvnd = ["__egl_Main", "__glx_Main"].map(String::from);
    assert_eq!(others, BTreeSet::from_iter([&for_xlib[..], &for_glvnd, &["__afterglow_linked".into()]].concat()));

    // A program that calls GLX's or OSMesa's functions links.
    let mut wanted = functions(Path::new(&system_library("libOSMesa.so.8")), &["--dynamic"]);
    wanted.extend(functions(Path::new(&system_library("libGLX.so.0")), &["--dynamic"]));
    wanted.retain(|name| name.starts_with("glX") || name.starts_with("OSMesa"));
    assert!(wanted.len() > 50);
    assert_eq!(wanted.iter().find(|name| !exports.contains(name)), None);

    for program in [built("afterglow"), std::env::current_exe().unwrap()] {
        assert_eq!(functions(&program, &[]).into_iter().find(is_opengl), None);
    }
}
