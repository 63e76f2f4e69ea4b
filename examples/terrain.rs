//! Mountains at dusk: vertex arrays, with lighting, a texture and fog.

#![forbid(unsafe_code)]

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use glam::{FloatExt, Vec2, Vec3, vec2, vec3};
use image::{GrayImage, Luma};

/// The vertices along a side, and the side's length.
const GRID: u16 = 200;
const WIDTH: f32 = 90.0;
const HAZE: [f32; 3] = [0.93, 0.7, 0.58];

/// The land at a point of the unit square: ridges that rise around a lake.
fn land(ridges: &FastNoiseLite, at: Vec2) -> Vec3 {
    let ridge = (0.5 + 0.5 * ridges.get_noise_2d(at.x, at.y)).powi(2);
    let rise = 1.2 + 6.0 * at.distance(Vec2::splat(0.5)).smoothstep(0.05, 0.42);
    vec3(WIDTH * (at.x - 0.5), 2.0 * rise * ridge - 2.4, WIDTH * (at.y - 0.5))
}

/// Sand, then grass, rock where it is steep, and snow where it is high.
fn ground(height: f32, normal: Vec3) -> Vec3 {
    let low = vec3(0.8, 0.7, 0.5).lerp(vec3(0.25, 0.45, 0.17), height.smoothstep(0.1, 0.5));
    let bare = low.lerp(vec3(0.5, 0.42, 0.38), (0.04 * height - normal.y).smoothstep(-0.8, -0.55));
    bare.lerp(Vec3::splat(1.2), (height + 3.0 * normal.y).smoothstep(7.5, 8.5))
}

/// Covers the view with haze that turns blue towards the top.
fn sky(gl: &Context) {
    gl.load_ortho_2d(0.0, 1.0, 0.0, 1.0);
    gl.begin(Primitive::QuadStrip);
    for (y, color) in [(0.0, HAZE), (0.67, HAZE), (0.83, [0.75, 0.58, 0.64]), (1.0, [0.42, 0.45, 0.68])] {
        gl.color(color);
        gl.vertex([0.0, y]);
        gl.vertex([1.0, y]);
    }
    gl.end();
}

struct Terrain {
    indices: Vec<u16>,
    lake: u32,
}

impl Terrain {
    fn new(gl: &Context) -> runner::Result<Self> {
        let mut ridges = FastNoiseLite::with_seed(7);
        ridges.set_noise_type(Some(NoiseType::Value));
        ridges.set_fractal_type(Some(FractalType::Ridged));
        ridges.set_fractal_octaves(Some(5));
        ridges.set_frequency(Some(6.0));

        let cells = || (0..GRID * GRID).map(|n| (n % GRID, n / GRID));
        let points =
            Vec::from_iter(cells().map(|(x, z)| land(&ridges, vec2(x.into(), z.into()) / f32::from(GRID - 1))));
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

        let mut random = fastrand::Rng::with_seed(1);
        gl.tex_image_from(ImageTarget::Texture2d, &GrayImage::from_fn(16, 16, |_, _| Luma([random.u8(180..250)])));
        gl.tex_parameter(TextureTarget::Texture2d, TexParameter::MinFilter(Filter::LinearMipmapLinear));
        gl.light(0, Light::Diffuse([1.4, 1.0, 0.7, 1.0]));
        gl.light_model(LightModel::Ambient([0.2, 0.26, 0.48, 1.0]));
        gl.fog(Fog::Mode(FogMode::Exp2));
        gl.fog(Fog::Density(0.021));
        gl.fog(Fog::Color([HAZE[0], HAZE[1], HAZE[2], 1.0]));
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        gl.enable(Capability::ColorMaterial);
        gl.enable_light(0);

        let corners = cells().filter(|&(x, z)| x.max(z) < GRID - 1).map(|(x, z)| x + GRID * z);
        // Fog's distance is found at the vertices, so even flat water needs a good many.
        let lake = gl.gen_lists(1);
        gl.new_list(lake, ListMode::Compile);
        gl.surface([24, 24], |s, t| WIDTH * vec3(s - 0.5, 0.0, 0.5 - t));
        gl.end_list();
        Ok(Self { lake, indices: corners.flat_map(|n| [n, n + GRID, n + 1, n + 1, n + GRID, n + GRID + 1]).collect() })
    }

    fn draw(&mut self, gl: &Context, &Frame { seconds, .. }: &Frame) {
        gl.clear(ClearMask::DEPTH);
        sky(gl);

        gl.push_attrib(AttribMask::ENABLE);
        gl.enable_all(&[Capability::Lighting, Capability::Texture2d, Capability::Fog, Capability::DepthTest]);
        gl.load_perspective(40.6, 0.5, 200.0);
        gl.look_at([0.0, 0.3, 9.0], Vec3::ZERO, Vec3::Y);
        gl.rotate(30.0 + 4.0 * seconds, 0.0, 1.0, 0.0);
        gl.translate(0.0, -3.6, 0.0);
        gl.light(0, Light::Position([-0.8, 0.42, -0.2, 0.0]));
        gl.draw_elements_slice(Primitive::Triangles, &self.indices);

        // The lake lets a little of its bed show.
        gl.disable(Capability::Lighting);
        gl.disable(Capability::Texture2d);
        gl.enable(Capability::Blend);
        gl.color([0.04, 0.22, 0.4, 0.86]);
        gl.call_list(self.lake);
        gl.pop_attrib();
    }
}

pub(crate) fn main() -> runner::Result {
    Runner::new("Terrain").run_with(Terrain::new, Terrain::draw)
}
