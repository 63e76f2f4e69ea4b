//! What later extensions add to a lookup: swizzles, skipped sRGB decoding, seamless cube maps, RGTC and samplers.

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels, PixelsMut};
use afterglow_state_tracker::{ErrorCode, Params};

use crate::fragment_ops::{on_both_devices, quads};
use crate::harness::{BLUE, FULL, GREEN, Gl, RED, WHITE, named, refusal};
use crate::texture_sampling::{assert_sample, set, textured};

const MIDDLE: [f32; 3] = [0.5; 3];

#[test]
fn a_swizzle_chooses_each_channel() {
    let mut gl = textured(TEXTURE_2D);
    gl.image(TEXTURE_2D, 0, RGBA8, [1, 1], &[[51, 102, 153, 204]]);
    gl.tex_parameter(named(TEXTURE_2D), named(TEXTURE_SWIZZLE_RGBA), Params::new([ALPHA, ZERO, RED_CHANNEL, ONE]))
        .unwrap();
    assert_sample(&mut gl, MIDDLE, [0.8, 0.0, 0.2, 1.0]);
}

const RED_CHANNEL: u32 = afterglow_state_tracker::consts::RED;

#[test]
fn skipped_decoding_holds_for_lookups_and_for_mipmaps() {
    let mut gl = textured(TEXTURE_2D);
    gl.image(TEXTURE_2D, 0, SRGB8_ALPHA8, [1, 1], &[[128, 128, 128, 255]]);
    assert_sample(&mut gl, MIDDLE, [0.216, 0.216, 0.216, 1.0]);
    set(&mut gl, TEXTURE_2D, TEXTURE_SRGB_DECODE_EXT, SKIP_DECODE_EXT);
    assert_sample(&mut gl, MIDDLE, [0.502, 0.502, 0.502, 1.0]);

    set(&mut gl, TEXTURE_2D, GENERATE_MIPMAP, TRUE);
    gl.image(TEXTURE_2D, 0, SRGB8_ALPHA8, [2, 1], &[[0; 4], [200; 4]]);
    assert_eq!(gl.texels(TEXTURE_2D, 1), [[100; 4]]);
}

#[test]
fn a_seamless_cube_map_filters_across_its_edges() {
    // The baseline device filters 32-bit floats in the shader.
    for mut gl in on_both_devices(FULL) {
        gl.enable(named(TEXTURE_CUBE_MAP)).unwrap();
        for (face, nth) in (TEXTURE_CUBE_MAP_POSITIVE_X..=TEXTURE_CUBE_MAP_NEGATIVE_Z).zip(0..) {
            gl.image(face, 0, RGBA32F, [2, 2], &[if nth == 0 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }; 4]);
        }
        for (name, value) in
            [(TEXTURE_MIN_FILTER, LINEAR), (TEXTURE_WRAP_S, CLAMP_TO_EDGE), (TEXTURE_WRAP_T, CLAMP_TO_EDGE)]
        {
            set(&mut gl, TEXTURE_CUBE_MAP, name, value);
        }
        let near_edge = [1.0, 0.0, 0.75];
        assert_sample(&mut gl, near_edge, RED);
        gl.enable(named(TEXTURE_CUBE_MAP_SEAMLESS)).unwrap();
        assert_sample(&mut gl, near_edge, [0.75, 0.0, 0.25, 1.0]);
    }
}

#[test]
fn rgtc_blocks_have_two_palettes_and_a_signed_form() {
    // The first four codes are 0, 1, 2 and 7.
    let block = |first: u8, second: u8| [first, second, 0b10_001_000, 0b1110, 0, 0, 0, 0];
    for mut gl in on_both_devices(FULL) {
        gl.enable(named(TEXTURE_2D)).unwrap();
        set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST);
        set(&mut gl, TEXTURE_2D, TEXTURE_MAG_FILTER, NEAREST);
        for (format, block, expected) in [
            (COMPRESSED_RED_RGTC1, block(210, 0), [0.824, 0.0, 0.706, 0.118]),
            (COMPRESSED_RED_RGTC1, block(0, 200), [0.0, 0.784, 0.157, 1.0]),
            (COMPRESSED_SIGNED_RED_RGTC1, block(127, -127_i8 as u8), [1.0, 0.0, 0.714, 0.0]),
        ] {
            gl.blocks(0, format, [4, 4], &block).unwrap();
            for (column, red) in (0_u8..).zip(expected) {
                assert_sample(&mut gl, [f32::from(column) / 4.0 + 0.125, 0.125, 0.0], [red, 0.0, 0.0, 1.0]);
            }
        }
        let texels = [[10, 250, 0, 255], [80, 40, 0, 255]].repeat(3);
        gl.image(TEXTURE_2D, 0, COMPRESSED_RG_RGTC2, [3, 2], &texels);
        assert_eq!(gl.texels(TEXTURE_2D, 0), texels);
    }
}

