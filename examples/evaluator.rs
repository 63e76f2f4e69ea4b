//! A Bézier surface: OpenGL's evaluators make its vertices, normals and colours from a few control points.

#![forbid(unsafe_code)]

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use glam::Vec3;

/// The control points along each side, and the quads along each side of the mesh.
const ORDER: usize = 6;
const STEPS: u16 = 64;
const CORNER_COLORS: [[f32; 4]; 4] =
    [[0.1, 0.2, 1.0, 1.0], [1.0, 0.05, 0.45, 1.0], [0.0, 0.55, 0.95, 1.0], [1.0, 0.4, 0.15, 1.0]];

fn control_points(seconds: f32) -> [[f32; 3]; ORDER * ORDER] {
    std::array::from_fn(|n| {
        let (z, x) = ((n / ORDER) as f32 - 2.5, (n % ORDER) as f32 - 2.5);
        let swell = 1.0 - 0.045 * (x * x + z * z);
        [1.2 * x, swell * (1.6 * (1.5 * x + seconds + 2.6).sin() + 1.0 * (1.3 * z - 0.7 * seconds).cos()), 1.2 * z]
    })
}

/// The control points, and the lines that join them.
fn net(gl: &Context, points: &[[f32; 3]]) {
    gl.push_attrib(AttribMask::ENABLE | AttribMask::DEPTH_BUFFER);
    gl.disable(Capability::Lighting);
    gl.enable_all(&[Capability::Blend, Capability::PointSmooth]);
    gl.depth_mask(false);
    gl.color([0.8, 0.85, 1.0, 0.5]);
    for (start, step) in (0..ORDER).flat_map(|n| [(n, ORDER), (n * ORDER, 1)]) {
        gl.begin(Primitive::LineStrip);
        points[start..].iter().step_by(step).take(ORDER).for_each(|&point| gl.vertex(point));
        gl.end();
    }
    gl.color([1.0, 1.0, 1.0]);
    gl.begin(Primitive::Points);
    points.iter().for_each(|&point| gl.vertex(point));
    gl.end();
    gl.pop_attrib();
}

struct Surface;

impl Surface {
    fn new(gl: &Context) -> runner::Result<Self> {
        gl.enable_all(&[Capability::Lighting, Capability::ColorMaterial, Capability::Normalize, Capability::DepthTest]);
        gl.enable_light(0);
        gl.light(0, Light::Position([-0.5, 0.7, 0.6, 0.0]));
        gl.material(Face::FrontAndBack, Material::Specular([0.6, 0.6, 0.6, 1.0]));
        gl.material(Face::FrontAndBack, Material::Shininess(48.0));
        gl.clear_color(0.06, 0.06, 0.13, 1.0);
        gl.light_model(LightModel::TwoSide(true));
        gl.enable_all(&[Capability::Map2Vertex3, Capability::Map2Color4, Capability::AutoNormal]);
        gl.map2(MapTarget::Map2Color4, [0.0, 1.0], [0.0, 1.0], 2, &CORNER_COLORS);
        gl.map_grid2(STEPS.into(), 0.0, 1.0, STEPS.into(), 0.0, 1.0);
        // A mesh's quads wind against its normals.
        gl.front_face(Winding::Clockwise);
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        gl.point_size(7.0);
        Ok(Self)
    }

    fn draw(&mut self, gl: &Context, &Frame { seconds, .. }: &Frame) {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.load_perspective(32.8, 0.5, 200.0);
        gl.look_at([5.6, 6.5, 9.8], Vec3::ZERO, Vec3::Y);
        gl.translate(0.0, 0.3, 0.0);
        let points = control_points(seconds);
        gl.map2(MapTarget::Map2Vertex3, [0.0, 1.0], [0.0, 1.0], ORDER, &points);
        gl.eval_mesh2(PolygonMode::Fill, 0, STEPS.into(), 0, STEPS.into());
        net(gl, &points);
    }
}

pub(crate) fn main() -> runner::Result {
    Runner::new("Evaluators").run_with(Surface::new, Surface::draw)
}
