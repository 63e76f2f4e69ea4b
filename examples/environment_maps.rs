//! Reflections from generated texture coordinates: a chrome knot with a cube map, and a gold ring with a sphere map.

#![forbid(unsafe_code)]

mod common;

use afterglow::*;
use common::kit::{self, ease};
use glam::{Vec2, Vec3, vec2, vec3};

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
fn world(direction: Vec3) -> Vec3 {
    // The horizon is low, so that the sky is behind the things that reflect the ground.
    let toward = (direction.normalize() + 0.3 * Vec3::Y).normalize();
    let sun = toward.dot(vec3(-0.6, 0.35, 0.72)).max(0.0);
    let sky = vec3(1.0, 0.8, 0.6).lerp(vec3(0.2, 0.45, 0.85), ease(-0.15, 0.65, toward.y)) + sun.powi(40);
    let cloud = ease(0.5, 0.75, kit::clouds(vec2(toward.x, toward.z) / (toward.y.abs() + 0.25) / 8.0, 12, 3));
    let sand = vec3(0.16, 0.09, 0.13).lerp(vec3(0.9, 0.58, 0.36), ease(0.0, -0.9, toward.y));
    let hills = 0.12 * kit::noise(vec2(toward.x, toward.z) / 2.0, 8) - 0.12;
    sand.lerp(sky.lerp(vec3(1.0, 0.95, 0.9), 0.8 * cloud), ease(-0.012, 0.012, toward.y - hills))
}

/// What a ball of gold shows at a point of its picture.
fn ball(at: Vec2) -> Vec3 {
    let across = (2.0 * at - 1.0).clamp_length_max(1.0);
    let seen = world(Vec3::NEG_Z.reflect(across.extend((1.0 - across.length_squared()).max(0.0).sqrt())));
    let shine = seen.dot(vec3(0.6, 0.35, 0.1));
    vec3(1.25 * shine.sqrt(), 1.05 * shine, 0.65 * shine.powi(3))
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

impl common::Example for EnvironmentMaps {
    const TITLE: &str = "cube and sphere maps";

    fn new(gl: &Context) -> common::Result<Self> {
        use TexParameter::{MinFilter, WrapS, WrapT};
        for parameter in [MinFilter(Filter::Linear), WrapS(Wrap::ClampToEdge), WrapT(Wrap::ClampToEdge)] {
            gl.tex_parameter(TextureTarget::CubeMap, parameter);
        }
        for (face, [middle, s, t]) in FACES {
            kit::paint(gl, face, 128, |at| world(middle + (2.0 * at.x - 1.0) * s + (2.0 * at.y - 1.0) * t));
        }
        kit::texture(gl, 128, Wrap::ClampToEdge, ball);
        gl.tex_gen(TexCoordName::R, TexGen::ObjectPlane([0.0, 0.0, 1.0, 0.0]));
        gl.enable(Capability::DepthTest);
        Ok(Self {
            sky: kit::surface(gl, [16, 8], |at| 50.0 * kit::sphere(at)),
            knot: kit::surface(gl, [160, 24], kit::knot),
            ring: kit::surface(gl, [56, 28], |at| 0.8 * kit::torus(at)),
        })
    }

    fn draw(&self, gl: &Context, seconds: f32) {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        kit::camera(gl, 2.0, 0.0, 0.0, 0.0);
        draw_mapped(gl, Capability::TextureCubeMap, TexGenMode::ObjectLinear, self.sky);

        gl.translate(-1.15, 0.35, -5.2);
        gl.rotate(20.0 * seconds + 20.0, 0.0, 1.0, 0.0);
        gl.rotate(80.0, 1.0, 0.0, 0.0);
        draw_mapped(gl, Capability::TextureCubeMap, TexGenMode::ReflectionMap, self.knot);

        gl.load_identity();
        gl.translate(1.85, 0.1, -5.2);
        gl.rotate(-30.0 * seconds - 40.0, 0.0, 1.0, 0.0);
        gl.rotate(60.0, 1.0, 0.0, 0.0);
        draw_mapped(gl, Capability::Texture2d, TexGenMode::SphereMap, self.ring);
    }
}

pub(crate) fn main() -> common::Result {
    common::run::<EnvironmentMaps>()
}
