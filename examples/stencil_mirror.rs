//! A polished floor: the scene is drawn again upside down, and the stencil buffer keeps that inside the floor.

#![forbid(unsafe_code)]

mod common;

use afterglow::*;
use common::kit;

const TILES: u8 = 32;
const RINGS: u8 = 5;

/// A round floor of light and dark tiles, which are partly clear.
fn floor(gl: &Context) {
    gl.begin(Primitive::Quads);
    for (ring, tile) in (0..RINGS).flat_map(|ring| (0..TILES).map(move |tile| (ring, tile))) {
        gl.color(if (ring + tile).is_multiple_of(2) { [0.2, 0.24, 0.4, 0.45] } else { [0.55, 0.6, 0.75, 0.5] });
        for (out, round) in [(0, 0), (1, 0), (1, 1), (0, 1)] {
            let direction = kit::around(f32::from(tile + round) / f32::from(TILES));
            gl.vertex((direction * 0.84 * f32::from(ring + out)).to_array());
        }
    }
    gl.end();
}

struct Mirror {
    knot: u32,
    ball: u32,
}

impl Mirror {
    fn things(&self, gl: &Context, seconds: f32) {
        // The lights are mirrored with the rest.
        gl.light(0, Light::Position([-0.5, 0.8, 0.6, 0.0]));
        gl.push_matrix();
        gl.translate(0.0, 1.7, 0.0);
        gl.rotate(30.0 * seconds + 15.0, 0.0, 1.0, 0.0);
        gl.rotate(90.0, 1.0, 0.0, 0.0);
        gl.color([0.95, 0.3, 0.2]);
        gl.call_list(self.knot);
        gl.pop_matrix();
        for (color, turn) in [([1.0, 0.75, 0.2], 0.13), ([0.2, 0.75, 0.7], 0.84), ([0.45, 0.45, 1.0], 0.32)] {
            let place = 2.9 * kit::around(turn + seconds / 20.0);
            gl.push_matrix();
            gl.translate(place.x, 0.6, place.z);
            gl.color(color);
            gl.call_list(self.ball);
            gl.pop_matrix();
        }
    }
}

impl common::Example for Mirror {
    const TITLE: &str = "a stencil reflection";

    fn new(gl: &Context) -> common::Result<Self> {
        kit::studio(gl);
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        Ok(Self {
            knot: kit::surface(gl, [128, 24], kit::knot),
            ball: kit::surface(gl, [48, 24], |at| 0.6 * kit::sphere(at)),
        })
    }

    fn draw(&self, gl: &Context, seconds: f32) {
        kit::backdrop(gl, &[[0.02, 0.02, 0.04], [0.07, 0.08, 0.15], [0.2, 0.17, 0.3]]);
        kit::camera(gl, 3.0, 11.5, 27.0, 0.0);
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

pub(crate) fn main() -> common::Result {
    common::run::<Mirror>()
}
