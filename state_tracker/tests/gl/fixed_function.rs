//! Fixed function, from GL calls to pixels. Each expected colour is worked out from the specification.

use afterglow_state_tracker::Params;
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels};
use glam::{Mat4, Vec3, Vec4, vec3, vec4};

use crate::harness::{BLUE, Color, GREEN, Gl, RED, WHITE, named};

const CLEARED: Color = [0.0; 4];

/// A context that draws every vertex at the centre of pixel (8, 8), wherever it is in eye space.
fn probing() -> Gl {
    let mut gl = Gl::new();
    gl.matrix_mode(named(PROJECTION)).unwrap();
    gl.load_matrix(Mat4::from_cols(Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, vec4(0.0625, 0.0625, 0.0, 1.0))).unwrap();
    gl.matrix_mode(named(MODELVIEW)).unwrap();
    gl
}

/// Shorter spellings of the calls that these tests make.
impl Gl {
    fn switch_on(&mut self, capabilities: &[u32]) {
        for &capability in capabilities {
            self.enable(named(capability)).unwrap();
        }
    }

    fn set_light(&mut self, light: u32, name: u32, value: &[f32]) {
        self.light(named(light), named(name), floats(value)).unwrap();
    }

    fn set_material(&mut self, face: u32, name: u32, value: &[f32]) {
        self.material(named(face), named(name), floats(value)).unwrap();
    }

    fn set_env(&mut self, settings: &[(u32, u32)]) {
        for &(name, value) in settings {
            self.tex_env(named(TEXTURE_ENV), named(name), word(value)).unwrap();
        }
    }

    /// Enables the active unit with a new, square, linearly filtered texture that clamps to its edges.
    fn use_texels(&mut self, name: u32, format: u32, texels: &[Color]) {
        let side = texels.len().isqrt() as u32;
        let pixels = Pixels::new(Encoding::RGBA_FLOAT, Extent::new(side, side, 1), Source::new(texels));
        self.bind_texture(named(TEXTURE_2D), name).unwrap();
        self.tex_image(named(TEXTURE_2D), 0, named(format), 0, &pixels).unwrap();
        for (name, value) in
            [(TEXTURE_MIN_FILTER, LINEAR), (TEXTURE_WRAP_S, CLAMP_TO_EDGE), (TEXTURE_WRAP_T, CLAMP_TO_EDGE)]
        {
            self.tex_parameter(named(TEXTURE_2D), named(name), word(value)).unwrap();
        }
        self.switch_on(&[TEXTURE_2D]);
    }

    /// Makes the active unit show s as red and t as green, by way of the texture matrix.
    fn show_coordinates(&mut self) {
        self.use_texels(1, RGBA, &[[0.0, 0.0, 0.0, 1.0], RED, GREEN, [1.0, 1.0, 0.0, 1.0]]);
        self.matrix_mode(named(TEXTURE)).unwrap();
        self.translate(0.25, 0.25, 0.0).unwrap();
        self.scale(0.5, 0.5, 1.0).unwrap();
        self.matrix_mode(named(MODELVIEW)).unwrap();
    }

    fn draw_point(&mut self, position: Vec3) {
        self.fill(CLEARED);
        self.begin(named(POINTS)).unwrap();
        self.vertex(position.extend(1.0)).unwrap();
        self.end().unwrap();
    }

    #[track_caller]
    fn assert_shade(&mut self, position: Vec3, expected: impl Into<Color>) {
        self.draw_point(position);
        self.assert_pixel(8, 8, expected.into());
    }

    /// The columns of row 8 that anything was drawn in.
    fn drawn_columns(&mut self) -> Vec<i32> {
        (0..16).filter(|&x| self.pixel(x, 8) != CLEARED).collect()
    }
}

fn floats(values: &[f32]) -> Params {
    Params::new(values.iter().copied())
}

fn word(value: u32) -> Params {
    Params::new([value.cast_signed()])
}

fn grey(level: f32) -> Color {
    [level, level, level, 1.0]
}

/// Light 0 alone, on a material that shows its diffuse term as red and its specular term as green.
fn lit() -> Gl {
    let mut gl = probing();
    gl.switch_on(&[LIGHTING, LIGHT0]);
    gl.set_material(FRONT, AMBIENT, &grey(0.0));
    gl.set_material(FRONT, DIFFUSE, &RED);
    gl.set_material(FRONT, SPECULAR, &GREEN);
    gl.set_material(FRONT, SHININESS, &[2.0]);
    gl
}

