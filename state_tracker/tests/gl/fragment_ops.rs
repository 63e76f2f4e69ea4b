//! The per-fragment operations (section 4.1), with the optional features of the device and without.

use std::sync::{Arc, LazyLock};

use afterglow_process::{HostedDevice, device_options};
use afterglow_renderer::{Device, DeviceOptions};
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::{Drawable, DrawableConfig};
use glam::Vec4;

use crate::harness::{BLACK, BLUE, Color, FULL, GREEN, Gl, RED, SIZE, named, shared_device};

static BASELINE: LazyLock<Arc<Device>> = LazyLock::new(baseline_device);

/// A new device with no optional features.
pub fn baseline_device() -> Arc<Device> {
    let options = DeviceOptions { baseline: true, ..device_options(afterglow_settings::get()) };
    HostedDevice::open(options).unwrap().device()
}

/// A context on the shared device, and one on a device with no optional features.
pub fn on_both_devices(config: DrawableConfig) -> [Gl; 2] {
    [shared_device(), BASELINE.clone()].map(|device| Gl::on(device, Drawable::offscreen(config, [SIZE; 2])))
}

/// Rectangles `[x0, y0, x1, y1]` in clip coordinates, as one draw. They face the front if both axes ascend.
pub fn quads(gl: &mut Gl, color: Color, z: f32, rectangles: &[[f32; 4]]) {
    gl.color(color.into()).unwrap();
    gl.begin(named(QUADS)).unwrap();
    for &[x0, y0, x1, y1] in rectangles {
        for [x, y] in [[x0, y0], [x1, y0], [x1, y1], [x0, y1]] {
            gl.vertex(Vec4::new(x, y, z, 1.0)).unwrap();
        }
    }
    gl.end().unwrap();
}

pub const ALL: [f32; 4] = [-1.0, -1.0, 1.0, 1.0];
pub const LEFT_HALF: [f32; 4] = [-1.0, -1.0, 0.0, 1.0];
const ALL_BACKWARDS: [f32; 4] = [1.0, -1.0, -1.0, 1.0];

fn gray(level: u8) -> Color {
    [f32::from(level) / 255.0; 4]
}

#[test]
fn all_sixteen_logic_ops() {
    let mut gl = Gl::new();
    gl.enable(named(COLOR_LOGIC_OP)).unwrap();
    gl.enable(named(BLEND)).unwrap();
    gl.blend_func(named(ZERO), named(ZERO)).unwrap();
    // With s = 0011 and d = 0101, table 4.3 gives each op its own number as the result.
    for number in 0..16 {
        gl.fill(gray(0x55));
        gl.logic_op(named(CLEAR + number)).unwrap();
        quads(&mut gl, gray(0x33), 0.0, &[ALL]);
        assert_eq!(gl.pixel(3, 3), gray(0x11 * number as u8), "op {number}");
    }
}

#[test]
fn a_logic_op_sees_the_earlier_primitives_of_its_draw() {
    let mut gl = Gl::new();
    gl.fill(gray(0x0f));
    gl.enable(named(COLOR_LOGIC_OP)).unwrap();
    gl.logic_op(named(XOR)).unwrap();
    quads(&mut gl, gray(0x3c), 0.0, &[ALL, LEFT_HALF]);
    assert_eq!([gl.pixel(2, 8), gl.pixel(12, 8)], [gray(0x0f), gray(0x33)]);
}

#[test]
fn every_pair_of_constant_blend_factors() {
    let (source, destination) = (Vec4::new(0.4, 0.2, 0.6, 0.4), Vec4::new(0.2, 0.6, 0.4, 0.6));
    let constant = Vec4::new(0.1, 0.5, 0.9, 0.25);
    let factors = [
        (CONSTANT_COLOR, constant),
        (ONE_MINUS_CONSTANT_COLOR, 1.0 - constant),
        (CONSTANT_ALPHA, Vec4::splat(0.25)),
        (ONE_MINUS_CONSTANT_ALPHA, Vec4::splat(0.75)),
    ];
    let mut gl = Gl::new();
    gl.enable(named(BLEND)).unwrap();
    gl.blend_color(constant.x, constant.y, constant.z, constant.w).unwrap();
    for (source_factor, source_weight) in factors {
        for (destination_factor, destination_weight) in factors {
            gl.fill(destination.into());
            gl.blend_func(named(source_factor), named(destination_factor)).unwrap();
            quads(&mut gl, source.into(), 0.0, &[ALL]);
            gl.assert_pixel(3, 3, (source * source_weight + destination * destination_weight).into());
        }
    }
}

