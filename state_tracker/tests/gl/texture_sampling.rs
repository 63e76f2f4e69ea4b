//! Texture objects as draws see them.

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::texture::{ImageTarget, TextureTarget};
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels};
use afterglow_state_tracker::state::AttribMask;
use afterglow_state_tracker::vertices::Primitive;
use afterglow_state_tracker::{Context, ErrorCode, Params};
use glam::Vec4;

use crate::harness::{self, Color, Gl, context_on, named, refusal};
use crate::texture_images::{DXT1_BLOCK, Texel};

const RED_TEXEL: Texel = [255, 0, 0, 255];
const GREEN_TEXEL: Texel = [0, 255, 0, 255];
const BLUE_TEXEL: Texel = [0, 0, 255, 255];

/// What a white quad shows where texturing is off or the texture is incomplete.
const UNTEXTURED: Color = harness::WHITE;

pub fn textured(target: u32) -> Gl {
    let mut gl = Gl::new();
    gl.enable(named(target)).unwrap();
    gl
}

pub fn set(gl: &mut Context, target: u32, name: u32, value: u32) {
    gl.tex_parameter(named(target), named(name), Params::new([value])).unwrap();
}

/// Covers the drawable with a quad whose texture coordinates are the same all over, and checks its colour.
#[track_caller]
pub fn assert_sample(gl: &mut Gl, [s, t, r]: [f32; 3], expected: Color) {
    gl.tex_coord(Vec4::new(s, t, r, 1.0)).unwrap();
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    gl.assert_pixel(8, 8, expected);
}

#[test]
fn levels_arrive_in_any_order_and_change_size() {
    let mut gl = textured(TEXTURE_2D);
    gl.image(TEXTURE_2D, 2, RGB, [1, 1], &[BLUE_TEXEL]);
    gl.image(TEXTURE_2D, 1, RGB, [3, 3], &[RED_TEXEL; 9]);
    gl.image(TEXTURE_2D, 0, RGB, [4, 2], &[RED_TEXEL; 8]);
    assert_sample(&mut gl, [0.5; 3], UNTEXTURED);

    // A sized format is another format, however it is stored. 3 is only another name (section 3.8.1).
    gl.image(TEXTURE_2D, 1, RGB8, [2, 1], &[GREEN_TEXEL; 2]);
    assert_sample(&mut gl, [0.5; 3], UNTEXTURED);

    gl.image(TEXTURE_2D, 1, 3, [2, 1], &[GREEN_TEXEL; 2]);
    for (level, color) in [harness::RED, harness::GREEN, harness::BLUE].into_iter().enumerate() {
        set(&mut gl, TEXTURE_2D, TEXTURE_MIN_LOD, level as u32);
        assert_sample(&mut gl, [0.5; 3], color);
    }
}

#[test]
fn only_the_levels_from_base_to_max_count() {
    let mut gl = textured(TEXTURE_2D);
    gl.image(TEXTURE_2D, 3, RGB, [2, 2], &[GREEN_TEXEL; 4]);
    set(&mut gl, TEXTURE_2D, TEXTURE_BASE_LEVEL, 3);
    for (max_level, color) in [(4, UNTEXTURED), (3, harness::GREEN), (2, UNTEXTURED)] {
        set(&mut gl, TEXTURE_2D, TEXTURE_MAX_LEVEL, max_level);
        assert_sample(&mut gl, [0.5; 3], color);
    }
}

#[test]
fn a_cube_map_needs_six_faces_alike() {
    let mut gl = textured(TEXTURE_CUBE_MAP);
    for face in TEXTURE_CUBE_MAP_POSITIVE_X..TEXTURE_CUBE_MAP_NEGATIVE_Z {
        gl.image(face, 0, RGB, [1, 1], &[RED_TEXEL]);
    }
    gl.image(TEXTURE_CUBE_MAP_NEGATIVE_Z, 0, RGBA, [1, 1], &[GREEN_TEXEL]);
    assert_sample(&mut gl, [0.0, 0.0, -1.0], UNTEXTURED);
    gl.image(TEXTURE_CUBE_MAP_NEGATIVE_Z, 0, RGB, [1, 1], &[GREEN_TEXEL]);
    assert_sample(&mut gl, [0.0, 0.0, -1.0], harness::GREEN);
}

