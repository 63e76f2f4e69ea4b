//! Textures of colour indices, and their palettes.

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::pixel::Pixels;
use afterglow_state_tracker::state::AttribMask;
use afterglow_state_tracker::{AnyEnum, ErrorCode, Listed, Result};

use crate::harness::{BLUE, GREEN, Gl, RED, WHITE, named, refusal};
use crate::texture_images::Texel;
use crate::texture_sampling::{assert_sample, set, textured};

pub const COLORS: [Texel; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 255]];
const YELLOW: [f32; 4] = [1.0, 1.0, 0.0, 1.0];
const LEFT: [f32; 3] = [0.25, 0.5, 0.0];
const RIGHT: [f32; 3] = [0.75, 0.5, 0.0];

fn row(colors: &[Texel]) -> Pixels<'_> {
    Pixels::from_gl(RGBA, UNSIGNED_BYTE, [colors.len() as i32], Source::new(colors)).unwrap()
}

fn indices<const N: usize>(size: [i32; N], values: &[u32]) -> Pixels<'_> {
    Pixels::from_gl(COLOR_INDEX, UNSIGNED_INT, size, Source::new(values)).unwrap()
}

impl Gl {
    pub fn palette(&mut self, target: u32, format: u32, colors: &[Texel]) -> Result<Listed> {
        self.color_table(AnyEnum(target), named(format), &row(colors))
    }

    pub fn index_image<const N: usize>(&mut self, target: u32, level: i32, size: [i32; N], values: &[u32]) {
        self.tex_image(named(target), level, named(COLOR_INDEX8_EXT), 0, &indices(size, values)).unwrap();
    }

    fn palette_parameter(&mut self, target: u32, name: u32) -> i32 {
        self.get_color_table_parameter(AnyEnum(target), named(name)).unwrap().ints()[0]
    }
}

/// A filtered texture whose two texels have these indices, and no palette yet.
fn two_texels(values: [u32; 2]) -> Gl {
    let mut gl = textured(TEXTURE_2D);
    set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, LINEAR);
    gl.index_image(TEXTURE_2D, 0, [2, 1], &values);
    gl
}

#[test]
fn colors_are_filtered_and_not_indices() {
    let mut gl = two_texels([0, 2]);
    assert_sample(&mut gl, LEFT, WHITE);
    gl.palette(TEXTURE_2D, RGB8, &COLORS).unwrap();
    assert_sample(&mut gl, LEFT, RED);
    assert_sample(&mut gl, [0.5; 3], [0.5, 0.0, 0.5, 1.0]);
}

#[test]
fn each_draw_has_the_palette_of_its_time() {
    let mut gl = two_texels([1, 1]);
    for (left, color) in [(-1.0, COLORS[0]), (0.0, COLORS[2])] {
        gl.palette(TEXTURE_2D, RGB8, &[color; 2]).unwrap();
        gl.rect(left, -1.0, left + 1.0, 1.0).unwrap();
    }
    gl.assert_pixel(4, 8, RED);
    gl.assert_pixel(12, 8, BLUE);
}

#[test]
fn an_index_loses_the_bits_that_its_format_or_the_palette_lacks() {
    let mut gl = two_texels([0x101, 0xFE]);
    gl.palette(TEXTURE_2D, RGB8, &COLORS).unwrap();
    assert_sample(&mut gl, LEFT, GREEN);
    assert_sample(&mut gl, RIGHT, BLUE);

    gl.tex_image(named(TEXTURE_2D), 0, named(COLOR_INDEX1_EXT), 0, &indices([2, 1], &[2, 3])).unwrap();
    assert_sample(&mut gl, LEFT, RED);
    assert_sample(&mut gl, RIGHT, GREEN);
    assert_eq!(gl.level_parameter(TEXTURE_2D, 0, TEXTURE_INDEX_SIZE_EXT), 1);
}