#[test]
fn lighting_sums_emission_ambient_and_each_light() {
    let mut gl = probing();
    gl.switch_on(&[LIGHTING, LIGHT0, LIGHT7]);
    gl.set_material(FRONT, EMISSION, &[0.1, 0.0, 0.0, 0.0]);
    gl.set_material(FRONT, DIFFUSE, &[0.5, 0.5, 0.5, 0.6]);
    gl.set_light(LIGHT0, POSITION, &[0.0, 4.0, 3.0, 0.0]);
    gl.set_light(LIGHT7, AMBIENT, &GREEN);
    gl.set_light(LIGHT7, DIFFUSE, &BLUE);
    // The scene's ambient gives 0.2 × 0.2, and light 0 gives 0.6 × 0.5.
    gl.assert_shade(Vec3::ZERO, [0.34 + 0.1, 0.34 + 0.2, 0.34 + 0.5, 0.6]);
}

#[test]
fn highlights_follow_the_half_vector_and_the_viewer() {
    let mut gl = lit();
    gl.set_light(LIGHT0, POSITION, &[0.8, 0.0, 0.6, 0.0]);
    // h is along (0.8, 0, 1.6), so (n · h)² = 0.8.
    gl.assert_shade(vec3(4.0, 0.0, -3.0), [0.6, 0.8, 0.0, 1.0]);
    // From that vertex the eye is the light's mirror image.
    gl.light_model(named(LIGHT_MODEL_LOCAL_VIEWER), word(1)).unwrap();
    gl.assert_shade(vec3(4.0, 0.0, -3.0), [0.6, 1.0, 0.0, 1.0]);
    // A light behind the surface gives no highlight, though n · h is positive.
    gl.set_light(LIGHT0, POSITION, &[0.96, 0.0, -0.28, 0.0]);
    gl.assert_shade(vec3(4.0, 0.0, -3.0), grey(0.0));
}

#[test]
fn zero_to_the_power_zero_is_one() {
    let mut gl = lit();
    gl.set_material(FRONT, SHININESS, &[0.0]);
    gl.set_light(LIGHT0, POSITION, &[1.0, 0.0, 0.0, 0.0]);
    gl.normal(vec4(0.6, 0.0, -0.8, 0.0)).unwrap();
    gl.assert_shade(Vec3::ZERO, [0.6, 1.0, 0.0, 1.0]);
}

#[test]
fn positional_lights_attenuate_and_spots_have_a_cone() {
    let mut gl = lit();
    gl.set_material(FRONT, SPECULAR, &grey(0.0));
    gl.set_light(LIGHT0, POSITION, &[0.0, 0.0, 8.0, 2.0]);
    gl.set_light(LIGHT0, LINEAR_ATTENUATION, &[0.1]);
    gl.set_light(LIGHT0, QUADRATIC_ATTENUATION, &[0.02]);
    // The light is 5 away, so attenuation is 1 / (1 + 0.5 + 0.5), and n · VP = 0.8.
    let vertex = vec3(3.0, 0.0, 0.0);
    gl.assert_shade(vertex, [0.4, 0.0, 0.0, 1.0]);

    gl.set_light(LIGHT0, SPOT_DIRECTION, &[0.0, 0.0, -7.0]);
    gl.set_light(LIGHT0, SPOT_EXPONENT, &[2.0]);
    gl.set_light(LIGHT0, SPOT_CUTOFF, &[37.5]);
    gl.assert_shade(vertex, [0.4 * 0.64, 0.0, 0.0, 1.0]);
    // The vertex is 36.9° off the axis.
    gl.set_light(LIGHT0, SPOT_CUTOFF, &[36.5]);
    gl.assert_shade(vertex, grey(0.0));
}

