//! The cases of `tests/clients/configs.c`: which config is chosen, and the windows that each visual gives.

use tempfile::TempDir;

use crate::clients::client;
use crate::support::succeed;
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
    a_depth_32_visual_keeps_its_alpha,
    egl_sorts_as_the_specification_says,
    an_egl_surface_chooses_its_colour_space,
}

#[test]
fn configs_fit_screens_of_16_24_and_30_bits() {
    for depth in [16, 24, 30] {
        run("configs_fit_the_screen", depth);
    }
}
