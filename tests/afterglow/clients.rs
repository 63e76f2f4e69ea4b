//! Builds the programs in `tests/clients/`, and runs them on the driver through glvnd. They make their own checks.

use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::{Picture, afterglow, succeed};
use crate::weston::Weston;
use crate::xvfb::Xvfb;

/// Compiles a client in `folder`, and returns the command that runs it there.
pub fn client(folder: &Path, source: &str, arguments: &[&str]) -> Command {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/clients").join(source);
    let mut compiler = Command::new("cc");
    compiler.current_dir(folder).args(["-Wall", "-Wextra", "-Werror", "-I.", "-oclient"]).arg(source);
    // A client must load only the libraries that it calls.
    succeed(compiler.args(arguments).args(["-Wl,--as-needed", "-lGL", "-lEGL", "-lX11", "-lm", "-pthread"]));
    let mut command = afterglow();
    command.current_dir(folder).args(["run", "--", "./client"]).env_remove("DISPLAY");
    command
}

/// A test for each case of a client. The driver must add nothing to its standard output.
macro_rules! cases_on_x11 {
    ($($module:ident: $($case:ident),*;)*) => {$(
        mod $module {$(
            #[test]
            fn $case() {
                use super::*;
                let (folder, xvfb) = (TempDir::new().unwrap(), Xvfb::start().unwrap());
                let mut client = client(folder.path(), concat!(stringify!($module), ".c"), &[]);
                assert_eq!(succeed(client.arg(stringify!($case)).env("DISPLAY", xvfb.display())), "");
            }
        )*}
    )*};
}

cases_on_x11! {
    glx: window_shows_swaps_and_resizes, visuals_have_the_buffers_asked_for, pixmaps_and_pbuffers_hold_pictures,
        contexts_share_and_copy, fonts_become_lists, mistakes_are_x_errors;
    egl: x11_windows_and_pixmaps_show_pictures, pbuffers_become_textures;
    faults: windows_change_in_mid_frame, the_display_closes_first, calls_need_no_context, exit_handlers_call_gl,
        exit_handlers_read_results, children_exit, children_exec, threads_share_objects,
        small_stacks_compile_shaders, contexts_leave_nothing_behind, new_objects_hold_nothing_old;
    host: floating_point_exceptions_trap, a_missing_function_returns_zero, a_debug_callback_calls_gl_and_jumps,
        addresses_are_limited, workers_open_contexts_of_their_own, children_of_many_threads_exit,
        uniform_branches_leak_nothing;
    threads: first_use_by_two_threads, a_loader_never_flushes, textures_come_before_their_second_context,
        uploads_keep_their_place_among_draws, a_fence_is_never_flushed, a_thread_ends_with_its_context_current,
        a_thread_is_cancelled;
    reload: the_library_unloads_and_reloads;
}

#[test]
fn opengl_es_draws_through_its_own_library() {
    let folder = TempDir::new().unwrap();
    for case in [
        "fixed_point_numbers_draw_and_convert",
        "arrays_size_points",
        "palettes_expand",
        "a_texture_is_drawn_into_a_framebuffer_object",
        "each_api_refuses_what_only_the_other_has",
    ] {
        succeed(client(folder.path(), "es.c", &["-lGLESv1_CM"]).arg(case));
    }
}

#[test]
fn opengl_es_2_draws_through_its_own_library() {
    let folder = TempDir::new().unwrap();
    for case in [
        "attribute_0_has_a_current_value",
        "points_are_sprites_that_shaders_size",
        "a_textures_format_follows_its_pixels",
        "what_only_opengl_has_is_refused",
    ] {
        succeed(client(folder.path(), "es2.c", &["-lGLESv2"]).arg(case));
    }
}

#[test]
fn egl_pbuffers_need_no_window_system() {
    let folder = TempDir::new().unwrap();
    succeed(client(folder.path(), "egl.c", &[]).arg("pbuffers_need_no_window_system"));
}

#[test]
fn a_variable_makes_clamp_mean_clamp_to_edge() {
    let folder = TempDir::new().unwrap();
    succeed(
        client(folder.path(), "egl.c", &[]).arg("clamp_blends_in_the_border").env_remove("AFTERGLOW_CLAMP_TO_EDGE"),
    );
    succeed(client(folder.path(), "egl.c", &[]).arg("clamp_stops_at_the_edge").env("AFTERGLOW_CLAMP_TO_EDGE", "1"));
}

/// Runs `wayland.c` on a Weston of its own, and returns its standard output.
pub fn on_weston(folder: &Path, adjust: impl FnOnce(&mut Command) -> &mut Command) -> String {
    with_weston(folder, |arguments| {
        let mut client = client(folder, "wayland.c", &[arguments, &["-lwayland-egl"]].concat());
        adjust(&mut client);
        client
    })
}

/// Runs the client that `compile` makes, given the compiler's arguments for `wayland.h`, on a Weston of its own.
pub fn with_weston(folder: &Path, compile: impl FnOnce(&[&str]) -> Command) -> String {
    for (part, file) in [("client-header", "xdg-shell.h"), ("private-code", "xdg-shell.c")] {
        let protocol = "/usr/share/wayland-protocols/stable/xdg-shell/xdg-shell.xml";
        succeed(Command::new("wayland-scanner").args([part, protocol]).arg(folder.join(file)));
    }
    let mut client = compile(&["xdg-shell.c", "-lwayland-client"]);
    let weston = Weston::start(folder, [64, 48]);
    let output = weston.serve(&mut client).env_remove("XDG_PICTURES_DIR").stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn egl_draws_on_wayland() {
    let temporary = TempDir::new().unwrap();
    let folder = temporary.path();
    on_weston(folder, |client| client);
    assert_weston_showed_red_over_blue(folder);
}

pub fn assert_weston_showed_red_over_blue(folder: &Path) {
    let mut files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let screen = Picture::open(&files.find(|file| file.extension() == Some("png".as_ref())).unwrap());
    assert_eq!([screen.rgb(63, 23), screen.rgb(63, 24)], [[255, 0, 0], [0, 0, 255]]);
}