#[test]
fn normals_are_transformed_and_then_rescaled_or_normalized() {
    let mut gl = lit();
    gl.set_material(FRONT, SPECULAR, &grey(0.0));
    gl.scale(2.0, 2.0, 2.0).unwrap();
    gl.normal(vec4(0.0, 0.0, 0.8, 0.0)).unwrap();
    gl.assert_shade(Vec3::ZERO, [0.4, 0.0, 0.0, 1.0]);
    gl.switch_on(&[RESCALE_NORMAL]);
    gl.assert_shade(Vec3::ZERO, [0.8, 0.0, 0.0, 1.0]);
    gl.switch_on(&[NORMALIZE]);
    gl.assert_shade(Vec3::ZERO, RED);

    gl.normal(Vec4::ZERO).unwrap();
    gl.set_material(FRONT, EMISSION, &BLUE);
    gl.assert_shade(Vec3::ZERO, BLUE);
}

#[test]
fn color_material_takes_the_vertex_color() {
    let mut gl = probing();
    gl.switch_on(&[LIGHTING, LIGHT0, COLOR_MATERIAL]);
    gl.color(vec4(0.5, 0.25, 0.0, 0.4)).unwrap();
    gl.assert_shade(Vec3::ZERO, [0.6, 0.3, 0.0, 0.4]);
}

#[test]
fn separate_specular_is_added_after_texturing() {
    let mut gl = lit();
    gl.use_texels(1, RGB, &[grey(0.4)]);
    gl.assert_shade(Vec3::ZERO, [0.4, 0.4, 0.0, 1.0]);
    gl.light_model(named(LIGHT_MODEL_COLOR_CONTROL), word(SEPARATE_SPECULAR_COLOR)).unwrap();
    gl.assert_shade(Vec3::ZERO, [0.4, 1.0, 0.0, 1.0]);
}

#[test]
fn two_sided_lighting_gives_a_back_face_its_own_material_and_the_opposite_normal() {
    let mut gl = Gl::new();
    gl.switch_on(&[LIGHTING, LIGHT0]);
    gl.set_material(FRONT_AND_BACK, AMBIENT, &grey(0.0));
    gl.set_material(BACK, DIFFUSE, &BLUE);
    gl.light_model(named(LIGHT_MODEL_TWO_SIDE), word(1)).unwrap();
    gl.normal(vec4(0.8, 0.0, -0.6, 0.0)).unwrap();
    gl.rect(-1.0, -1.0, 0.0, 1.0).unwrap();
    gl.rect(1.0, -1.0, 0.0, 1.0).unwrap();
    gl.assert_pixel(4, 8, grey(0.0));
    gl.assert_pixel(12, 8, [0.0, 0.0, 0.6, 1.0]);
}

#[test]
fn each_texgen_mode_follows_section_2_11_4() {
    let mut gl = probing();
    gl.show_coordinates();
    gl.switch_on(&[TEXTURE_GEN_S, TEXTURE_GEN_T]);
    for (coordinate, plane) in [(S, [0.1, 0.0, 0.0, 0.2]), (T, [0.0, 0.0, -0.1, 0.0])] {
        gl.tex_gen(named(coordinate), named(OBJECT_PLANE), floats(&plane)).unwrap();
        gl.tex_gen(named(coordinate), named(EYE_PLANE), floats(&plane)).unwrap();
    }
    gl.translate(2.0, 0.0, -3.0).unwrap();
    gl.normal(vec4(0.0, 0.6, 0.8, 0.0)).unwrap();

    // The eye position is (3, 0, −4), so u = (0.6, 0, −0.8) and r = u + 1.28 n = (0.6, 0.768, 0.224).
    let m = 2.0 * vec3(0.6, 0.768, 1.224).length();
    for (mode, s, t) in [
        (OBJECT_LINEAR, 0.3, 0.1),
        (EYE_LINEAR, 0.5, 0.4),
        (NORMAL_MAP, 0.0, 0.6),
        (REFLECTION_MAP, 0.6, 0.768),
        (SPHERE_MAP, 0.6 / m + 0.5, 0.768 / m + 0.5),
    ] {
        for coordinate in [S, T] {
            gl.tex_gen(named(coordinate), named(TEXTURE_GEN_MODE), word(mode)).unwrap();
        }
        gl.assert_shade(vec3(1.0, 0.0, -1.0), [s, t, 0.0, 1.0]);
    }
}