#[test]
fn a_clamped_cube_map_is_filtered_within_each_face() {
    let mut gl = textured(TEXTURE_CUBE_MAP);
    for (name, value) in
        [(TEXTURE_MIN_FILTER, LINEAR), (TEXTURE_WRAP_S, CLAMP_TO_EDGE), (TEXTURE_WRAP_T, CLAMP_TO_EDGE)]
    {
        set(&mut gl, TEXTURE_CUBE_MAP, name, value);
    }
    for face in 0..6 {
        let texels = [0, 1, 2, 3].map(|texel| [40 * face as u8, 80 * texel, 0, 255]);
        gl.image(TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, RGB, [2, 2], &texels);
    }
    // By table 3.19, each of these points near the corner of its face where s is 1 and t is 0.
    let (a, b) = (0.99, -0.99);
    let directions = [[1.0, a, b], [-1.0, a, a], [a, 1.0, b], [a, -1.0, a], [a, a, 1.0], [b, a, -1.0]];
    for (face, direction) in directions.into_iter().enumerate() {
        assert_sample(&mut gl, direction, [40.0 * face as f32 / 255.0, 80.0 / 255.0, 0.0, 1.0]);
    }
    assert_sample(&mut gl, [2.0, 0.0, 0.0], [0.0, 120.0 / 255.0, 0.0, 1.0]);
}

#[test]
fn a_clamped_cube_map_is_filtered_within_each_face_of_each_level() {
    for (mag, min) in [(LINEAR, LINEAR_MIPMAP_LINEAR), (NEAREST, LINEAR_MIPMAP_LINEAR), (LINEAR, NEAREST_MIPMAP_LINEAR)]
    {
        let mut gl = textured(TEXTURE_CUBE_MAP);
        set(&mut gl, TEXTURE_CUBE_MAP, TEXTURE_MAG_FILTER, mag);
        set(&mut gl, TEXTURE_CUBE_MAP, TEXTURE_MIN_FILTER, min);
        set(&mut gl, TEXTURE_CUBE_MAP, TEXTURE_WRAP_S, CLAMP_TO_EDGE);
        set(&mut gl, TEXTURE_CUBE_MAP, TEXTURE_WRAP_T, CLAMP_TO_EDGE);
        for face in TEXTURE_CUBE_MAP_POSITIVE_X..=TEXTURE_CUBE_MAP_NEGATIVE_Z {
            let is_read = face == TEXTURE_CUBE_MAP_POSITIVE_X;
            gl.image(face, 0, RGB, [2, 2], &[if is_read { RED_TEXEL } else { BLUE_TEXEL }; 4]);
            gl.image(face, 1, RGB, [1, 1], &[if is_read { GREEN_TEXEL } else { BLUE_TEXEL }]);
        }
        for lod in [0.0, 0.75, 1.0] {
            gl.tex_parameter(TextureTarget::Cube, named(TEXTURE_MIN_LOD), Params::new([lod])).unwrap();
            assert_sample(&mut gl, [1.0, 0.99, -0.99], [1.0 - lod, lod, 0.0, 1.0]);
        }
    }
}

#[test]
fn each_wrap_mode_gives_its_own_colour_beyond_the_edge() {
    let mut gl = textured(TEXTURE_1D);
    set(&mut gl, TEXTURE_1D, TEXTURE_MIN_FILTER, LINEAR);
    gl.tex_parameter(TextureTarget::D1, named(TEXTURE_BORDER_COLOR), harness::BLUE.into()).unwrap();
    gl.image(TEXTURE_1D, 0, RGB, [2], &[RED_TEXEL, GREEN_TEXEL]);
    for (mode, color) in [
        (REPEAT, harness::RED),
        (MIRRORED_REPEAT, harness::GREEN),
        (CLAMP_TO_EDGE, harness::GREEN),
        (CLAMP_TO_BORDER, harness::BLUE),
        (CLAMP, [0.0, 0.5, 0.5, 1.0]),
    ] {
        set(&mut gl, TEXTURE_1D, TEXTURE_WRAP_S, mode);
        assert_sample(&mut gl, [1.25, 0.0, 0.0], color);
    }
}

#[test]
fn a_rectangle_is_addressed_in_texels() {
    let mut gl = textured(TEXTURE_RECTANGLE);
    gl.image(TEXTURE_RECTANGLE, 0, RGB, [3, 1], &[RED_TEXEL, GREEN_TEXEL, BLUE_TEXEL]);
    assert_sample(&mut gl, [1.5, 0.5, 0.0], harness::GREEN);
    let repeat = gl.tex_parameter(TextureTarget::Rectangle, named(TEXTURE_WRAP_S), Params::new([REPEAT]));
    assert_eq!(refusal(repeat), ErrorCode::InvalidEnum);
}

