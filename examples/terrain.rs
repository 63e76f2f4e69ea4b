//! Mountains at dusk: vertex arrays, with lighting, a texture and fog.

#![forbid(unsafe_code)]

mod common;

use afterglow::*;
use common::kit::{self, ease};
use glam::{Vec2, Vec3, vec2, vec3};

/// The vertices along a side, and the side's length.
const GRID: u16 = 200;
const WIDTH: f32 = 90.0;
const HAZE: [f32; 3] = [0.93, 0.7, 0.58];

/// The land at a point of the unit square: ridges that rise around a lake.
fn land(at: Vec2) -> Vec3 {
    let ridge = |octave: u8| (1.0 - (2.0 * kit::noise(at, 6 << octave) - 1.0).abs()).powi(2) / f32::from(1u8 << octave);
    let rise = 1.2 + 6.0 * ease(0.05, 0.42, at.distance(Vec2::splat(0.5)));
    vec3(WIDTH * (at.x - 0.5), rise * (0..5).map(ridge).sum::<f32>() - 2.2, WIDTH * (at.y - 0.5))
}

/// Sand, then grass, rock where it is steep, and snow where it is high.
fn ground(height: f32, normal: Vec3) -> Vec3 {
    let low = vec3(0.8, 0.7, 0.5).lerp(vec3(0.25, 0.45, 0.17), ease(0.1, 0.5, height));
    let bare = low.lerp(vec3(0.5, 0.42, 0.38), ease(0.8, 0.55, normal.y - 0.04 * height));
    bare.lerp(Vec3::splat(1.2), ease(7.5, 8.5, height + 3.0 * normal.y))
}

struct Terrain {
    indices: Vec<u16>,
    lake: u32,
}

impl common::Example for Terrain {
    const TITLE: &str = "terrain";

    fn new(gl: &Context) -> common::Result<Self> {
        let cells = || (0..GRID * GRID).map(|n| (n % GRID, n / GRID));
        let points = Vec::from_iter(cells().map(|(x, z)| land(vec2(x.into(), z.into()) / f32::from(GRID - 1))));
        let point = |x: u16, z: u16| points[usize::from(x.min(GRID - 1) + GRID * z.min(GRID - 1))];
        let normals = Vec::from_iter(cells().map(|(x, z)| {
            let along_z = point(x, z + 1) - point(x, z.saturating_sub(1));
            along_z.cross(point(x + 1, z) - point(x.saturating_sub(1), z)).normalize()
        }));
        let colors = points.iter().zip(&normals).map(|(point, &normal)| ground(point.y, normal).to_array());

        gl.vertex_pointer_slice(&Vec::from_iter(points.iter().map(Vec3::to_array)));
        gl.normal_pointer_slice(&Vec::from_iter(normals.iter().map(Vec3::to_array)));
        gl.color_pointer_slice(&Vec::from_iter(colors));
        gl.tex_coord_pointer_slice(&Vec::from_iter(points.iter().map(|point| [point.x / 5.0, point.z / 5.0])));
        for array in [ClientArray::Vertex, ClientArray::Normal, ClientArray::Color, ClientArray::TextureCoord] {
            gl.enable_client_state(array);
        }

        kit::texture(gl, 64, Wrap::Repeat, |at| Vec3::splat(0.35 + kit::clouds(at, 8, 3)));
        gl.light(0, Light::Diffuse([1.4, 1.0, 0.7, 1.0]));
        gl.light_model(LightModel::Ambient([0.2, 0.26, 0.48, 1.0]));
        gl.fog(Fog::Mode(FogMode::Exp2));
        gl.fog(Fog::Density(0.021));
        gl.fog(Fog::Color([HAZE[0], HAZE[1], HAZE[2], 1.0]));
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        use Capability as C;
        kit::enable(gl, &[C::Lighting, C::Light0, C::ColorMaterial, C::Texture2d, C::Fog, C::DepthTest]);

        let corners = cells().filter(|&(x, z)| x.max(z) < GRID - 1).map(|(x, z)| x + GRID * z);
        // Fog's distance is found at the vertices, so even flat water needs a good many.
        let lake = kit::surface(gl, [24, 24], |at| WIDTH * vec3(at.x - 0.5, 0.0, 0.5 - at.y));
        Ok(Self { lake, indices: corners.flat_map(|n| [n, n + GRID, n + 1, n + 1, n + GRID, n + GRID + 1]).collect() })
    }

    fn draw(&self, gl: &Context, seconds: f32) {
        kit::backdrop(gl, &[HAZE, HAZE, HAZE, HAZE, HAZE, [0.75, 0.58, 0.64], [0.42, 0.45, 0.68]]);
        kit::camera(gl, 2.7, 9.0, 2.0, 30.0 + 4.0 * seconds);
        gl.translate(0.0, -3.6, 0.0);
        gl.light(0, Light::Position([-0.8, 0.42, -0.2, 0.0]));
        gl.draw_elements_slice(Primitive::Triangles, &self.indices);

        // The lake lets a little of its bed show.
        gl.push_attrib(AttribMask::ENABLE);
        gl.disable(Capability::Lighting);
        gl.disable(Capability::Texture2d);
        gl.enable(Capability::Blend);
        gl.color([0.04, 0.22, 0.4, 0.86]);
        gl.call_list(self.lake);
        gl.pop_attrib();
    }
}

pub(crate) fn main() -> common::Result {
    common::run::<Terrain>()
}
