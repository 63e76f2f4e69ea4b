//! A galaxy of point sprites: one vertex for each, textured, added together, and smaller with distance.

#![forbid(unsafe_code)]

use std::f32::consts::TAU;

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use fastrand::Rng;
use glam::{FloatExt, Vec2, Vec3, uvec2, vec3};
use image::{GrayImage, Luma};

/// Each kind of particle's number, size, brightness, and spread from the arms: gas, dust, stars and bright stars.
const KINDS: [(u32, f32, f32, f32); 4] =
    [(900, 70.0, 0.08, 0.8), (3000, 16.0, 0.22, 0.55), (6000, 4.0, 0.85, 1.1), (160, 9.0, 1.0, 2.6)];

/// A particle's position and colour.
fn particle(random: &mut Rng, spread: f32) -> (Vec3, Vec3) {
    let radius = 5.5 * random.f32().powf(1.2);
    let arm = Vec2::from_angle(TAU * (f32::from(random.bool()) / 2.0 + 0.9 * (1.0 + radius).ln()));
    let young = vec3(0.3, 0.5, 1.0).lerp(vec3(1.0, 0.3, 0.65), random.f32().smoothstep(0.7, 1.0));
    let mut bell = || random.f32() + random.f32() + random.f32() - 1.5;
    let scatter = vec3(bell(), 0.35 * bell(), bell()) * spread;
    (radius * vec3(arm.y, 0.0, arm.x) + scatter, vec3(1.0, 0.62, 0.3).lerp(young, radius.smoothstep(0.3, 2.6)))
}

struct Particles;

impl Particles {
    fn new(gl: &Context) -> runner::Result<Self> {
        let mut random = Rng::with_seed(1);
        let mut positions = Vec::new();
        let mut colors = Vec::new();
        for (count, _, brightness, spread) in KINDS {
            for _ in 0..count {
                let (position, color) = particle(&mut random, spread);
                positions.push(position.to_array());
                colors.push((brightness * color).to_array());
            }
        }
        gl.vertex_pointer_slice(&positions);
        gl.color_pointer_slice(&colors);
        gl.enable_client_state(ClientArray::Vertex);
        gl.enable_client_state(ClientArray::Color);

        let from_middle = |x, y| uvec2(x, y).as_vec2().distance(Vec2::splat(31.5));
        let glow = |x, y| Luma([(255.0 * (1.0 - from_middle(x, y).smoothstep(0.0, 32.0)).powi(2)) as u8]);
        gl.tex_image_from(ImageTarget::Texture2d, &GrayImage::from_fn(64, 64, glow));
        gl.tex_parameter(TextureTarget::Texture2d, TexParameter::MinFilter(Filter::LinearMipmapLinear));
        gl.tex_env(TexEnv::CoordReplace(true));
        // A point has its given size 40 units away.
        gl.point_parameter(PointParameter::DistanceAttenuation([0.0, 0.0, 1.0 / 1600.0]));
        gl.blend_func(BlendFactor::One, BlendFactor::OneMinusSrcColor);
        gl.enable_all(&[Capability::PointSprite, Capability::Texture2d, Capability::Blend]);
        gl.clear_color(0.01, 0.01, 0.04, 1.0);
        Ok(Self)
    }

    fn draw(&mut self, gl: &Context, &Frame { seconds, .. }: &Frame) {
        gl.clear(ClearMask::COLOR);
        gl.load_perspective(12.7, 0.5, 200.0);
        gl.look_at([0.0, 30.6, 31.7], Vec3::ZERO, Vec3::Y);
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

pub(crate) fn main() -> runner::Result {
    Runner::new("Point sprites").run_with(Particles::new, Particles::draw)
}
