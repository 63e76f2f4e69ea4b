//! Windows on a stand-in for a real display (`tests/clients/display.c`), which paces, fails and objects as drivers do.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::clients::{client, with_weston};
use crate::faults::{LINK_TO_LOADER, build_loader};
use crate::support::succeed;
use crate::xvfb::Xvfb;

/// A client that presents through a true swapchain, and writes its log in `folder`.
fn client_on_display(folder: &Path, source: &str, case: &str, arguments: &[&str]) -> Command {
    build_loader(folder, "display.c", &["-lxcb"]);
    let mut client = client(folder, source, &[arguments, LINK_TO_LOADER].concat());
    // A software adapter would otherwise present to Xvfb through memory.
    client.arg(case).env("AFTERGLOW_FEATURES", "baseline").env("AFTERGLOW_LOG_FILE", folder.join("log"));
    client
}

/// The warnings and errors in the log, which are what the default level shows.
fn complaints(folder: &Path) -> Vec<String> {
    let log = fs::read_to_string(folder.join("log")).unwrap();
    let lines = log.lines().filter(|line| !line.starts_with("afterglow: info:"));
    lines.filter(|line| !line.contains("software adapter")).map(String::from).collect()
}

fn on_x11(source: &str, case: &str) -> Vec<String> {
    on_x11_with(source, case, &[])
}

/// For a case that destroys a window while a context is current in it.
fn on_x11_carelessly(source: &str, case: &str) -> Vec<String> {
    on_x11_with(source, case, &[("WINDOWS_ARE_DESTROYED_WHILE_CURRENT", "1")])
}

fn on_x11_with(source: &str, case: &str, variables: &[(&str, &str)]) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    let xvfb = Xvfb::start().unwrap();
    let mut client = client_on_display(folder.path(), source, case, &[]);
    succeed(client.env("DISPLAY", xvfb.display()).envs(variables.iter().copied()));
    complaints(folder.path())
}

fn on_wayland(case: &str) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    with_weston(folder.path(), |arguments| {
        client_on_display(folder.path(), "present_wayland.c", case, &[arguments, &["-lwayland-egl"]].concat())
    });
    complaints(folder.path())
}

/// A test for each case that is to pass without a word in the log.
macro_rules! quiet_cases {
    ($($module:ident, $run:expr => $($case:ident),*;)*) => {$(
        mod $module {$(
            #[test]
            fn $case() {
                use super::*;
                assert_eq!($run(stringify!($case)), [""; 0]);
            }
        )*}
    )*};
}

quiet_cases! {
    x11, |case| on_x11("present.c", case) =>
        a_swap_presents_before_it_returns, intervals_choose_the_present_mode,
        a_minimised_window_is_paced_and_comes_back, a_covered_window_is_paced_and_comes_back,
        a_new_mode_or_a_lost_surface_costs_no_frame, suboptimal_images_are_replaced_once,
        flushes_coalesce_and_the_last_is_shown, finishing_the_front_buffer_waits_for_no_refresh,
        a_cursor_among_swaps_keeps_the_swapchain, other_threads_draw_while_a_swap_waits, a_game_restarts_its_video,
        a_toolkit_releases_its_context_after_each_frame, a_glx_window_is_destroyed_while_it_is_current,
        a_signal_handler_shuts_down_inside_a_swap, a_signal_handler_exits_while_a_swap_flushes_the_display,
        a_gpu_draws_for_a_server_that_has_none;
    glx, |case| on_x11_carelessly("glx.c", case) => window_shows_swaps_and_resizes, visuals_have_the_buffers_asked_for;
    faults, |case| on_x11_carelessly("faults.c", case) =>
        windows_change_in_mid_frame, the_display_closes_first, exit_handlers_call_gl;
    egl, |case| on_x11("egl.c", case) => x11_windows_and_pixmaps_show_pictures;
    wayland, on_wayland =>
        a_window_is_maximised_and_back, a_lost_surface_costs_no_frame, the_swapchain_goes_before_the_window,
        the_adapter_is_one_that_can_present;
}

#[test]
fn a_refused_swapchain_is_said_once_with_what_comes_of_it() {
    for (log, outcome) in [
        (on_x11("present.c", "a_refused_window_is_drawn_through_memory"), "copied through memory"),
        (on_wayland("a_refused_window_is_asked_again"), "shows nothing"),
    ] {
        assert!(
            matches!(&log[..], [line] if line.contains("refuses it a swapchain") && line.contains(outcome)),
            "{log:?}"
        );
    }
}

#[test]
fn a_window_costs_at_most_two_devices_in_a_row() {
    for (case, expected) in [
        ("a_swapchain_loses_the_device_once", &["is reopened"][..]),
        ("swapchains_lose_every_device", &["is reopened", "is reopened", "copied through memory"]),
    ] {
        let log = on_x11("present.c", case);
        let agrees = log.len() == expected.len() && log.iter().zip(expected).all(|(line, words)| line.contains(words));
        assert!(agrees, "{log:#?}");
    }
}

#[test]
fn falling_to_a_software_adapter_is_said_once_unless_it_was_asked_for() {
    let folder = TempDir::new().unwrap();
    let mut client = client(folder.path(), "egl.c", &[]);
    client.arg("pbuffers_need_no_window_system").env("VK_LOADER_DRIVERS_SELECT", "lvp*").env_remove("VK_ICD_FILENAMES");
    for (adapter, warnings) in [("", 1), ("llvmpipe", 0)] {
        let output = client.env("AFTERGLOW_ADAPTER", adapter).output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{log}");
        assert_eq!(log.matches("software adapter").count(), warnings, "{log}");
    }
}
