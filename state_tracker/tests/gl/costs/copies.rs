//! Copies from the framebuffer stay on the GPU. Each is compared with the same pixels given from memory, which the CPU
//! converts, since section 3.8.2 defines it so.

use afterglow_state_tracker::Params;
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::commands::CopyType;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels, PixelsMut};
use afterglow_state_tracker::state::AttribMask;
use glam::Vec4;

use super::{contexts, cost};
use crate::harness::{Gl, named};
use crate::texture_images::Texel;
use crate::texture_sampling::set;

const SIDE: u32 = 6;
const SQUARE: Extent = Extent::new(SIDE, SIDE, 1);

/// Values for `glPixelTransfer`.
type Transfer = &'static [(u32, f32)];

const COLOR_TRANSFERS: [Transfer; 3] = [
    &[(RED_SCALE, 2.5), (GREEN_BIAS, -0.25), (ALPHA_SCALE, 0.5)],
    &[(MAP_COLOR, 1.0)],
    // No colour lands half way between two entries, where the last bit of a float would decide.
    &[(MAP_COLOR, 1.0), (BLUE_SCALE, -1.0), (BLUE_BIAS, 0.91), (RED_BIAS, 0.31)],
];
const DEPTH_STENCIL_TRANSFERS: [Transfer; 3] = [
    &[(DEPTH_SCALE, -1.5), (DEPTH_BIAS, 1.2)],
    &[(INDEX_SHIFT, 2.0), (INDEX_OFFSET, -3.0)],
    &[(MAP_STENCIL, 1.0), (INDEX_SHIFT, -1.0), (DEPTH_BIAS, 0.25)],
];

fn packed() -> Encoding {
    Encoding::new(named(DEPTH_STENCIL), named(UNSIGNED_INT_24_8)).unwrap()
}

/// Draws a square whose colours, depths and stencil indices all differ, and loads maps of several sizes.
fn paint(gl: &mut Gl) -> Vec<u32> {
    let words = Vec::from_iter((1..=SIDE * SIDE).map(|nth| nth.wrapping_mul(0x9e37_79b9)));
    gl.window_pos(Vec4::W).unwrap();
    for encoding in [packed(), Encoding::RGBA8] {
        gl.draw_pixels(&Pixels::new(encoding, SQUARE, Source::new(&words))).unwrap();
    }
    for (map, size) in [(PIXEL_MAP_R_TO_R, 256), (PIXEL_MAP_G_TO_G, 3), (PIXEL_MAP_B_TO_B, 16), (PIXEL_MAP_A_TO_A, 1)] {
        let entries = Vec::from_iter((1..=size).map(|nth| (nth as f32 * 0.37).fract()));
        gl.pixel_map::<f32>(named(map), size, Source::new(&entries)).unwrap();
    }
    gl.pixel_map::<f32>(named(PIXEL_MAP_S_TO_S), 4, Source::new(&[9.0f32, 300.0, 0.0, 255.0])).unwrap();
    words
}

fn with_transfer(gl: &mut Gl, transfer: Transfer, commands: impl FnOnce(&mut Gl)) {
    gl.push_attrib(AttribMask::PIXEL_MODE).unwrap();
    for &(name, value) in transfer {
        gl.pixel_transfer(named(name), Params::new([value])).unwrap();
    }
    commands(gl);
    gl.pop_attrib().unwrap();
}

#[track_caller]
fn without_waiting(gl: &mut Gl, commands: impl FnOnce(&mut Gl)) {
    assert_eq!(cost(gl, commands).waits, 0);
}

/// The components of one `format` of level 0, in a 2D texture of [`SQUARE`].
fn texture_floats(gl: &mut Gl, format: u32) -> Vec<f32> {
    let mut floats = vec![0.0; 4 * SQUARE.pixels()];
    gl.get_tex_image(named(TEXTURE_2D), 0, named(format), named(FLOAT), Sink::new(&mut floats)).unwrap();
    floats
}

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32], tolerance: f32, case: &str) {
    let is_close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(is_close && found.len() == expected.len(), "{case}:\n{found:?} is not\n{expected:?}");
}

#[test]
fn colours_are_copied_to_textures_through_pixel_transfer() {
    let formats = [RGBA8, RGB8, LUMINANCE_ALPHA, ALPHA, INTENSITY16, SRGB8_ALPHA8, RG8, RGBA32F];
    for mut gl in contexts() {
        let words = paint(&mut gl);
        let pixels = Pixels::new(Encoding::RGBA8, SQUARE, Source::new(&words));
        for (transfer, format) in COLOR_TRANSFERS.into_iter().flat_map(|it| formats.map(|format| (it, format))) {
            with_transfer(&mut gl, transfer, |gl| {
                without_waiting(gl, |gl| {
                    gl.copy_tex_image_2d(named(TEXTURE_2D), 0, named(format), 0, 0, SIDE, SIDE, 0).unwrap();
                });
                let copied = texture_floats(gl, RGBA);
                gl.tex_image(named(TEXTURE_2D), 0, named(format), 0, &pixels).unwrap();
                assert_close(&copied, &texture_floats(gl, RGBA), 1.01 / 255.0, &format!("{format:#x}, {transfer:?}"));
            });
        }
    }
}

