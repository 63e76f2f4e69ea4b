//! A galaxy of point sprites: one vertex for each, textured, added together, and smaller with distance.

#![forbid(unsafe_code)]

mod common;

use afterglow::*;
use common::kit::{self, ease, random};
use glam::{Vec2, Vec3, vec3};

/// Each kind of particle's number, size, brightness, and spread from the arms: gas, dust, stars and bright stars.
const KINDS: [(u32, f32, f32, f32); 4] =
    [(900, 70.0, 0.08, 0.8), (3000, 16.0, 0.22, 0.55), (6000, 4.0, 0.85, 1.1), (160, 9.0, 1.0, 2.6)];

/// A particle's position and colour.
fn particle(n: u32, spread: f32) -> (Vec3, Vec3) {
    let roll = |which| random(16 * n + which);
    let bell = |which| roll(which) + roll(which + 1) + roll(which + 2) - 1.5;
    let radius = 5.5 * roll(0).powf(1.2);
    let arm = kit::around((n % 2) as f32 / 2.0 + 0.9 * (1.0 + radius).ln());
    let scatter = vec3(bell(1), 0.35 * bell(4), bell(7)) * spread;
    let young = vec3(0.3, 0.5, 1.0).lerp(vec3(1.0, 0.3, 0.65), ease(0.7, 1.0, roll(10)));
    (radius * arm + scatter, vec3(1.0, 0.62, 0.3).lerp(young, ease(0.3, 2.6, radius)))
}

struct Particles;

impl common::Example for Particles {
    const TITLE: &str = "point sprites";

    fn new(gl: &Context) -> common::Result<Self> {
        let (mut positions, mut colors) = (Vec::new(), Vec::new());
        for (count, _, brightness, spread) in KINDS {
            for _ in 0..count {
                let (position, color) = particle(positions.len() as u32, spread);
                positions.push(position.to_array());
                colors.push((brightness * color).to_array());
            }
        }
        gl.vertex_pointer_slice(&positions);
        gl.color_pointer_slice(&colors);
        gl.enable_client_state(ClientArray::Vertex);
        gl.enable_client_state(ClientArray::Color);

        let glow = |at: Vec2| Vec3::splat(ease(0.5, 0.0, at.distance(Vec2::splat(0.5))).powi(2));
        kit::texture(gl, 64, Wrap::ClampToEdge, glow);
        gl.tex_env(TexEnv::CoordReplace(true));
        // A point has its given size 40 units away.
        gl.point_parameter(PointParameter::DistanceAttenuation([0.0, 0.0, 1.0 / 1600.0]));
        gl.blend_func(BlendFactor::One, BlendFactor::OneMinusSrcColor);
        kit::enable(gl, &[Capability::PointSprite, Capability::Texture2d, Capability::Blend]);
        gl.clear_color(0.01, 0.01, 0.04, 1.0);
        Ok(Self)
    }

    fn draw(&self, gl: &Context, seconds: f32) {
        gl.clear(ClearMask::COLOR);
        kit::camera(gl, 9.0, 44.0, 44.0, 0.0);
        gl.rotate(14.0, 0.0, 0.0, 1.0);
        gl.rotate(-6.0 * seconds, 0.0, 1.0, 0.0);
        let mut first = 0;
        for (count, size, ..) in KINDS {
            gl.point_size(size * gl.size()[1] as f32 / 480.0);
            gl.draw_arrays(Primitive::Points, first, count as usize);
            first += count as usize;
        }
    }
}

pub(crate) fn main() -> common::Result {
    common::run::<Particles>()
}
