//! Polygon offset (section 3.5.5), in depth buffers of fixed-point numbers and of floats.

use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::{BufferMask, DepthStencil, DrawableConfig};
use glam::Vec4;

use crate::fragment_ops::{ALL, on_both_devices, quads};
use crate::framebuffer_object::attach;
use crate::harness::{FULL, GREEN, Gl, RED, SIZE, named};

fn with_offset(depth_stencil: DepthStencil) -> [Gl; 2] {
    on_both_devices(DrawableConfig { depth_stencil, ..FULL }).map(|mut gl| {
        gl.enable(named(DEPTH_TEST)).unwrap();
        gl.enable(named(POLYGON_OFFSET_FILL)).unwrap();
        gl
    })
}

/// How far an offset of `units` moves a polygon that faces the eye at `z`, in window z.
fn shift(gl: &mut Gl, z: f32, units: f32) -> f64 {
    let [plain, moved] = [0.0, units].map(|units| {
        gl.clear(BufferMask::DEPTH).unwrap();
        gl.polygon_offset(0.0, units).unwrap();
        quads(gl, GREEN, z, &[ALL]);
        f64::from(gl.depth_at(8, 8))
    });
    moved - plain
}

#[test]
fn a_unit_is_two_steps_of_the_buffer_at_every_depth() {
    use DepthStencil::*;
    for (format, bits) in [(Depth16, 16), (Depth24, 24), (Depth24Stencil8, 24), (Depth32, 24)] {
        for mut gl in with_offset(format) {
            for (z, units) in [(-1.0, 100.0), (-0.99, -100.0), (-0.4, 100.0), (0.2, -100.0), (0.98, 100.0)] {
                let steps = shift(&mut gl, z, units) * f64::from(1 << bits) / f64::from(units);
                assert!((steps - 2.0).abs() < 0.05, "{format:?} at z = {z}: a unit is {steps} steps");
            }
            gl.depth_range(0.3, 0.1).unwrap();
            let steps = shift(&mut gl, 0.0, 100.0) * f64::from(1 << bits) / 100.0;
            assert!((steps - 2.0).abs() < 0.05, "{format:?} in a reversed range: a unit is {steps} steps");
        }
    }
}

#[test]
fn a_float_formats_unit_follows_the_exponent_of_the_depth() {
    for mut gl in with_offset(DepthStencil::Depth24) {
        gl.bind_framebuffer(named(FRAMEBUFFER), 1).unwrap();
        attach(&mut gl, 1, COLOR_ATTACHMENT0, RGBA8, SIZE as i32, 0);
        attach(&mut gl, 2, DEPTH_ATTACHMENT, DEPTH_COMPONENT32F, SIZE as i32, 0);
        // There are more offsets than a context gives the GPU for other formats.
        for units in (1..12).map(|n| 1000.0 * n as f32) {
            for (z, exponent) in [(0.5, -1), (-0.625, -3)] {
                let steps = shift(&mut gl, z, units) / f64::from(units) / 2f64.powi(exponent - 23);
                assert!((steps - 1.0).abs() < 0.01, "at z = {z}, {units} units are {steps} steps each");
            }
        }
    }
}

#[test]
fn an_offset_does_not_push_a_polygon_out_of_the_view_volume() {
    for mut gl in with_offset(DepthStencil::Depth24Stencil8) {
        gl.depth_func(named(ALWAYS)).unwrap();
        for (z, units) in [(-1.0, -100.0), (1.0, 100.0)] {
            gl.fill(RED);
            gl.polygon_offset(0.0, units).unwrap();
            quads(&mut gl, GREEN, z, &[ALL]);
            gl.assert_pixel(8, 8, GREEN);
        }
    }
}

#[test]
fn both_terms_apply_under_depth_clamp() {
    for mut gl in with_offset(DepthStencil::Depth24Stencil8) {
        gl.enable(named(DEPTH_CLAMP)).unwrap();
        gl.polygon_offset(2.0, 65536.0).unwrap();
        // The depth rises from ½ to ¾ across the window.
        gl.begin(named(QUADS)).unwrap();
        for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
            gl.vertex(Vec4::new(x, y, (x + 1.0) / 4.0, 1.0)).unwrap();
        }
        gl.end().unwrap();
        let slope = 0.25 / SIZE as f32;
        let expected = 0.5 + 8.5 * slope + 2.0 * slope + 1.0 / 128.0;
        let found = gl.depth_at(8, 8);
        assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
    }
}
