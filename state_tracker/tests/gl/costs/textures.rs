//! Textures that were uploaded, and that change afterwards: the GPU draws to them, or they get another palette.

use afterglow_state_tracker::AnyEnum;
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::FramebufferTarget::Framebuffer;
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels};

use super::{contexts, cost, fill_pixel};
use crate::harness::{BLUE, GREEN, Gl, named};
use crate::texture_sampling::set;

const OPAQUE_RED: [u8; 4] = [255, 0, 0, 255];
const OPAQUE_GREEN: [u8; 4] = [0, 255, 0, 255];
const OPAQUE_BLUE: [u8; 4] = [0, 0, 255, 255];

/// Binds texture 1, and gives it a red mipmap of 2×2 texels.
fn upload_red(gl: &mut Gl) {
    gl.bind_texture(named(TEXTURE_2D), 1).unwrap();
    for (level, side) in [(0, 2), (1, 1)] {
        let texels = [OPAQUE_RED; 4];
        let pixels = Pixels::new(Encoding::RGBA8, Extent::new(side, side, 1), Source::new(&texels));
        gl.tex_image(named(TEXTURE_2D), level, named(RGB8), 0, &pixels).unwrap();
    }
}

fn level_0(gl: &mut Gl) -> [[u8; 4]; 4] {
    let mut texels = [[0; 4]; 4];
    gl.get_tex_image(named(TEXTURE_2D), 0, named(RGBA), named(UNSIGNED_BYTE), Sink::new(&mut texels)).unwrap();
    texels
}

fn attach(gl: &mut Gl) {
    gl.bind_framebuffer(Framebuffer, 1).unwrap();
    gl.framebuffer_texture_2d(Framebuffer, named(COLOR_ATTACHMENT0), AnyEnum(TEXTURE_2D), 1, 0).unwrap();
}

#[test]
fn an_uploaded_texture_keeps_what_draws_and_copies_leave_alone() {
    for mut gl in contexts() {
        upload_red(&mut gl);
        gl.fill(BLUE);
        gl.copy_tex_sub_image_2d(named(TEXTURE_2D), 0, 0, 1, 0, 0, 1, 1).unwrap();
        attach(&mut gl);
        gl.color(GREEN.into()).unwrap();
        fill_pixel(&mut gl, 1);
        assert_eq!(level_0(&mut gl), [OPAQUE_RED, OPAQUE_GREEN, OPAQUE_BLUE, OPAQUE_RED]);
    }
}

#[test]
fn an_uploaded_texture_can_be_drawn_to_by_the_draw_that_first_samples_it() {
    for mut gl in contexts() {
        upload_red(&mut gl);
        attach(&mut gl);
        gl.enable(named(TEXTURE_2D)).unwrap();
        gl.color(GREEN.into()).unwrap();
        fill_pixel(&mut gl, 1);
        assert_eq!(level_0(&mut gl), [OPAQUE_RED, [0, 0, 0, 255], OPAQUE_RED, OPAQUE_RED]);
    }
}

#[test]
fn a_new_palette_uploads_only_the_drawn_textures_whose_colors_change() {
    const SIDE: i32 = 64;
    const BYTES: u64 = 4 * (SIDE * SIDE) as u64;
    for mut gl in contexts() {
        gl.enable(named(TEXTURE_2D)).unwrap();
        gl.enable(named(SHARED_TEXTURE_PALETTE_EXT)).unwrap();
        for name in 0..16 {
            gl.bind_texture(named(TEXTURE_2D), name).unwrap();
            set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, LINEAR);
            gl.index_image(TEXTURE_2D, 0, [SIDE; 2], &[name % 8; (SIDE * SIDE) as usize]);
        }
        let frame = |gl: &mut Gl, first: [u8; 4]| {
            let mut colors = [OPAQUE_GREEN; 8];
            colors[0] = first;
            gl.palette(SHARED_TEXTURE_PALETTE_EXT, RGB8, &colors).unwrap();
            for name in 0..8 {
                gl.bind_texture(named(TEXTURE_2D), name).unwrap();
                fill_pixel(gl, name);
            }
        };
        frame(&mut gl, OPAQUE_RED);
        let cost = cost(&mut gl, |gl| frame(gl, OPAQUE_BLUE));
        assert!((BYTES..2 * BYTES).contains(&cost.uploaded_bytes) && cost.waits == 0, "{cost:?}");
        gl.assert_pixel(0, 0, BLUE);
        gl.assert_pixel(1, 0, GREEN);
    }
}