#[test]
fn srgb_colours_are_decoded_but_alpha_is_not() {
    let mut gl = textured(TEXTURE_2D);
    gl.image(TEXTURE_2D, 0, SLUMINANCE_ALPHA, [1, 1], &[[188; 4]]);
    assert_sample(&mut gl, [0.5; 3], [0.503, 0.503, 0.503, 188.0 / 255.0]);
}

#[test]
fn dxt1s_transparent_code_is_opaque_in_the_rgb_format() {
    let mut gl = textured(TEXTURE_2D);
    set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST);
    // The combiner takes the texel's alpha even if the format has none.
    gl.tex_env(named(TEXTURE_ENV), named(TEXTURE_ENV_MODE), Params::new([COMBINE])).unwrap();
    for (format, alpha) in [(COMPRESSED_RGBA_S3TC_DXT1_EXT, 0.0), (COMPRESSED_RGB_S3TC_DXT1_EXT, 1.0)] {
        gl.blocks(0, format, [4, 4], &DXT1_BLOCK).unwrap();
        assert_sample(&mut gl, [0.375, 0.125, 0.0], harness::BLUE);
        assert_sample(&mut gl, [0.875, 0.125, 0.0], [0.0, 0.0, 0.0, alpha]);
    }
}

#[test]
fn a_depth_texture_gives_its_depth_or_a_comparison() {
    let mut gl = textured(TEXTURE_2D);
    let pixels = Pixels::new(Encoding::DEPTH_FLOAT, Extent::new(1, 1, 1), Source::new(&[0.4f32]));
    gl.tex_image(ImageTarget::D2, 0, named(DEPTH_COMPONENT), 0, &pixels).unwrap();
    assert_sample(&mut gl, [0.5; 3], [0.4, 0.4, 0.4, 1.0]);

    set(&mut gl, TEXTURE_2D, TEXTURE_COMPARE_MODE, COMPARE_R_TO_TEXTURE);
    set(&mut gl, TEXTURE_2D, DEPTH_TEXTURE_MODE, ALPHA);
    assert_sample(&mut gl, [0.5, 0.5, 0.3], harness::WHITE);
    assert_sample(&mut gl, [0.5, 0.5, 0.5], [1.0, 1.0, 1.0, 0.0]);
}

#[test]
fn an_upload_does_not_reach_the_draws_before_it() {
    let mut gl = textured(TEXTURE_2D);
    gl.image(TEXTURE_2D, 0, RGB, [1, 1], &[RED_TEXEL]);
    gl.rect(-1.0, -1.0, 0.0, 1.0).unwrap();
    gl.image(TEXTURE_2D, 0, RGB, [1, 1], &[GREEN_TEXEL]);
    gl.rect(0.0, -1.0, 1.0, 1.0).unwrap();
    gl.assert_pixel(4, 8, harness::RED);
    gl.assert_pixel(12, 8, harness::GREEN);
}

#[test]
fn another_contexts_change_shows_after_binding_again_and_outlives_the_name() {
    let mut gl = textured(TEXTURE_2D);
    let mut other = context_on(gl.device().clone(), Some(gl.share_group()));
    gl.bind_texture(TextureTarget::D2, 7).unwrap();
    assert_sample(&mut gl, [0.5; 3], UNTEXTURED);

    other.bind_texture(TextureTarget::D2, 7).unwrap();
    let pixels = Pixels::new(Encoding::RGBA8, Extent::new(1, 1, 1), Source::new(&GREEN_TEXEL));
    other.tex_image(ImageTarget::D2, 0, named(RGB), 0, &pixels).unwrap();
    other.finish().unwrap();
    gl.bind_texture(TextureTarget::D2, 7).unwrap();
    other.delete_textures(&[7]).unwrap();
    assert_sample(&mut gl, [0.5; 3], harness::GREEN);

    gl.bind_texture(TextureTarget::D2, 7).unwrap();
    assert_sample(&mut gl, [0.5; 3], UNTEXTURED);
}

#[test]
fn a_bound_drawable_shows_later_drawing_until_it_is_released() {
    let (mut gl, mut pbuffer) = (Gl::new(), Gl::new());
    let bound = gl.bind_tex_image(&pbuffer.drawable).unwrap();
    pbuffer.fill(harness::GREEN);
    pbuffer.finish().unwrap();
    set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST);
    gl.enable(named(TEXTURE_2D)).unwrap();
    assert_sample(&mut gl, [0.5; 3], harness::GREEN);
    drop(bound);
    assert_eq!(gl.get_tex_level_parameter(ImageTarget::D2, 0, named(TEXTURE_WIDTH)).unwrap().ints(), [0]);
}