#[test]
fn texture_coordinates_are_divided_by_q() {
    let mut gl = probing();
    gl.show_coordinates();
    gl.tex_coord(vec4(1.0, 3.0, 0.0, 4.0)).unwrap();
    gl.assert_shade(Vec3::ZERO, [0.25, 0.75, 0.0, 1.0]);
}

const PRIMARY: Vec4 = vec4(0.8, 0.6, 0.2, 0.4);
const TEXEL: Vec4 = vec4(0.4, 0.8, 1.0, 0.8);
const ENV_COLOR: Vec4 = vec4(0.2, 1.0, 0.6, 0.6);

fn textured() -> Gl {
    let mut gl = probing();
    gl.color(PRIMARY).unwrap();
    gl.use_texels(1, RGBA, &[TEXEL.into()]);
    gl.tex_env(named(TEXTURE_ENV), named(TEXTURE_ENV_COLOR), floats(&ENV_COLOR.to_array())).unwrap();
    gl
}

#[test]
fn each_texture_function_follows_tables_3_22_and_3_23() {
    let mut gl = textured();
    let (cp, ap, cc, ac) = (PRIMARY.truncate(), PRIMARY.w, ENV_COLOR.truncate(), ENV_COLOR.w);
    let (luminance, rgb) = (Some(Vec3::splat(TEXEL.x)), Some(TEXEL.truncate()));
    for (format, cs, source_alpha) in [
        (ALPHA, None, Some(TEXEL.w)),
        (LUMINANCE, luminance, None),
        (LUMINANCE_ALPHA, luminance, Some(TEXEL.w)),
        (INTENSITY, luminance, Some(TEXEL.x)),
        (RGB, rgb, None),
        (RGBA, rgb, Some(TEXEL.w)),
    ] {
        gl.use_texels(1, format, &[TEXEL.into()]);
        let a = source_alpha.unwrap_or(1.0);
        let unless_intensity = |alpha| if format == INTENSITY { alpha } else { ap * a };
        let decal = matches!(format, RGB | RGBA).then(|| (DECAL, cs.map(|cs| cp.lerp(cs, a)), ap));
        let functions = [
            (REPLACE, cs, source_alpha.unwrap_or(ap)),
            (MODULATE, cs.map(|cs| cp * cs), ap * a),
            (BLEND, cs.map(|cs| cp * (1.0 - cs) + cc * cs), unless_intensity(ap * (1.0 - a) + ac * a)),
            (ADD, cs.map(|cs| cp + cs), unless_intensity(ap + a)),
        ];
        for (mode, color, alpha) in functions.into_iter().chain(decal) {
            gl.set_env(&[(TEXTURE_ENV_MODE, mode)]);
            gl.assert_shade(Vec3::ZERO, color.unwrap_or(cp).extend(alpha).min(Vec4::ONE));
        }
    }
}

#[test]
fn each_combiner_follows_table_3_24() {
    let mut gl = textured();
    gl.set_env(&[(TEXTURE_ENV_MODE, COMBINE), (OPERAND2_RGB, SRC_COLOR)]);
    let (arg0, arg1, arg2) = (TEXEL, PRIMARY, ENV_COLOR);
    for (function, expected) in [
        (REPLACE, arg0),
        (MODULATE, arg0 * arg1),
        (ADD, arg0 + arg1),
        (ADD_SIGNED, arg0 + arg1 - 0.5),
        (INTERPOLATE, arg0 * arg2 + arg1 * (1.0 - arg2)),
        (SUBTRACT, arg0 - arg1),
        (MODULATE_ADD_ATI, arg0 * arg2 + arg1),
        (MODULATE_SIGNED_ADD_ATI, arg0 * arg2 + arg1 - 0.5),
        (MODULATE_SUBTRACT_ATI, arg0 * arg2 - arg1),
    ] {
        gl.set_env(&[(COMBINE_RGB, function), (COMBINE_ALPHA, function)]);
        gl.assert_shade(Vec3::ZERO, expected.clamp(Vec4::ZERO, Vec4::ONE));
    }
}