#[test]
fn a_copy_through_pixel_transfer_may_start_outside_the_framebuffer() {
    for mut gl in contexts() {
        let [red, green, blue, _] = paint(&mut gl)[0].to_ne_bytes();
        with_transfer(&mut gl, &[(ALPHA_SCALE, 0.0)], |gl| {
            gl.copy_tex_image_2d(named(TEXTURE_2D), 0, named(RGBA8), -2, -1, 4, 4, 0).unwrap();
        });
        assert_eq!(gl.texels(TEXTURE_2D, 0)[4 + 2], [red, green, blue, 0]);
    }
}

#[track_caller]
fn assert_same_depth_and_stencil(found: &[u32], expected: &[u32], transfer: Transfer) {
    for (&found, &expected) in found.iter().zip(expected) {
        // A float holds a depth of 24 bits only to within a step, and the scale widens that.
        let is_same = found as u8 == expected as u8 && (found >> 8).abs_diff(expected >> 8) <= 4;
        assert!(is_same, "{found:#x} is not {expected:#x}, under {transfer:?}");
    }
}

#[test]
fn depth_and_stencil_are_copied_to_textures_through_pixel_transfer() {
    let read = |gl: &mut Gl| {
        let mut words = vec![0u32; SQUARE.pixels()];
        let [format, ty] = [DEPTH_STENCIL, UNSIGNED_INT_24_8];
        gl.get_tex_image(named(TEXTURE_2D), 0, named(format), named(ty), Sink::new(&mut words)).unwrap();
        words
    };
    for mut gl in contexts() {
        let words = paint(&mut gl);
        let pixels = Pixels::new(packed(), SQUARE, Source::new(&words));
        for (transfer, border) in DEPTH_STENCIL_TRANSFERS.into_iter().zip([0, 0, 1]) {
            with_transfer(&mut gl, transfer, |gl| {
                let format = named(DEPTH24_STENCIL8);
                without_waiting(gl, |gl| {
                    gl.copy_tex_image_2d(named(TEXTURE_2D), 0, format, 0, 0, SIDE, SIDE, border).unwrap();
                });
                let copied = read(gl);
                gl.tex_image(named(TEXTURE_2D), 0, format, border, &pixels).unwrap();
                assert_same_depth_and_stencil(&copied, &read(gl), transfer);
            });
        }
    }
}

/// What copying the painted square makes, and what drawing its pixels does.
fn copied_and_drawn(gl: &mut Gl, kind: CopyType, encoding: Encoding, transfer: Transfer) -> [Vec<u32>; 2] {
    let words = paint(gl);
    with_transfer(gl, transfer, |gl| {
        gl.window_pos(Vec4::new(10.0, 0.0, 0.0, 1.0)).unwrap();
        without_waiting(gl, |gl| _ = gl.copy_pixels(0, 0, SIDE, SIDE, kind).unwrap());
        gl.window_pos(Vec4::new(20.0, 0.0, 0.0, 1.0)).unwrap();
        gl.draw_pixels(&Pixels::new(encoding, SQUARE, Source::new(&words))).unwrap();
    });
    [10, 20].map(|x| {
        let mut found = vec![0u32; SQUARE.pixels()];
        gl.read_pixels(x, 0, PixelsMut::new(encoding, SQUARE, Sink::new(&mut found))).unwrap();
        found
    })
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.iter().copied().map(f32::from).collect()
}

#[test]
fn pixels_are_copied_through_pixel_transfer() {
    for mut gl in contexts() {
        for transfer in COLOR_TRANSFERS {
            let squares = copied_and_drawn(&mut gl, CopyType::Color, Encoding::RGBA8, transfer);
            let [copied, drawn] = squares.map(|words| floats(bytemuck::cast_slice(&words)));
            assert_close(&copied, &drawn, 1.0, &format!("{transfer:?}"));
        }
        for transfer in DEPTH_STENCIL_TRANSFERS {
            let [copied, drawn] = copied_and_drawn(&mut gl, CopyType::DepthStencil, packed(), transfer);
            assert_same_depth_and_stencil(&copied, &drawn, transfer);
        }
    }
}

/// The colours of lookups in and around the bound texture of `target`.
fn lookups(gl: &mut Gl, target: u32) -> Vec<f32> {
    let places = [-1.0, 0.125, 0.625, 2.0];
    let coordinates = places.map(|r| places.map(|t| places.map(|s| Vec4::new(s, t, r, 1.0))));
    gl.enable(named(target)).unwrap();
    for (x, &coordinates) in (0u8..).zip(coordinates.as_flattened().as_flattened()) {
        gl.tex_coord(coordinates).unwrap();
        gl.rect(x.into(), 63.0, (x + 1).into(), 64.0).unwrap();
    }
    gl.disable(named(target)).unwrap();
    floats(gl.picture()[63 * 64..].as_flattened())
}

