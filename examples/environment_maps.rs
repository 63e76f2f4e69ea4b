//! Reflections from generated texture coordinates: a chrome knot with a cube map, and a gold ring with a sphere map.

#![forbid(unsafe_code)]

use std::f32::consts::TAU;

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::{FloatExt, Vec2, Vec3, uvec2, vec2, vec3};
use image::{Rgb, RgbImage};

/// Each face of a cube map, with the directions of its middle, its s and its t.
const FACES: [(ImageTarget, [Vec3; 3]); 6] = [
    (ImageTarget::CubeMapPositiveX, [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y]),
    (ImageTarget::CubeMapNegativeX, [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Y]),
    (ImageTarget::CubeMapPositiveY, [Vec3::Y, Vec3::X, Vec3::Z]),
    (ImageTarget::CubeMapNegativeY, [Vec3::NEG_Y, Vec3::X, Vec3::NEG_Z]),
    (ImageTarget::CubeMapPositiveZ, [Vec3::Z, Vec3::X, Vec3::NEG_Y]),
    (ImageTarget::CubeMapNegativeZ, [Vec3::NEG_Z, Vec3::NEG_X, Vec3::NEG_Y]),
];

/// What is seen in a direction: a desert under a low sun.
fn world(noise: &FastNoiseLite, direction: Vec3) -> Vec3 {
    // The horizon is low, so that the sky is behind the things that reflect the ground.
    let toward = (direction.normalize() + 0.3 * Vec3::Y).normalize();
    let sun = toward.dot(vec3(-0.6, 0.35, 0.72)).max(0.0);
    let sky = vec3(1.0, 0.8, 0.6).lerp(vec3(0.2, 0.45, 0.85), toward.y.smoothstep(-0.15, 0.65)) + sun.powi(40);
    let overhead = 70.0 * vec2(toward.x, toward.z) / (toward.y.abs() + 0.25);
    let cloud = noise.get_noise_2d(overhead.x, overhead.y).smoothstep(0.0, 0.7);
    let sand = vec3(0.16, 0.09, 0.13).lerp(vec3(0.9, 0.58, 0.36), (-toward.y).smoothstep(0.0, 0.9));
    let hills = 0.05 * noise.get_noise_2d(150.0 * toward.x, 150.0 * toward.z) - 0.06;
    sand.lerp(sky.lerp(vec3(1.0, 0.95, 0.9), 0.8 * cloud), (toward.y - hills).smoothstep(-0.012, 0.012))
}

/// What a ball of gold shows at a point of its picture.
fn ball(noise: &FastNoiseLite, at: Vec2) -> Vec3 {
    let across = vec2(at.x, -at.y).clamp_length_max(1.0);
    let seen = world(noise, Vec3::NEG_Z.reflect(across.extend((1.0 - across.length_squared()).max(0.0).sqrt())));
    let shine = seen.dot(vec3(0.6, 0.35, 0.1));
    vec3(1.25 * shine.sqrt(), 1.05 * shine, 0.65 * shine.powi(3))
}

/// A picture of the `color` of each point from -1 to 1 across and down.
fn picture(color: impl Fn(Vec2) -> Vec3) -> RgbImage {
    const SIDE: u32 = 128;
    let point = |x, y| 2.0 * (uvec2(x, y).as_vec2() + 0.5) / SIDE as f32 - 1.0;
    RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb((255.0 * color(point(x, y))).as_u8vec3().into()))
}

/// The surface of a trefoil knot, at a point of the unit square.
fn knot(along: f32, round: f32) -> Vec3 {
    let middle = |turns: f32| {
        let flat = Vec2::from_angle(TAU * turns) + 2.0 * Vec2::from_angle(-2.0 * TAU * turns);
        0.44 * flat.extend(1.1 * (3.0 * TAU * turns).sin())
    };
    let ahead = (middle(along + 0.01) - middle(along - 0.01)).normalize();
    let side = ahead.cross(Vec3::Z).normalize();
    middle(along) + 0.3 * (side * (TAU * round).cos() + side.cross(ahead) * (TAU * round).sin())
}

/// A display list of what `draw` draws.
fn record(gl: &Context, draw: impl FnOnce()) -> u32 {
    let list = gl.gen_lists(1);
    gl.new_list(list, ListMode::Compile);
    draw();
    gl.end_list();
    list
}

/// Draws a list with a kind of texture, whose coordinates come from `mode`.
fn draw_mapped(gl: &Context, texture: Capability, mode: TexGenMode, list: u32) {
    let coordinates = [
        (TexCoordName::S, Capability::TextureGenS),
        (TexCoordName::T, Capability::TextureGenT),
        (TexCoordName::R, Capability::TextureGenR),
    ];
    gl.push_attrib(AttribMask::ENABLE);
    gl.enable(texture);
    for &(coordinate, switch) in &coordinates[..if mode == TexGenMode::SphereMap { 2 } else { 3 }] {
        gl.tex_gen(coordinate, TexGen::Mode(mode));
        gl.enable(switch);
    }
    gl.call_list(list);
    gl.pop_attrib();
}

struct EnvironmentMaps {
    sky: u32,
    knot: u32,
    ring: u32,
}

impl EnvironmentMaps {
    fn new(gl: &Context) -> runner::Result<Self> {
        let mut noise = FastNoiseLite::new();
        noise.set_fractal_type(Some(FractalType::FBm));
        for (face, [middle, s, t]) in FACES {
            gl.tex_image_from(face, &picture(|at| world(&noise, middle + at.x * s + at.y * t)));
        }
        gl.tex_image_from(ImageTarget::Texture2d, &picture(|at| ball(&noise, at)));
        for target in [TextureTarget::CubeMap, TextureTarget::Texture2d] {
            gl.tex_parameter(target, TexParameter::MinFilter(Filter::Linear));
            gl.tex_parameter(target, TexParameter::WrapS(Wrap::ClampToEdge));
            gl.tex_parameter(target, TexParameter::WrapT(Wrap::ClampToEdge));
        }
        gl.tex_gen(TexCoordName::R, TexGen::ObjectPlane([0.0, 0.0, 1.0, 0.0]));
        gl.enable(Capability::DepthTest);
        Ok(Self {
            sky: record(gl, || gl.solid_cube(100.0)),
            knot: record(gl, || gl.surface([160, 24], knot)),
            ring: record(gl, || gl.solid_torus(0.34, 0.8, 28, 56)),
        })
    }

    fn draw(&mut self, gl: &Context, &Frame { seconds, .. }: &Frame) {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.load_perspective(53.0, 0.5, 200.0);
        draw_mapped(gl, Capability::TextureCubeMap, TexGenMode::ObjectLinear, self.sky);

        gl.translate(-1.15, 0.35, -5.2);
        gl.rotate(20.0 * seconds + 20.0, 0.0, 1.0, 0.0);
        gl.rotate(-10.0, 1.0, 0.0, 0.0);
        draw_mapped(gl, Capability::TextureCubeMap, TexGenMode::ReflectionMap, self.knot);

        gl.load_identity();
        gl.translate(1.85, 0.1, -5.2);
        gl.rotate(-30.0 * seconds - 40.0, 0.0, 1.0, 0.0);
        gl.rotate(-30.0, 1.0, 0.0, 0.0);
        draw_mapped(gl, Capability::Texture2d, TexGenMode::SphereMap, self.ring);
    }
}

pub(crate) fn main() -> runner::Result {
    Runner::new("Cube and sphere maps").run_with(EnvironmentMaps::new, EnvironmentMaps::draw)
}
