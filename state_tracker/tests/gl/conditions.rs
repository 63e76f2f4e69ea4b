//! What decides whether and how a fragment is written: conditional rendering, masks for each buffer, and clamps.

use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::BufferMask;
use afterglow_state_tracker::pixel::Encoding;
use afterglow_state_tracker::{AnyEnum, ErrorCode};

use crate::fragment_ops::{ALL, on_both_devices, quads};
use crate::framebuffer_object::attach;
use crate::harness::{BLUE, Color, FULL, GREEN, Gl, RED, named, refusal};

/// Binds a framebuffer object with a colour buffer of each format, and draws to them all.
fn draw_to(gl: &mut Gl, formats: &[u32]) {
    gl.bind_framebuffer_ext(named(FRAMEBUFFER), 1).unwrap();
    let points = Vec::from_iter((COLOR_ATTACHMENT0..).take(formats.len()));
    for (&point, &format) in points.iter().zip(formats) {
        attach(gl, point, point, format, 16, 0);
    }
    gl.draw_buffers(&Vec::from_iter(points.into_iter().map(named))).unwrap();
}

#[test]
fn a_query_of_no_samples_leaves_out_draws_and_clears() {
    let mut gl = Gl::new();
    for (query, rectangles) in [(1, &[][..]), (2, &[ALL])] {
        gl.begin_query(named(ANY_SAMPLES_PASSED), query).unwrap();
        quads(&mut gl, BLUE, 0.0, rectangles);
        gl.end_query(named(ANY_SAMPLES_PASSED)).unwrap();
    }
    assert_eq!(gl.get_query_object(2, named(QUERY_RESULT)).unwrap().ints(), [1]);
    for (query, expected) in [(1, BLUE), (2, GREEN)] {
        gl.begin_conditional_render(query, named(QUERY_WAIT)).unwrap();
        gl.clear(BufferMask::COLOR).unwrap();
        quads(&mut gl, GREEN, 0.0, &[ALL]);
        gl.end_conditional_render().unwrap();
        gl.assert_pixel(8, 8, expected);
    }
    assert_eq!(refusal(gl.end_conditional_render()), ErrorCode::InvalidOperation);
}

#[test]
fn each_draw_buffer_has_its_own_mask_and_blending() {
    for mut gl in on_both_devices(FULL) {
        draw_to(&mut gl, &[RGBA8, RGBA32F, RGBA8]);
        gl.fill(BLUE);
        gl.blend_func(named(ONE), named(ONE)).unwrap();
        gl.enablei(named(BLEND), 1).unwrap();
        gl.color_maski(2, false, true, true, true).unwrap();
        quads(&mut gl, [1.0, 1.0, 0.0, 0.0], 0.0, &[ALL]);
        for (point, expected) in (COLOR_ATTACHMENT0..).zip([[1.0, 1.0, 0.0, 0.0], [1.0; 4], [0.0, 1.0, 0.0, 0.0]]) {
            gl.read_buffer(named(point)).unwrap();
            gl.assert_pixel(8, 8, expected);
        }
        assert_eq!(gl.get_indexed(AnyEnum(COLOR_WRITEMASK), 2).unwrap().ints(), [0, 1, 1, 1]);
    }
}

#[test]
fn colours_pass_1_only_where_no_clamp_is_on() {
    const BRIGHT: Color = [4.0, 0.0, -2.0, 1.0];
    for mut gl in on_both_devices(FULL) {
        draw_to(&mut gl, &[RGBA16F]);
        for (vertex, fragment, read, expected) in [
            (TRUE, FIXED_ONLY, FIXED_ONLY, RED),
            (FALSE, FIXED_ONLY, FIXED_ONLY, BRIGHT),
            (FALSE, TRUE, FALSE, RED),
            (FIXED_ONLY, FALSE, TRUE, RED),
        ] {
            for (target, mode) in
                [(CLAMP_VERTEX_COLOR, vertex), (CLAMP_FRAGMENT_COLOR, fragment), (CLAMP_READ_COLOR, read)]
            {
                gl.clamp_color(named(target), named(mode)).unwrap();
            }
            quads(&mut gl, BRIGHT, 0.0, &[ALL]);
            assert_eq!(gl.read::<Color>(Encoding::RGBA_FLOAT, 8, 8), expected);
        }
    }
}

#[test]
fn a_float_depth_buffer_tells_apart_what_24_bits_cannot() {
    for mut gl in on_both_devices(FULL) {
        draw_to(&mut gl, &[RGBA8]);
        attach(&mut gl, 9, DEPTH_STENCIL_ATTACHMENT, DEPTH32F_STENCIL8, 16, 0);
        gl.clear_depth(1e-9).unwrap();
        gl.clear_stencil(77).unwrap();
        gl.clear(BufferMask::DEPTH | BufferMask::STENCIL).unwrap();
        let [depth, stencil] = gl.read::<[u32; 2]>(Encoding::DEPTH_STENCIL, 8, 8);
        assert_eq!((f32::from_bits(depth), stencil), (1e-9, 77));
    }
}
