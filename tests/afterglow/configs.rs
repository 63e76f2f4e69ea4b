//! The cases of `tests/clients/configs.c`: which config is chosen, and the windows that each visual gives.

use afterglow::{Capability, ClearMask, Config, Context};
use tempfile::TempDir;

use crate::api::pixels;
use crate::clients::{client, with_weston};
use crate::support::{Picture, succeed};
use crate::xvfb::Xvfb;

/// Runs a case on a server whose screen has `depth` bits.
fn run(case: &str, depth: u8) {
    let folder = TempDir::new().unwrap();
    let xvfb = Xvfb::with_depth(depth).unwrap();
    succeed(client(folder.path(), "configs.c", &[]).arg(case).env("DISPLAY", xvfb.display()));
}

macro_rules! cases {
    ($($case:ident,)*) => {$(
        #[test]
        fn $case() {
            run(stringify!($case), 24);
        }
    )*};
}

cases! {
    glx_sorts_as_the_specification_says,
    glx_gives_no_buffer_that_is_not_asked_for,
    every_visual_has_a_config_and_the_default_has_every_buffer,
    a_direct_color_visual_shows_the_picture,
    an_srgb_window_shows_encoded_colours,
    a_window_is_srgb_unless_it_is_asked_not_to_be,
    a_depth_32_visual_keeps_its_alpha,
    egl_sorts_as_the_specification_says,
    an_egl_surface_chooses_its_colour_space,
    present_opaque_hides_the_alpha_of_a_depth_32_window,
    glx_tells_when_the_back_buffer_has_the_last_frame,
    egl_repairs_and_swaps_a_part_of_the_frame,
    a_context_can_be_released_without_a_flush,
}

#[test]
fn configs_fit_screens_of_16_24_and_30_bits() {
    for depth in [16, 24, 30] {
        run("configs_fit_the_screen", depth);
    }
}

#[test]
fn a_wayland_window_is_translucent_if_it_has_alpha_and_does_not_present_opaque() {
    for (case, blue_from_below) in [("alpha", 153), ("EGL_PRESENT_OPAQUE_EXT", 0), ("no_alpha", 0)] {
        let temporary = TempDir::new().unwrap();
        let folder = temporary.path();
        with_weston(folder, |arguments| {
            let mut client = client(folder, "wayland_alpha.c", &[arguments, &["-lwayland-egl"]].concat());
            client.arg(case);
            client
        });
        let mut files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let screen = Picture::open(&files.find(|file| file.extension() == Some("png".as_ref())).unwrap());
        // Red is not exact: Weston's screenshot divides it by the unused byte of an opaque pixel, as if that were alpha.
        let [red, _, blue] = screen.rgb(32, 24);
        assert!(red >= 102, "{case}");
        assert_eq!(blue, blue_from_below, "{case}");
    }
}

#[test]
fn the_rust_api_has_srgb_buffers_on_request() {
    for (config, red) in [(Config::default(), 55), (Config::default().with_srgb(), 128)] {
        let gl = Context::offscreen([1, 1], config).unwrap();
        gl.enable(Capability::FramebufferSrgb);
        gl.clear_color(55.0 / 255.0, 0.0, 0.0, 1.0);
        gl.clear(ClearMask::COLOR);
        assert_eq!(pixels(&gl), [[red, 0, 0, 255]]);
    }
}
