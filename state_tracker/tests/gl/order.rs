//! Primitives take effect in order, however many one draw has (section 2.1).

use afterglow_renderer::Device;
use afterglow_state_tracker::client::Sink;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::Drawable;
use afterglow_state_tracker::pixel::{Encoding, Extent, PixelsMut};
use glam::Vec4;

use crate::fragment_ops::{ALL, quads};
use crate::harness::{FULL, Gl, SIZE, WHITE, named};

fn picture(gl: &mut Gl) -> Vec<[u8; 4]> {
    let mut pixels = vec![[0; 4]; (SIZE * SIZE) as usize];
    gl.read_pixels(0, 0, PixelsMut::new(Encoding::RGBA8, Extent::new(SIZE, SIZE, 1), Sink::new(&mut pixels))).unwrap();
    pixels
}

/// Draws the vertices of `range` out of a fixed scatter, some of which lie outside the view or behind the eye.
fn scatter(gl: &mut Gl, primitive: u32, range: std::ops::Range<u16>) {
    gl.begin(named(primitive)).unwrap();
    for n in range.map(f32::from) {
        // Whole bytes, since a GPU and a shader may round a tie differently.
        gl.color(Vec4::new(79.0, 145.0, 211.0, 29.0).map(|step| n * step % 256.0 / 255.0)).unwrap();
        let w = if n % 50.0 == 49.0 { -0.5 } else { 1.0 };
        gl.vertex(Vec4::new(1.2 * (n * 0.7).sin(), 1.2 * (n * 0.3).cos(), 0.0, w)).unwrap();
    }
    gl.end().unwrap();
}

#[test]
fn a_long_draw_with_a_logic_op_equals_its_primitives_one_by_one() {
    let mut gl = Gl::new();
    gl.point_size(3.0).unwrap();
    gl.shade_model(named(FLAT)).unwrap();
    gl.logic_op(named(XOR)).unwrap();
    for (primitive, corners) in [(POINTS, 1), (LINES, 2), (TRIANGLES, 3)] {
        // Without the logic op, each primitive shows its own fragments.
        let mut expected = vec![[0; 4]; (SIZE * SIZE) as usize];
        gl.disable(named(COLOR_LOGIC_OP)).unwrap();
        for first in (0..150 * corners).step_by(corners.into()) {
            gl.fill([0.0; 4]);
            scatter(&mut gl, primitive, first..first + corners);
            let alone = picture(&mut gl);
            expected.as_flattened_mut().iter_mut().zip(alone.as_flattened()).for_each(|(sum, byte)| *sum ^= byte);
        }
        gl.enable(named(COLOR_LOGIC_OP)).unwrap();
        gl.fill([0.0; 4]);
        scatter(&mut gl, primitive, 0..150 * corners);
        assert_eq!(picture(&mut gl), expected, "primitive {primitive}");
    }
}

#[test]
fn a_list_kept_on_the_gpu_is_cut_too() {
    let mut gl = Gl::new();
    gl.new_list(1, named(COMPILE)).unwrap();
    quads(&mut gl, WHITE, 0.0, &[ALL; 101]);
    gl.end_list().unwrap();
    gl.enable(named(COLOR_LOGIC_OP)).unwrap();
    gl.logic_op(named(XOR)).unwrap();
    for expected in [WHITE, [0.0; 4], WHITE] {
        gl.call_list(1).unwrap();
        assert_eq!([gl.pixel(1, 14), gl.pixel(14, 1)], [expected; 2]);
    }
}

#[test]
fn primitives_that_only_touch_share_a_pass() {
    let mut gl = Gl::on(Device::noop().unwrap(), Drawable::offscreen(FULL, [SIZE; 2]));
    gl.enable(named(COLOR_LOGIC_OP)).unwrap();
    gl.logic_op(named(XOR)).unwrap();
    let strips: Vec<_> = (0..16).map(|n| [0, 1].map(|side| (n + side) as f32 / 8.0 - 1.0)).collect();
    let passes = |gl: &mut Gl, count| {
        gl.finish().unwrap();
        let before = gl.device().counters().passes;
        quads(gl, WHITE, 0.0, &strips[..count].iter().map(|&[x0, x1]| [x0, -1.0, x1, 1.0]).collect::<Vec<_>>());
        gl.finish().unwrap();
        gl.device().counters().passes - before
    };
    assert_eq!(passes(&mut gl, 16), passes(&mut gl, 1));
}

#[test]
fn faces_with_different_stencil_state_keep_their_order() {
    let mut gl = Gl::new();
    gl.enable(named(STENCIL_TEST)).unwrap();
    // A back face counts up only from an even value, and a front face only from an odd one.
    gl.stencil_op(named(KEEP), named(KEEP), named(INCR)).unwrap();
    gl.stencil_func_separate(named(BACK), named(EQUAL), 0, 1).unwrap();
    gl.stencil_func_separate(named(FRONT), named(EQUAL), 1, 1).unwrap();
    quads(&mut gl, WHITE, 0.0, &[[1.0, -1.0, -1.0, 1.0], ALL].repeat(100));
    assert_eq!([gl.stencil_at(1, 14), gl.stencil_at(14, 1)], [200; 2]);
}