#[test]
fn dot3_is_scaled_except_under_its_ext_name() {
    let mut gl = textured();
    gl.color(vec4(0.5, 0.5, 0.65, 0.5)).unwrap();
    gl.set_env(&[(TEXTURE_ENV_MODE, COMBINE), (RGB_SCALE, 2)]);
    for (function, alpha_scale, expected) in [
        (DOT3_RGB, 1, [0.6, 0.6, 0.6, 0.4]),
        (DOT3_RGBA, 1, [0.6, 0.6, 0.6, 0.3]),
        (DOT3_RGBA, 2, [0.6; 4]),
        (DOT3_RGBA_EXT, 2, [0.3; 4]),
    ] {
        gl.set_env(&[(COMBINE_RGB, function), (ALPHA_SCALE, alpha_scale)]);
        gl.assert_shade(Vec3::ZERO, expected);
    }
}

#[test]
fn combine4_adds_two_products_of_any_operands() {
    let mut gl = textured();
    gl.set_env(&[(TEXTURE_ENV_MODE, COMBINE4_NV), (COMBINE_RGB, ADD), (COMBINE_ALPHA, ADD_SIGNED)]);
    gl.set_env(&[(OPERAND0_RGB, ONE_MINUS_SRC_COLOR), (OPERAND2_RGB, ONE_MINUS_SRC_ALPHA)]);
    // Arg3 starts as one minus zero.
    let rgb = ((1.0 - TEXEL) * PRIMARY + (1.0 - ENV_COLOR.w)).truncate();
    gl.assert_shade(Vec3::ZERO, rgb.extend(TEXEL.w * PRIMARY.w + ENV_COLOR.w - 0.5));
}

#[test]
fn each_unit_clamps_and_can_read_any_enabled_unit() {
    let mut gl = textured();
    gl.set_env(&[(TEXTURE_ENV_MODE, ADD)]);
    gl.active_texture(named(TEXTURE7)).unwrap();
    gl.use_texels(2, RGBA, &[WHITE]);
    gl.set_env(&[(TEXTURE_ENV_MODE, COMBINE), (SRC0_RGB, TEXTURE0)]);
    // Unit 0 gives more than 1 in each colour channel.
    gl.assert_shade(Vec3::ZERO, TEXEL.with_w(0.32));
    gl.set_env(&[(SRC0_RGB, TEXTURE3)]);
    gl.assert_shade(Vec3::ZERO, [1.0, 1.0, 1.0, 0.32]);
}

#[test]
fn fog_blends_by_each_mode_and_distance_and_leaves_alpha() {
    let mut gl = probing();
    gl.switch_on(&[FOG]);
    gl.color(vec4(1.0, 0.0, 0.0, 0.6)).unwrap();
    gl.fog_coord(7.0).unwrap();
    for (name, value) in [(FOG_COLOR, &BLUE[..]), (FOG_DENSITY, &[0.2]), (FOG_START, &[2.0]), (FOG_END, &[10.0])] {
        gl.fog(named(name), floats(value)).unwrap();
    }
    for (name, value, f) in [
        (FOG_MODE, EXP, (-0.8_f32).exp()),
        (FOG_MODE, EXP2, (-0.64_f32).exp()),
        (FOG_MODE, LINEAR, 6.0 / 8.0),
        (FOG_DISTANCE_MODE_NV, EYE_RADIAL_NV, 5.0 / 8.0),
        (FOG_DISTANCE_MODE_NV, EYE_PLANE, 1.0),
        (FOG_COORD_SRC, FOG_COORD, 3.0 / 8.0),
    ] {
        gl.fog(named(name), word(value)).unwrap();
        gl.assert_shade(vec3(3.0, 0.0, -4.0), [f, 0.0, 1.0 - f, 0.6]);
    }
}

#[test]
fn the_alpha_test_compares_fixed_point_numbers() {
    let mut gl = probing();
    gl.switch_on(&[ALPHA_TEST]);
    gl.color(Vec4::splat(0.4001)).unwrap();
    for (function, expected) in [(EQUAL, [0.4; 4]), (GREATER, CLEARED), (NEVER, CLEARED), (GEQUAL, [0.4; 4])] {
        gl.alpha_func(named(function), 0.4).unwrap();
        gl.assert_shade(Vec3::ZERO, expected);
    }
}