#[test]
fn parts_of_the_palette_and_of_the_image_can_be_replaced() {
    let mut gl = two_texels([0, 3]);
    gl.palette(TEXTURE_2D, RGB8, &COLORS).unwrap();
    assert_sample(&mut gl, RIGHT, YELLOW);
    // The colour that is beyond the palette's end is dropped.
    gl.color_sub_table(AnyEnum(TEXTURE_2D), 3, &row(&COLORS[1..3])).unwrap();
    assert_sample(&mut gl, RIGHT, GREEN);

    // No texel has this entry while it changes.
    gl.color_sub_table(AnyEnum(TEXTURE_2D), 1, &row(&COLORS[2..3])).unwrap();
    assert_sample(&mut gl, LEFT, RED);
    gl.tex_sub_image(named(TEXTURE_2D), 0, [0; 3], &indices([1, 1], &[1])).unwrap();
    assert_sample(&mut gl, LEFT, BLUE);
    assert_sample(&mut gl, RIGHT, GREEN);
}

#[test]
fn the_shared_palette_stands_in_for_every_textures_own_while_it_is_enabled() {
    let mut gl = two_texels([0, 1]);
    gl.palette(TEXTURE_2D, RGB8, &COLORS).unwrap();
    gl.palette(SHARED_TEXTURE_PALETTE_EXT, RGB8, &COLORS[2..]).unwrap();
    assert_sample(&mut gl, LEFT, RED);
    gl.push_attrib(AttribMask::ENABLE).unwrap();
    gl.enable(named(SHARED_TEXTURE_PALETTE_EXT)).unwrap();
    assert_sample(&mut gl, LEFT, BLUE);
    gl.pop_attrib().unwrap();
    assert_sample(&mut gl, LEFT, RED);
}

#[test]
fn the_environment_goes_by_the_palettes_format() {
    let mut gl = two_texels([0, 0]);
    gl.color([0.0, 1.0, 1.0, 1.0].into()).unwrap();
    gl.tex_env(named(TEXTURE_ENV), named(TEXTURE_ENV_MODE), AnyEnum(REPLACE).into()).unwrap();
    for (format, expected) in [
        (RGBA, [0.2, 0.4, 0.6, 0.8]),
        (RGB, [0.2, 0.4, 0.6, 1.0]),
        (ALPHA, [0.0, 1.0, 1.0, 0.8]),
        (LUMINANCE, [0.2, 0.2, 0.2, 1.0]),
        (LUMINANCE_ALPHA, [0.2, 0.2, 0.2, 0.8]),
        (INTENSITY, [0.2; 4]),
    ] {
        gl.palette(TEXTURE_2D, format, &[[51, 102, 153, 204]]).unwrap();
        assert_sample(&mut gl, LEFT, expected);
    }
}

#[test]
fn all_levels_faces_and_borders_take_one_palette() {
    let mut gl = textured(TEXTURE_2D);
    gl.index_image(TEXTURE_2D, 0, [2, 2], &[0; 4]);
    gl.index_image(TEXTURE_2D, 1, [1, 1], &[1]);
    gl.palette(TEXTURE_2D, RGB8, &COLORS).unwrap();
    set(&mut gl, TEXTURE_2D, TEXTURE_MIN_LOD, 1);
    assert_sample(&mut gl, LEFT, GREEN);

    let mut gl = textured(TEXTURE_1D);
    gl.tex_image(named(TEXTURE_1D), 0, named(COLOR_INDEX4_EXT), 1, &indices([3], &[2, 0, 1])).unwrap();
    set(&mut gl, TEXTURE_1D, TEXTURE_WRAP_S, CLAMP);
    gl.palette(TEXTURE_1D, RGB8, &COLORS).unwrap();
    assert_sample(&mut gl, [0.0; 3], [0.5, 0.0, 0.5, 1.0]);

    gl.enable(named(TEXTURE_3D)).unwrap();
    set(&mut gl, TEXTURE_3D, TEXTURE_MIN_FILTER, LINEAR);
    gl.palette(TEXTURE_3D, RGB8, &COLORS).unwrap();
    gl.index_image(TEXTURE_3D, 0, [1, 1, 2], &[0, 3]);
    assert_sample(&mut gl, [0.5, 0.5, 0.75], YELLOW);

    gl.enable(named(TEXTURE_CUBE_MAP)).unwrap();
    (0..6).for_each(|face| gl.index_image(TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, [1, 1], &[face]));
    gl.palette(TEXTURE_CUBE_MAP, RGB8, &COLORS).unwrap();
    assert_sample(&mut gl, [0.0, 1.0, 0.0], BLUE);
}