#[test]
fn a_sampler_overrides_a_texture_for_as_long_as_it_is_bound() {
    let mut gl = textured(TEXTURE_2D);
    gl.image(TEXTURE_2D, 0, RGBA8, [2, 1], &[[255, 0, 0, 255], [0, 255, 0, 255]]);
    let mut sampler = [0];
    gl.gen_samplers(&mut sampler).unwrap();
    gl.sampler_parameter(sampler[0], named(TEXTURE_MIN_FILTER), Params::new([NEAREST])).unwrap();
    let beyond = [1.25, 0.5, 0.0];
    assert_sample(&mut gl, beyond, WHITE);
    gl.bind_sampler(0, sampler[0]).unwrap();
    assert_sample(&mut gl, beyond, RED);
    gl.sampler_parameter(sampler[0], named(TEXTURE_WRAP_S), Params::new([CLAMP_TO_EDGE])).unwrap();
    assert_sample(&mut gl, beyond, GREEN);
    let base_level = gl.sampler_parameter(sampler[0], named(TEXTURE_BASE_LEVEL), Params::new([1]));
    assert_eq!(refusal(base_level), ErrorCode::InvalidEnum);
    gl.delete_samplers(&sampler).unwrap();
    assert_sample(&mut gl, beyond, WHITE);
}

#[test]
fn an_immutable_texture_keeps_its_shape_and_its_levels() {
    let mut gl = textured(TEXTURE_2D);
    let make = |gl: &mut Gl, format, levels| gl.tex_storage(named(TEXTURE_2D), levels, named(format), [4, 2]);
    assert_eq!(refusal(make(&mut gl, RGB8, 2)), ErrorCode::InvalidOperation, "it is the default texture");
    gl.bind_texture(named(TEXTURE_2D), 1).unwrap();
    assert_eq!(refusal(make(&mut gl, RGB, 2)), ErrorCode::InvalidEnum);
    assert_eq!(refusal(make(&mut gl, RGB8, 4)), ErrorCode::InvalidOperation);
    make(&mut gl, RGB8, 2).unwrap();
    assert_eq!(refusal(gl.blocks(0, COMPRESSED_RED_RGTC1, [4, 4], &[0; 8])), ErrorCode::InvalidOperation);

    let green = Pixels::new(Encoding::RGBA8, Extent::new(2, 1, 1), Source::new(&[[0_u8, 255, 0, 0]; 2]));
    gl.tex_sub_image(named(TEXTURE_2D), 1, [0; 3], &green).unwrap();
    set(&mut gl, TEXTURE_2D, TEXTURE_BASE_LEVEL, 7);
    assert_sample(&mut gl, MIDDLE, GREEN);
    assert_eq!(gl.level_parameter(TEXTURE_2D, 2, TEXTURE_WIDTH), 0);
}

#[test]
fn an_inverted_pack_starts_at_the_top_even_where_it_is_clipped() {
    let mut gl = Gl::new();
    gl.fill(BLUE);
    quads(&mut gl, RED, 0.0, &[[-1.0, 0.875, 1.0, 1.0]]);
    gl.pixel_store(named(PACK_INVERT_MESA), Params::new([TRUE])).unwrap();
    let mut column = [[9_u8; 4]; 3];
    gl.read_pixels(0, 14, PixelsMut::new(Encoding::RGBA8, Extent::new(1, 3, 1), Sink::new(&mut column))).unwrap();
    assert_eq!(column, [[9; 4], [255, 0, 0, 255], [0, 0, 255, 255]]);
}