#[test]
fn clip_planes_stay_where_they_were_given_in_eye_space() {
    let mut gl = Gl::new();
    gl.translate(-0.5, 0.0, 0.0).unwrap();
    gl.clip_plane(named(CLIP_PLANE0), Vec4::X).unwrap();
    gl.load_identity().unwrap();
    gl.clip_plane(named(CLIP_PLANE5), vec4(-1.0, 0.0, 0.0, 0.0)).unwrap();
    gl.switch_on(&[CLIP_PLANE0, CLIP_PLANE5]);
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    assert_eq!(gl.drawn_columns(), [4, 5, 6, 7]);

    // A point goes whole or not at all.
    gl.point_size(4.0).unwrap();
    gl.draw_point(vec3(-0.1, 0.0, 0.0));
    assert_eq!(gl.drawn_columns(), [5, 6, 7, 8]);
    gl.draw_point(vec3(0.1, 0.0, 0.0));
    assert_eq!(gl.drawn_columns(), []);
}

#[test]
fn aliased_points_round_their_size_and_are_clipped_by_their_centres() {
    let mut gl = Gl::new();
    gl.use_window_coordinates();
    for (size, x, columns) in
        [(3.4, 8.0, 7..10), (3.6, 8.4, 6..10), (2.0, 8.5, 8..10), (1.0, 8.0, 8..9), (6.0, -0.5, 0..0)]
    {
        gl.point_size(size).unwrap();
        gl.draw_point(vec3(x, 8.5, 0.0));
        assert_eq!(gl.drawn_columns(), columns.collect::<Vec<_>>(), "size {size} at {x}");
    }
}

#[test]
fn points_shrink_with_distance_down_to_the_minimum() {
    let mut gl = probing();
    gl.point_size(15.0).unwrap();
    gl.point_parameter(named(POINT_DISTANCE_ATTENUATION), floats(&[0.0, 0.0, 1.0])).unwrap();
    gl.draw_point(vec3(3.0, 0.0, -4.0));
    assert_eq!(gl.drawn_columns(), [7, 8, 9]);
    gl.point_parameter(named(POINT_SIZE_MIN), floats(&[5.0])).unwrap();
    gl.draw_point(vec3(3.0, 0.0, -4.0));
    assert_eq!(gl.drawn_columns(), [6, 7, 8, 9, 10]);
}

#[test]
fn smooth_points_put_their_coverage_in_alpha() {
    let mut gl = probing();
    gl.switch_on(&[POINT_SMOOTH]);
    gl.point_size(10.0).unwrap();
    gl.assert_shade(Vec3::ZERO, WHITE);
    gl.assert_pixel(13, 8, [1.0, 1.0, 1.0, 0.5]);
    gl.assert_pixel(12, 12, CLEARED);
}

#[test]
fn sprite_coordinates_run_from_the_chosen_origin() {
    let mut gl = Gl::new();
    gl.show_coordinates();
    gl.switch_on(&[POINT_SPRITE]);
    gl.tex_env(named(POINT_SPRITE), named(COORD_REPLACE), word(1)).unwrap();
    gl.point_size(8.0).unwrap();
    // They are 4.5 / 8 and 1.5 / 8 from the left and the bottom. The texture matrix is not applied to them.
    for (origin, green) in [(UPPER_LEFT, 1.0), (LOWER_LEFT, 0.0)] {
        gl.point_parameter(named(POINT_SPRITE_COORD_ORIGIN), word(origin)).unwrap();
        gl.draw_point(Vec3::ZERO);
        gl.assert_pixel(8, 5, [0.625, green, 0.0, 1.0]);
    }
}

#[test]
fn gl_clamp_blends_the_border_into_a_corner() {
    let mut gl = probing();
    gl.use_texels(1, RGBA, &[RED]);
    gl.tex_parameter(named(TEXTURE_2D), named(TEXTURE_BORDER_COLOR), floats(&[0.0, 0.0, 0.8, 1.0])).unwrap();
    gl.tex_coord(vec4(-2.0, 1.0, 0.0, 1.0)).unwrap();
    for (wrap, expected) in [(CLAMP, [0.25, 0.0, 0.6, 1.0]), (CLAMP_TO_BORDER, [0.0, 0.0, 0.8, 1.0])] {
        for axis in [TEXTURE_WRAP_S, TEXTURE_WRAP_T] {
            gl.tex_parameter(named(TEXTURE_2D), named(axis), word(wrap)).unwrap();
        }
        gl.assert_shade(Vec3::ZERO, expected);
    }
}