/// Binds a new texture whose lookups reach the border.
fn bind_clamped(gl: &mut Gl, target: u32, name: u32) {
    gl.bind_texture(named(target), name).unwrap();
    set(gl, target, TEXTURE_MIN_FILTER, LINEAR);
    for axis in [TEXTURE_WRAP_S, TEXTURE_WRAP_T, TEXTURE_WRAP_R] {
        set(gl, target, axis, CLAMP_TO_BORDER);
    }
}

#[test]
fn a_copied_border_is_sampled_reduced_and_changed_as_a_given_one_is() {
    for mut gl in contexts() {
        let words = paint(&mut gl);
        let pixels = Pixels::new(Encoding::RGBA8, SQUARE, Source::new(&words));
        let patch = Pixels::new(Encoding::RGBA8, Extent::new(2, 1, 1), Source::new(&words));
        for (nth, format) in (0..).zip([RGBA8, LUMINANCE8, SRGB8]) {
            let [copied, given] = [true, false].map(|is_copied| {
                bind_clamped(&mut gl, TEXTURE_2D, 1 + 2 * nth + u32::from(is_copied));
                // The CPU reduces sRGB as it is stored, and the GPU as light.
                set(&mut gl, TEXTURE_2D, GENERATE_MIPMAP, (format != SRGB8).into());
                without_waiting(&mut gl, |gl| {
                    match is_copied {
                        true => gl.copy_tex_image_2d(named(TEXTURE_2D), 0, named(format), 0, 0, SIDE, SIDE, 1),
                        false => gl.tex_image(named(TEXTURE_2D), 0, named(format), 1, &pixels),
                    }
                    .unwrap();
                    gl.tex_sub_image(named(TEXTURE_2D), 0, [-1, 0, 0], &patch).unwrap();
                });
                let levels = (0..3).flat_map(|level| floats(gl.texels(TEXTURE_2D, level).as_flattened())).collect();
                [levels, lookups(&mut gl, TEXTURE_2D)].concat()
            });
            assert_close(&copied, &given, 1.0, &format!("{format:#x}"));
        }
    }
}

#[test]
fn a_copy_into_part_of_a_border_keeps_the_rest_in_every_target() {
    let grey = |nth: u8| [nth, nth, nth, 255];
    let greys: Vec<Texel> = (0..216).map(grey).collect();
    for mut gl in contexts() {
        let words = paint(&mut gl);
        let targets = [(TEXTURE_1D, 1, 1), (TEXTURE_2D, 2, 6), (TEXTURE_3D, 3, 6), (TEXTURE_CUBE_MAP, 2, 6)];
        for (nth, (target, dimensions, rows)) in (0..).zip(targets) {
            let faces = TEXTURE_CUBE_MAP_POSITIVE_X..=TEXTURE_CUBE_MAP_NEGATIVE_Z;
            let images = if target == TEXTURE_CUBE_MAP { faces } else { target..=target };
            let extent = Extent::new(SIDE, rows, if dimensions == 3 { SIDE } else { 1 });
            let whole = Pixels::new(Encoding::RGBA8, extent, Source::new(&greys)).with_dimensions(dimensions);
            let part = Pixels::new(Encoding::RGBA8, Extent::new(SIDE, rows.min(3), 1), Source::new(&words));
            let part = part.with_dimensions(dimensions);
            let offset = [0, 1, 2].map(|axis| if axis < dimensions { -1 } else { 0 });

            let [copied, given] = [true, false].map(|is_copied| {
                bind_clamped(&mut gl, target, 1 + 2 * nth + u32::from(is_copied));
                for image in images.clone().map(named) {
                    gl.tex_image(image, 0, named(RGBA8), 1, &whole).unwrap();
                    without_waiting(&mut gl, |gl| {
                        match (is_copied, dimensions) {
                            (true, 1) => gl.copy_tex_sub_image_1d(image, 0, -1, 0, 0, SIDE),
                            (true, 2) => gl.copy_tex_sub_image_2d(image, 0, -1, -1, 0, 0, SIDE, 3),
                            (true, _) => gl.copy_tex_sub_image_3d(image, 0, -1, -1, -1, 0, 0, SIDE, 3),
                            (false, _) => gl.tex_sub_image(image, 0, offset, &part),
                        }
                        .unwrap();
                    });
                }
                [floats(gl.texels(*images.end(), 0).as_flattened()), lookups(&mut gl, target)].concat()
            });
            assert_close(&copied, &given, 1.0, &format!("{target:#x}"));
        }
    }
}
