//! Images with border texels (sections 3.8.1 and 3.8.8).

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::pixel::Pixels;
use afterglow_state_tracker::{ErrorCode, Params};

use crate::harness::{Color, Gl, named, refusal};
use crate::texture_images::{Texel, numbered};
use crate::texture_sampling::{assert_sample, set, textured};

fn bordered<const N: usize>(gl: &mut Gl, target: u32, level: i32, format: u32, size: [i32; N], texels: &[Texel]) {
    let pixels = Pixels::from_gl(RGBA, UNSIGNED_BYTE, size, Source::new(texels)).unwrap();
    gl.tex_image(named(target), level, named(format), 1, &pixels).unwrap();
}

/// An image of `side` texels along each of `axes` axes, whose red, green and blue are 40 times their coordinates.
fn ramps(side: u8, axes: u32) -> Vec<Texel> {
    (0..side.pow(axes)).map(|n| [n % side * 40, n / side % side * 40, n / side / side * 40, 255]).collect()
}

/// The colour that [`ramps`] has at some coordinates.
fn at([x, y, z]: [f32; 3]) -> Color {
    [x * 40.0 / 255.0, y * 40.0 / 255.0, z * 40.0 / 255.0, 1.0]
}

fn with_modes(target: u32, filter: u32, wrap: [u32; 3]) -> Gl {
    let mut gl = textured(target);
    set(&mut gl, target, TEXTURE_MIN_FILTER, filter);
    set(&mut gl, target, TEXTURE_MAG_FILTER, if filter == NEAREST { NEAREST } else { LINEAR });
    for (name, mode) in [TEXTURE_WRAP_S, TEXTURE_WRAP_T, TEXTURE_WRAP_R].into_iter().zip(wrap) {
        set(&mut gl, target, name, mode);
    }
    gl
}

fn reds(gl: &mut Gl, target: u32, level: i32) -> Vec<u8> {
    gl.texels(target, level).iter().map(|texel| texel[0]).collect()
}

#[test]
fn a_border_is_stored_replaced_and_read_back() {
    let mut gl = Gl::new();
    bordered(&mut gl, TEXTURE_3D, 0, RGBA, [4, 3, 3], &numbered(36));
    assert_eq!(gl.texels(TEXTURE_3D, 0), numbered(36));

    bordered(&mut gl, TEXTURE_2D, 0, LUMINANCE, [4, 3], &numbered(12));
    assert_eq!([TEXTURE_WIDTH, TEXTURE_BORDER].map(|name| gl.level_parameter(TEXTURE_2D, 0, name)), [4, 1]);
    let texels = [[50u8; 4], [51; 4], [52; 4], [53; 4]];
    let pixels = Pixels::from_gl(RGBA, UNSIGNED_BYTE, [2, 2], Source::new(&texels)).unwrap();
    gl.tex_sub_image(named(TEXTURE_2D), 0, [1, -1, 0], &pixels).unwrap();
    assert_eq!(reds(&mut gl, TEXTURE_2D, 0), [0, 1, 50, 51, 4, 5, 52, 53, 8, 9, 10, 11]);
    assert_eq!(refusal(gl.tex_sub_image(named(TEXTURE_2D), 0, [-2, 0, 0], &pixels)), ErrorCode::InvalidValue);
}

#[test]
fn a_border_is_copied_from_the_framebuffer() {
    let mut gl = Gl::new();
    gl.fill([0.2; 4]);
    gl.copy_tex_image_2d(named(TEXTURE_2D), 0, named(RGB), 0, 0, 3, 3, 1).unwrap();
    gl.fill([0.4; 4]);
    gl.copy_tex_sub_image_2d(named(TEXTURE_2D), 0, -1, 0, 5, 5, 2, 2).unwrap();
    assert_eq!(reds(&mut gl, TEXTURE_2D, 0), [51, 51, 51, 102, 102, 51, 102, 102, 51]);
}

#[test]
fn the_clamping_modes_reach_the_border_and_the_others_do_not() {
    let mut gl = with_modes(TEXTURE_2D, LINEAR, [CLAMP, REPEAT, REPEAT]);
    bordered(&mut gl, TEXTURE_2D, 0, RGB, [4, 4], &ramps(4, 2));
    // Inside the border, the texels have the coordinates 1 and 2, and their centres lie at ¼ and ¾.
    for (mode, t, y) in [
        (REPEAT, 1.125, 1.25),
        (MIRRORED_REPEAT, -0.625, 1.75),
        (CLAMP_TO_EDGE, 1.5, 2.0),
        (CLAMP, 1.5, 2.5),
        (CLAMP_TO_BORDER, 1.125, 2.75),
        (CLAMP_TO_BORDER, -9.0, 0.0),
    ] {
        set(&mut gl, TEXTURE_2D, TEXTURE_WRAP_T, mode);
        for (s, x) in [(-1.0, 0.5), (0.5, 1.5), (0.875, 2.25)] {
            assert_sample(&mut gl, [s, t, 0.0], at([x, y, 0.0]));
        }
    }

    // A change to the border alone shows in the next draw.
    let pixels = Pixels::from_gl(RGBA, UNSIGNED_BYTE, [2, 1], Source::new(&[[0u8, 0, 40, 255]; 2])).unwrap();
    gl.tex_sub_image(named(TEXTURE_2D), 0, [0, -1, 0], &pixels).unwrap();
    assert_sample(&mut gl, [0.5, -9.0, 0.0], at([0.0, 0.0, 1.0]));
}