#[test]
fn min_and_max_ignore_the_factors() {
    let mut gl = Gl::new();
    gl.fill([0.2, 0.8, 0.4, 0.2]);
    gl.enable(named(BLEND)).unwrap();
    gl.blend_func(named(ZERO), named(SRC_ALPHA)).unwrap();
    gl.blend_equation_separate(named(MIN), named(MAX)).unwrap();
    quads(&mut gl, [0.6; 4], 0.0, &[ALL]);
    gl.assert_pixel(3, 3, [0.2, 0.6, 0.4, 0.6]);
}

#[test]
fn a_buffer_without_alpha_blends_as_if_it_were_one() {
    let mut gl = Gl::with(Drawable::offscreen(DrawableConfig { alpha: false, ..FULL }, [SIZE; 2]));
    quads(&mut gl, [0.0, 0.0, 1.0, 0.0], 0.0, &[ALL]);
    gl.enable(named(BLEND)).unwrap();
    gl.blend_func(named(DST_ALPHA), named(SRC_ALPHA)).unwrap();
    quads(&mut gl, [1.0, 0.0, 0.0, 0.4], 0.0, &[ALL]);
    gl.assert_pixel(3, 3, [1.0, 0.0, 0.4, 1.0]);
}

#[test]
fn each_face_has_its_own_stencil_reference_and_masks() {
    let mut gl = Gl::new();
    gl.enable(named(STENCIL_TEST)).unwrap();
    gl.stencil_op(named(KEEP), named(KEEP), named(REPLACE)).unwrap();
    gl.stencil_func_separate(named(FRONT), named(ALWAYS), 0x5a, !0).unwrap();
    gl.stencil_func_separate(named(BACK), named(ALWAYS), 1000, !0).unwrap();
    gl.stencil_mask_separate(named(FRONT), 0x0f).unwrap();
    gl.stencil_mask_separate(named(BACK), 0x3c).unwrap();
    // The back face comes first, and its reference clamps to 255.
    quads(&mut gl, RED, 0.0, &[ALL_BACKWARDS, LEFT_HALF]);
    assert_eq!([gl.stencil_at(2, 8), gl.stencil_at(12, 8)], [0x3a, 0x3c]);
}

#[test]
fn a_stencil_test_that_reads_and_writes_no_bit_can_still_fail() {
    let mut gl = Gl::new();
    gl.enable(named(STENCIL_TEST)).unwrap();
    for (function, mask, expected) in [(NEVER, !0, [0.0; 4]), (NOTEQUAL, 0, [0.0; 4]), (EQUAL, 0, RED)] {
        gl.stencil_func(named(function), 1, mask).unwrap();
        quads(&mut gl, RED, 0.0, &[ALL]);
        gl.assert_pixel(8, 8, expected);
    }
}

#[test]
fn a_reversed_depth_range() {
    let mut gl = Gl::new();
    gl.enable(named(DEPTH_TEST)).unwrap();
    gl.depth_range(0.9, 0.1).unwrap();
    quads(&mut gl, RED, -0.5, &[ALL]);
    assert!((gl.depth_at(3, 3) - 0.7).abs() < 1e-5);
}

#[test]
fn depth_clamp_keeps_what_lies_beyond_the_near_and_far_planes() {
    for mut gl in on_both_devices(FULL) {
        gl.enable(named(DEPTH_TEST)).unwrap();
        gl.depth_range(0.25, 0.75).unwrap();
        quads(&mut gl, RED, -3.0, &[ALL]);
        gl.enable(named(DEPTH_CLAMP)).unwrap();
        quads(&mut gl, GREEN, 3.0, &[ALL]);
        quads(&mut gl, BLUE, -3.0, &[LEFT_HALF]);
        assert_eq!([gl.pixel(2, 8), gl.pixel(12, 8)], [BLUE, GREEN]);
        assert!((gl.depth_at(2, 8) - 0.25).abs() < 1e-5 && (gl.depth_at(12, 8) - 0.75).abs() < 1e-5);
    }
}

#[test]
fn polygon_offset_separates_coplanar_polygons() {
    let mut gl = Gl::new();
    gl.enable(named(DEPTH_TEST)).unwrap();
    quads(&mut gl, RED, 0.0, &[ALL]);
    gl.polygon_offset(0.0, -1.0).unwrap();
    quads(&mut gl, BLUE, 0.0, &[ALL]);
    gl.enable(named(POLYGON_OFFSET_FILL)).unwrap();
    quads(&mut gl, GREEN, 0.0, &[LEFT_HALF]);
    assert_eq!([gl.pixel(2, 8), gl.pixel(12, 8)], [GREEN, RED]);
}

