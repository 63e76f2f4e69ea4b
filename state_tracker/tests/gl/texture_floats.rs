//! Formats of more than eight bits, on a device that filters and blends them and on one that does neither.

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::{AccumOp, FramebufferTarget};
use afterglow_state_tracker::pixel::Pixels;
use glam::Vec4;

use crate::fragment_ops::{ALL, LEFT_HALF, on_both_devices, quads};
use crate::framebuffer_object::attach;
use crate::harness::{Color, FULL, Gl, SIZE, named};
use crate::texture_sampling::{assert_sample, set};

fn grays<const N: usize>(gl: &mut Gl, target: u32, format: u32, size: [i32; N], levels: &[f32]) {
    let pixels = Pixels::from_gl(LUMINANCE, FLOAT, size, Source::new(levels)).unwrap();
    gl.tex_image(named(target), 0, named(format), 0, &pixels).unwrap();
}

fn gray(level: f32) -> Color {
    [level, level, level, 1.0]
}

fn read<T: bytemuck::Pod>(gl: &mut Gl, target: u32, level: i32, ty: u32) -> T {
    let mut value = [T::zeroed()];
    gl.get_tex_image(named(target), level, named(RED), named(ty), Sink::new(&mut value)).unwrap();
    value[0]
}

#[test]
fn every_bit_is_kept() {
    for mut gl in on_both_devices(FULL) {
        grays(&mut gl, TEXTURE_2D, RGBA32F, [1, 1], &[1e9 / 3.0]);
        assert_eq!(read::<f32>(&mut gl, TEXTURE_2D, 0, FLOAT), 1e9 / 3.0);
        grays(&mut gl, TEXTURE_2D, LUMINANCE16, [1, 1], &[54321.0 / 65535.0]);
        assert_eq!(read::<u16>(&mut gl, TEXTURE_2D, 0, UNSIGNED_SHORT), 54321);
        assert_eq!(gl.level_parameter(TEXTURE_2D, 0, TEXTURE_LUMINANCE_SIZE), 16);
    }
}

#[test]
fn floats_are_filtered_and_reduced() {
    let levels = [0.0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875];
    for mut gl in on_both_devices(FULL) {
        grays(&mut gl, TEXTURE_2D, RGB32F, [2, 2], &levels[..4]);
        grays(&mut gl, TEXTURE_3D, RGB32F, [2, 2, 2], &levels);
        for face in TEXTURE_CUBE_MAP_POSITIVE_X..=TEXTURE_CUBE_MAP_NEGATIVE_Z {
            grays(&mut gl, face, RGB32F, [2, 2], &levels[4..]);
        }
        for (target, at, expected) in [
            (TEXTURE_2D, [0.5, 0.375, 0.0], 0.125),
            (TEXTURE_3D, [0.25, 0.75, 0.5], 0.5),
            (TEXTURE_CUBE_MAP, [0.0, 0.25, 1.0], 0.625),
        ] {
            gl.generate_mipmap(named(target)).unwrap();
            gl.enable(named(target)).unwrap();
            assert_sample(&mut gl, at, gray(expected));
        }
        assert_eq!([TEXTURE_2D, TEXTURE_3D].map(|target| read::<f32>(&mut gl, target, 1, FLOAT)), [0.1875, 0.4375]);
    }
}

#[test]
fn fixed_function_can_scale_a_texel_down_from_beyond_one() {
    let mut gl = Gl::new();
    grays(&mut gl, TEXTURE_2D, RGB16F, [1, 1], &[3.0]);
    set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, LINEAR);
    gl.enable(named(TEXTURE_2D)).unwrap();
    gl.color(gray(0.25).into()).unwrap();
    assert_sample(&mut gl, [0.5; 3], gray(0.75));
}

#[test]
fn floats_are_blended_in_order_and_without_clamping() {
    for mut gl in on_both_devices(FULL) {
        gl.bind_framebuffer_ext(FramebufferTarget::Framebuffer, 1).unwrap();
        attach(&mut gl, 1, COLOR_ATTACHMENT0, RGBA32F, SIZE as i32, 0);
        gl.fill([0.5; 4]);
        gl.enable(named(BLEND)).unwrap();
        gl.blend_color(0.0, 0.0, 0.0, 0.25).unwrap();
        gl.blend_func_separate(named(ONE_MINUS_CONSTANT_ALPHA), named(ONE), named(DST_ALPHA), named(ZERO)).unwrap();
        quads(&mut gl, [1.0, 0.5, 0.0, 0.5], 0.0, &[ALL, LEFT_HALF]);
        assert_eq!([gl.pixel(2, 8), gl.pixel(12, 8)], [[2.0, 1.25, 0.5, 0.125], [1.25, 0.875, 0.5, 0.25]]);
    }
}

#[test]
fn accumulation_keeps_sixteen_bits_and_is_not_counted() {
    for mut gl in on_both_devices(FULL) {
        gl.fill([1.0; 4]);
        gl.begin_query(named(SAMPLES_PASSED), 1).unwrap();
        for (op, value) in [(AccumOp::Load, 0.75), (AccumOp::Accum, 0.4 / 16384.0), (AccumOp::Add, -0.75)] {
            gl.accum(op, value).unwrap();
        }
        gl.accum(AccumOp::Return, 16384.0).unwrap();
        gl.assert_pixel(3, 3, Vec4::splat(0.4).into());
        quads(&mut gl, [1.0; 4], 0.0, &[LEFT_HALF]);
        gl.end_query(named(SAMPLES_PASSED)).unwrap();
        assert_eq!(gl.get_query_object(1, named(QUERY_RESULT)).unwrap().ints(), [(SIZE * SIZE / 2) as i32]);
    }
}
