//! A polished floor: the scene is drawn again upside down, and the stencil buffer keeps that inside the floor.

#![forbid(unsafe_code)]

use std::f32::consts::TAU;

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use glam::{Quat, Vec3};

const TILES: u8 = 32;
const RINGS: u8 = 5;

/// A unit vector in the floor, `turns` of the way round.
fn around(turns: f32) -> Vec3 {
    Quat::from_rotation_y(TAU * turns) * Vec3::Z
}

/// A round floor of light and dark tiles, which are partly clear.
fn floor(gl: &Context) {
    gl.begin(Primitive::Quads);
    for (ring, tile) in (0..RINGS).flat_map(|ring| (0..TILES).map(move |tile| (ring, tile))) {
        gl.color(if (ring + tile).is_multiple_of(2) { [0.2, 0.24, 0.4, 0.45] } else { [0.55, 0.6, 0.75, 0.5] });
        for (out, round) in [(0, 0), (1, 0), (1, 1), (0, 1)] {
            let direction = around(f32::from(tile + round) / f32::from(TILES));
            gl.vertex_v(direction * 0.84 * f32::from(ring + out));
        }
    }
    gl.end();
}

struct Mirror {
    teapot: u32,
    ball: u32,
}

impl Mirror {
    fn things(&self, gl: &Context, seconds: f32) {
        // The lights are mirrored with the rest.
        gl.light(0, Light::Position([-0.5, 0.8, 0.6, 0.0]));
        gl.push_matrix();
        gl.translate(0.0, 1.05, 0.0);
        gl.rotate(30.0 * seconds - 15.0, 0.0, 1.0, 0.0);
        gl.color([0.95, 0.3, 0.2]);
        gl.call_list(self.teapot);
        gl.pop_matrix();
        for (color, turn) in [([1.0, 0.75, 0.2], 0.13), ([0.2, 0.75, 0.7], 0.84), ([0.45, 0.45, 1.0], 0.32)] {
            let place = 2.9 * around(turn + seconds / 20.0);
            gl.push_matrix();
            gl.translate(place.x, 0.6, place.z);
            gl.color(color);
            gl.call_list(self.ball);
            gl.pop_matrix();
        }
    }

    fn new(gl: &Context) -> runner::Result<Self> {
        gl.enable_all(&[Capability::Lighting, Capability::ColorMaterial, Capability::Normalize, Capability::DepthTest]);
        gl.enable_light(0);
        gl.material(Face::Front, Material::Specular([0.6, 0.6, 0.6, 1.0]));
        gl.material(Face::Front, Material::Shininess(48.0));
        gl.clear_color(0.07, 0.08, 0.15, 1.0);
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);

        let teapot = gl.gen_lists(1);
        gl.new_list(teapot, ListMode::Compile);
        gl.solid_teapot(1.4);
        gl.end_list();

        let ball = gl.gen_lists(1);
        gl.new_list(ball, ListMode::Compile);
        gl.solid_sphere(0.6, 48, 24);
        gl.end_list();
        Ok(Self { teapot, ball })
    }

    fn draw(&mut self, gl: &Context, &Frame { seconds, .. }: &Frame) {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH | ClearMask::STENCIL);
        gl.load_perspective(37.0, 0.5, 200.0);
        gl.look_at([0.0, 5.2, 10.2], Vec3::ZERO, Vec3::Y);
        gl.translate(0.0, -0.25, 0.0);

        // Mark the floor's pixels, and draw nothing.
        gl.enable(Capability::StencilTest);
        gl.stencil_func(Compare::Never, 1, !0);
        gl.stencil_op(StencilOp::Replace, StencilOp::Keep, StencilOp::Keep);
        floor(gl);

        // Draw the reflection in those pixels only.
        gl.stencil_func(Compare::Equal, 1, !0);
        gl.stencil_op(StencilOp::Keep, StencilOp::Keep, StencilOp::Keep);
        gl.push_matrix();
        gl.scale(1.0, -1.0, 1.0);
        self.things(gl, seconds);
        gl.pop_matrix();
        gl.disable(Capability::StencilTest);

        gl.push_attrib(AttribMask::ENABLE);
        gl.disable(Capability::Lighting);
        gl.enable(Capability::Blend);
        floor(gl);
        gl.pop_attrib();
        self.things(gl, seconds);
    }
}

pub(crate) fn main() -> runner::Result {
    Runner::new("A stencil reflection").run_with(Mirror::new, Mirror::draw)
}