#[test]
fn every_target_has_its_border_sampled() {
    let mut gl = with_modes(TEXTURE_1D, NEAREST, [CLAMP_TO_BORDER; 3]);
    bordered(&mut gl, TEXTURE_1D, 0, RGB, [4], &ramps(4, 1));
    assert_sample(&mut gl, [1.1, 0.0, 0.0], at([3.0, 0.0, 0.0]));

    let mut gl = with_modes(TEXTURE_3D, LINEAR, [CLAMP, CLAMP_TO_BORDER, CLAMP]);
    bordered(&mut gl, TEXTURE_3D, 0, RGB, [4, 4, 4], &ramps(4, 3));
    assert_sample(&mut gl, [-1.0, 2.0, 1.0], at([0.5, 3.0, 2.5]));
    assert_sample(&mut gl, [0.5, 0.25, 0.0], at([1.5, 1.0, 0.5]));

    let mut gl = with_modes(TEXTURE_CUBE_MAP, LINEAR, [CLAMP; 3]);
    for face in 0..6 {
        let texels: Vec<_> = ramps(4, 2).iter().map(|&[x, y, ..]| [x, y, 40 * face as u8, 255]).collect();
        bordered(&mut gl, TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, RGB, [4, 4], &texels);
    }
    assert_sample(&mut gl, [0.999, -1.0, 0.0], at([2.5, 1.5, 3.0]));
    assert_sample(&mut gl, [0.0, 0.999, 1.0], at([1.5, 0.5, 4.0]));
}

#[test]
fn generated_levels_have_reduced_borders() {
    let mut gl = with_modes(TEXTURE_2D, LINEAR_MIPMAP_LINEAR, [CLAMP_TO_BORDER; 3]);
    set(&mut gl, TEXTURE_2D, GENERATE_MIPMAP, 1);
    bordered(&mut gl, TEXTURE_2D, 0, RGB, [6, 6], &ramps(6, 2));
    assert_eq!(reds(&mut gl, TEXTURE_2D, 1), [0, 60, 140, 200].repeat(4));
    assert_eq!(reds(&mut gl, TEXTURE_2D, 2), [0, 100, 200].repeat(3));

    // At s = ¼, level 1 has 1.5, and level 2 is a quarter of the way from its one texel to its border.
    gl.tex_parameter(named(TEXTURE_2D), named(TEXTURE_MIN_LOD), Params::new([1.75f32])).unwrap();
    assert_sample(&mut gl, [0.25, 2.0, 0.0], at([0.25 * 1.5 + 0.75 * 1.875, 5.0, 0.0]));
}

#[test]
fn a_vertex_shader_reads_the_border_on_the_gpu_and_on_the_cpu() {
    let mut gl = with_modes(TEXTURE_2D, LINEAR, [CLAMP; 3]);
    bordered(&mut gl, TEXTURE_2D, 0, RGB, [4, 4], &ramps(4, 2));
    let source = "uniform sampler2D image;
        void main() { gl_Position = gl_Vertex; gl_FrontColor = texture2D(image, gl_MultiTexCoord0.st); }";
    let (program, shader) = (gl.create_program().unwrap(), gl.create_shader(named(VERTEX_SHADER)).unwrap());
    gl.shader_source(shader, &[source]).unwrap();
    gl.compile_shader(shader).unwrap();
    gl.attach_shader(program, shader).unwrap();
    gl.link_program(program).unwrap();
    gl.use_program(program).unwrap();
    gl.disable(named(TEXTURE_2D)).unwrap();
    let expected = at([2.5, 0.5, 0.0]);
    assert_sample(&mut gl, [2.0, -1.0, 0.0], expected);

    gl.fill([0.0; 4]);
    gl.begin(named(LINES)).unwrap();
    for x in [-1.0, 1.0] {
        gl.vertex([x, 0.05, 0.0, 1.0].into()).unwrap();
    }
    gl.end().unwrap();
    gl.assert_pixel(8, 8, expected);
}

#[test]
fn a_depth_border_is_compared() {
    let mut gl = with_modes(TEXTURE_1D, LINEAR, [CLAMP; 3]);
    let depths = [0.25f32, 1.0, 0.75];
    let pixels = Pixels::from_gl(DEPTH_COMPONENT, FLOAT, [3], Source::new(&depths)).unwrap();
    gl.tex_image(named(TEXTURE_1D), 0, named(DEPTH_COMPONENT), 1, &pixels).unwrap();
    let mut found = [0.0f32; 3];
    gl.get_tex_image(named(TEXTURE_1D), 0, named(DEPTH_COMPONENT), named(FLOAT), Sink::new(&mut found)).unwrap();
    assert_eq!(found, depths);

    set(&mut gl, TEXTURE_1D, TEXTURE_COMPARE_MODE, COMPARE_R_TO_TEXTURE);
    assert_sample(&mut gl, [0.0, 0.0, 0.5], [0.5, 0.5, 0.5, 1.0]);
    assert_sample(&mut gl, [1.0, 0.0, 0.5], [1.0; 4]);
}