#[test]
fn a_name_keeps_its_first_target_until_it_is_deleted() {
    let mut gl = Gl::new();
    gl.bind_texture(TextureTarget::D2, 3).unwrap();
    assert_eq!(refusal(gl.bind_texture(TextureTarget::D3, 3)), ErrorCode::InvalidOperation);
    gl.delete_textures(&[3]).unwrap();
    assert_eq!(gl.integer(TEXTURE_BINDING_2D), 0);
    gl.bind_texture(TextureTarget::D3, 3).unwrap();
}

#[test]
fn the_attribute_stack_restores_bindings_and_parameters_but_not_deleted_textures() {
    let mut gl = Gl::new();
    gl.bind_texture(TextureTarget::D1, 1).unwrap();
    gl.bind_texture(TextureTarget::D2, 2).unwrap();
    gl.push_attrib(AttribMask::TEXTURE).unwrap();
    set(&mut gl, TEXTURE_2D, TEXTURE_MAX_LEVEL, 5);
    gl.bind_texture(TextureTarget::D2, 0).unwrap();
    gl.bind_texture(TextureTarget::D3, 3).unwrap();
    gl.delete_textures(&[1]).unwrap();
    gl.pop_attrib().unwrap();
    assert_eq!([TEXTURE_BINDING_1D, TEXTURE_BINDING_2D, TEXTURE_BINDING_3D].map(|name| gl.integer(name)), [0, 2, 0]);
    assert_eq!(gl.get_tex_parameter(TextureTarget::D2, named(TEXTURE_MAX_LEVEL)).unwrap().ints(), [1000]);
}

/// A context with a 4 by 4 texture whose levels are red, green and blue.
fn with_colored_levels() -> Gl {
    let mut gl = textured(TEXTURE_2D);
    gl.image(TEXTURE_2D, 0, RGB, [4, 4], &[RED_TEXEL; 16]);
    gl.image(TEXTURE_2D, 1, RGB, [2, 2], &[GREEN_TEXEL; 4]);
    gl.image(TEXTURE_2D, 2, RGB, [1, 1], &[BLUE_TEXEL]);
    set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, LINEAR_MIPMAP_LINEAR);
    gl
}

/// Covers the drawable so that each pixel spans `across` by `up` texels of a 4 by 4 texture.
fn cover_minified(gl: &mut Gl, [across, up]: [f32; 2]) {
    let repeats = harness::SIZE as f32 / 4.0;
    gl.begin(Primitive::Quads).unwrap();
    for [x, y] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
        gl.tex_coord(Vec4::new(x * across * repeats, y * up * repeats, 0.0, 1.0)).unwrap();
        gl.vertex(Vec4::new(2.0 * x - 1.0, 2.0 * y - 1.0, 0.0, 1.0)).unwrap();
    }
    gl.end().unwrap();
}

/// Equation 3.18, where the level of detail is 1 before the biases.
#[test]
fn the_textures_bias_and_the_units_add_up() {
    let mut gl = with_colored_levels();
    set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, LINEAR_MIPMAP_NEAREST);
    for (texture, unit, color) in [
        (0, 0, harness::GREEN),
        (1, 0, harness::BLUE),
        (0, -1, harness::RED),
        (-2, 3, harness::BLUE),
        (2, -2, harness::GREEN),
    ] {
        gl.tex_parameter(TextureTarget::D2, named(TEXTURE_LOD_BIAS), Params::new([texture as f32])).unwrap();
        gl.tex_env(named(TEXTURE_FILTER_CONTROL), named(TEXTURE_LOD_BIAS), Params::new([unit as f32])).unwrap();
        cover_minified(&mut gl, [2.0, 2.0]);
        gl.assert_pixel(8, 8, color);
    }
}

/// Section 3.8.9, for the initial filters.
#[test]
fn a_linear_magnification_outlasts_a_nearest_minification_by_half_a_level() {
    let mut gl = with_colored_levels();
    set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST_MIPMAP_LINEAR);
    for (lod, color) in [(0.4f32, harness::RED), (0.6, [0.4, 0.6, 0.0, 1.0])] {
        cover_minified(&mut gl, [lod.exp2(), 0.0]);
        let (found, expected) = (Vec4::from(gl.pixel(8, 8)), Vec4::from(color));
        assert!(found.abs_diff_eq(expected, 0.1), "at a level of detail of {lod}, the pixel is {found}");

        gl.tex_parameter(TextureTarget::D2, named(TEXTURE_MAX_LOD), Params::new([lod])).unwrap();
        cover_minified(&mut gl, [4.0, 4.0]);
        gl.assert_pixel(8, 8, color);
        set(&mut gl, TEXTURE_2D, TEXTURE_MAX_LOD, 1000);
    }
}