#[test]
fn culling_follows_the_front_face() {
    let mut gl = Gl::new();
    gl.enable(named(CULL_FACE)).unwrap();
    for (front, culled, expected) in
        [(CCW, BACK, RED), (CW, BACK, GREEN), (CW, FRONT, RED), (CCW, FRONT_AND_BACK, BLACK)]
    {
        gl.fill(BLACK);
        gl.front_face(named(front)).unwrap();
        gl.cull_face(named(culled)).unwrap();
        quads(&mut gl, RED, 0.0, &[ALL]);
        quads(&mut gl, GREEN, 0.0, &[ALL_BACKWARDS]);
        gl.assert_pixel(3, 3, expected);
    }
}

#[test]
fn the_viewport_and_the_scissor_may_reach_outside() {
    let mut gl = Gl::new();
    gl.fill(BLACK);
    gl.viewport(-8, -100, 32, 1000).unwrap();
    gl.enable(named(SCISSOR_TEST)).unwrap();
    gl.scissor(-5, 4, u32::MAX >> 1, 1000).unwrap();
    quads(&mut gl, RED, 0.0, &[LEFT_HALF]);
    gl.viewport(i32::MAX, i32::MIN, 100, 100).unwrap();
    quads(&mut gl, GREEN, 0.0, &[ALL]);
    assert_eq!([gl.pixel(7, 4), gl.pixel(8, 4), gl.pixel(7, 3)], [RED, BLACK, BLACK]);
}

#[test]
fn sample_coverage_and_its_inverse_share_the_samples() {
    let mut gl = Gl::with(Drawable::offscreen(DrawableConfig { samples: 4, ..FULL }, [SIZE; 2]));
    gl.enable(named(SAMPLE_COVERAGE)).unwrap();
    for (invert, color) in [(false, RED), (true, GREEN)] {
        gl.sample_coverage(0.25, invert).unwrap();
        quads(&mut gl, color, 0.0, &[ALL]);
    }
    gl.assert_pixel(3, 8, [0.25, 0.75, 0.0, 1.0]);
}

#[test]
fn alpha_becomes_coverage_before_it_becomes_one() {
    let mut gl = Gl::with(Drawable::offscreen(DrawableConfig { samples: 4, ..FULL }, [SIZE; 2]));
    gl.enable(named(SAMPLE_ALPHA_TO_COVERAGE)).unwrap();
    quads(&mut gl, [1.0, 0.0, 0.0, 0.5], 0.0, &[ALL]);
    gl.enable(named(SAMPLE_ALPHA_TO_ONE)).unwrap();
    gl.assert_pixel(3, 8, [0.5, 0.0, 0.0, 0.25]);
    gl.fill([0.0; 4]);
    quads(&mut gl, [1.0, 0.0, 0.0, 0.5], 0.0, &[ALL]);
    gl.assert_pixel(3, 8, [0.5, 0.0, 0.0, 0.5]);
}

#[test]
fn a_masked_clear_keeps_the_other_channels() {
    let mut gl = Gl::new();
    gl.fill([0.0, 0.2, 0.4, 0.6]);
    gl.color_mask(true, false, false, false).unwrap();
    gl.fill([1.0; 4]);
    gl.assert_pixel(3, 3, [1.0, 0.2, 0.4, 0.6]);
}

#[test]
fn the_active_back_faces_stencil_state_counts_only_while_two_sided() {
    let mut gl = Gl::new();
    gl.enable(named(STENCIL_TEST)).unwrap();
    for (face, reference) in [(FRONT, 3), (BACK, 5)] {
        gl.active_stencil_face_ext(named(face)).unwrap();
        gl.stencil_func(named(ALWAYS), reference, !0).unwrap();
        gl.stencil_op(named(KEEP), named(KEEP), named(REPLACE)).unwrap();
        assert_eq!([ACTIVE_STENCIL_FACE_EXT, STENCIL_REF].map(|name| gl.integer(name)), [face as i32, reference]);
    }
    let front_and_back = |gl: &mut Gl| {
        gl.rect(-1.0, -1.0, 0.0, 1.0).unwrap();
        gl.rect(1.0, -1.0, 0.0, 1.0).unwrap();
        [gl.stencil_at(4, 8), gl.stencil_at(12, 8)]
    };
    assert_eq!(front_and_back(&mut gl), [3, 3]);
    gl.enable(named(STENCIL_TEST_TWO_SIDE_EXT)).unwrap();
    assert_eq!(front_and_back(&mut gl), [3, 5]);
}