#[test]
fn generated_levels_follow_the_palette() {
    let mut gl = textured(TEXTURE_2D);
    set(&mut gl, TEXTURE_2D, GENERATE_MIPMAP, 1);
    set(&mut gl, TEXTURE_2D, TEXTURE_MIN_LOD, 1);
    gl.index_image(TEXTURE_2D, 0, [2, 2], &[1; 4]);
    for (colors, expected) in [(&COLORS[..2], GREEN), (&COLORS[2..], YELLOW)] {
        gl.palette(TEXTURE_2D, RGB8, colors).unwrap();
        assert_sample(&mut gl, LEFT, expected);
    }
}

#[test]
fn indices_colors_and_the_palette_can_be_read_back() {
    let mut gl = two_texels([7, 2]);
    gl.palette(TEXTURE_2D, RGB8, &COLORS).unwrap();
    assert_eq!(gl.texels(TEXTURE_2D, 0), [COLORS[3], COLORS[2]]);
    let mut stored = [0u32; 2];
    gl.get_tex_image(named(TEXTURE_2D), 0, named(COLOR_INDEX), named(UNSIGNED_INT), Sink::new(&mut stored)).unwrap();
    assert_eq!(stored, [7, 2]);

    let mut colors = [Texel::default(); 4];
    gl.get_color_table(AnyEnum(TEXTURE_2D), named(RGBA), named(UNSIGNED_BYTE), Sink::new(&mut colors)).unwrap();
    assert_eq!(colors, COLORS);
    let names = [COLOR_TABLE_FORMAT, COLOR_TABLE_WIDTH, COLOR_TABLE_RED_SIZE, COLOR_TABLE_ALPHA_SIZE];
    assert_eq!(names.map(|name| gl.palette_parameter(TEXTURE_2D, name)), [RGB8 as i32, 4, 8, 0]);
}

#[test]
fn a_list_records_a_palette_but_not_a_proxy() {
    let mut gl = two_texels([0, 1]);
    gl.new_list(1, named(COMPILE)).unwrap();
    gl.palette(TEXTURE_2D, RGB8, &COLORS).unwrap();
    gl.palette(PROXY_TEXTURE_2D, RGB8, &COLORS).unwrap();
    gl.end_list().unwrap();
    assert_eq!(gl.palette_parameter(PROXY_TEXTURE_2D, COLOR_TABLE_WIDTH), 4);
    assert_sample(&mut gl, LEFT, WHITE);
    gl.call_list(1).unwrap();
    assert_sample(&mut gl, LEFT, RED);
}

#[test]
fn mistakes_are_refused_and_change_nothing() {
    let mut gl = two_texels([0, 1]);
    gl.palette(TEXTURE_2D, RGB8, &COLORS).unwrap();
    assert_eq!(refusal(gl.palette(TEXTURE_2D, RGB8, &COLORS[1..])), ErrorCode::InvalidValue);
    assert_eq!(refusal(gl.palette(TEXTURE_2D, COLOR_INDEX8_EXT, &COLORS)), ErrorCode::InvalidEnum);
    assert_eq!(refusal(gl.palette(TEXTURE_RECTANGLE, RGB8, &COLORS)), ErrorCode::InvalidEnum);
    let colors = Pixels::from_gl(RGBA, UNSIGNED_BYTE, [1, 1], Source::new(&COLORS)).unwrap();
    assert_eq!(refusal(gl.tex_sub_image(named(TEXTURE_2D), 0, [0; 3], &colors)), ErrorCode::InvalidOperation);
    assert_eq!(refusal(gl.copy_tex_sub_image_2d(named(TEXTURE_2D), 0, 0, 0, 0, 0, 1, 1)), ErrorCode::InvalidOperation);
    assert_sample(&mut gl, LEFT, RED);
}