#[test]
fn anisotropy_is_at_least_one_and_is_clamped_to_the_limit() {
    let mut gl = Gl::new();
    let name = TEXTURE_MAX_ANISOTROPY_EXT;
    let degree = |gl: &mut Gl| gl.get_tex_parameter(TextureTarget::D2, named(name)).unwrap().ints()[0];
    assert_eq!(
        refusal(gl.tex_parameter(TextureTarget::D2, named(name), Params::new([0.0f32]))),
        ErrorCode::InvalidValue
    );
    assert_eq!(degree(&mut gl), 1);
    for (asked, kept) in [(2, 2), (1000, gl.integer(MAX_TEXTURE_MAX_ANISOTROPY_EXT))] {
        set(&mut gl, TEXTURE_2D, name, asked);
        assert_eq!(degree(&mut gl), kept);
    }
}

#[test]
fn anisotropy_takes_a_finer_level_for_a_long_footprint() {
    let mut gl = with_colored_levels();
    cover_minified(&mut gl, [4.0, 1.0]);
    gl.assert_pixel(8, 8, harness::BLUE);

    // The extension suggests level 0, and leaves the scheme to the implementation.
    set(&mut gl, TEXTURE_2D, TEXTURE_MAX_ANISOTROPY_EXT, 16);
    cover_minified(&mut gl, [4.0, 1.0]);
    let [red, green, blue, _] = gl.pixel(8, 8);
    assert!(red + green > blue, "the pixel is {:?}", [red, green, blue]);

    // wgpu has no anisotropy with this filter, and the draw must still work.
    set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST_MIPMAP_NEAREST);
    cover_minified(&mut gl, [2.0, 2.0]);
    gl.assert_pixel(8, 8, harness::GREEN);
}

#[test]
fn anisotropy_averages_along_a_footprint_and_stays_sharp_across_it() {
    const SIDE: usize = 4 * harness::SIZE as usize;
    for long_axis in [0, 1] {
        // Red has stripes of one texel that the footprint's length crosses. Green has wide ones that lie along it.
        let texel = |at: [usize; 2]| [255 * (at[long_axis] % 2) as u8, 255 * (at[1 - long_axis] / 4 % 2) as u8, 0, 255];
        let texels = Vec::from_iter((0..SIDE * SIDE).map(|index| texel([index % SIDE, index / SIDE])));
        let mut gl = textured(TEXTURE_2D);
        set(&mut gl, TEXTURE_2D, GENERATE_MIPMAP, 1);
        gl.image(TEXTURE_2D, 0, RGB, [SIDE as i32; 2], &texels);
        set(&mut gl, TEXTURE_2D, TEXTURE_MAG_FILTER, LINEAR);
        set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, LINEAR_MIPMAP_LINEAR);
        set(&mut gl, TEXTURE_2D, TEXTURE_MAX_ANISOTROPY_EXT, 16);
        let mut steps = [1.0; 2];
        steps[long_axis] = 11.0;
        cover_minified(&mut gl, steps.map(|step| step * 4.0 / SIDE as f32));

        for (across, is_green) in [(1, false), (2, false), (5, true), (6, true), (9, false)] {
            let mut at = [across; 2];
            at[long_axis] = 7;
            let [red, green, ..] = gl.pixel(at[0], at[1]);
            assert!((red - 0.5).abs() < 0.12, "red is {red} at {at:?}");
            assert!((green - f32::from(is_green)).abs() < 0.12, "green is {green} at {at:?}");
        }
    }
}

#[test]
fn an_anisotropic_lookup_ends_however_far_apart_its_pixels_are() {
    let mut gl = with_colored_levels();
    set(&mut gl, TEXTURE_2D, TEXTURE_MAX_ANISOTROPY_EXT, 4);
    // The last level, which is blue, has to stand for a footprint of any size.
    for texels in [1e4, 1e5, 1e7] {
        cover_minified(&mut gl, [texels; 2]);
        gl.assert_pixel(0, 0, harness::BLUE);
    }
    // Nothing says what these give.
    for texels in [1e12, 1e30, f32::INFINITY, f32::NAN] {
        cover_minified(&mut gl, [texels; 2]);
        gl.finish().unwrap();
    }
}
