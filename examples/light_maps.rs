//! Light maps, as in Quake: one texture unit has the stone, and a second multiplies it by light that was baked at the
//! start, shadows and all.

#![forbid(unsafe_code)]

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use glam::{FloatExt, Vec2, Vec3, uvec2, vec2, vec3};

/// A box's least and greatest corners.
type Block = [Vec3; 2];

const ROOM: Block = [vec3(-6.0, -2.0, -6.0), vec3(6.0, 3.5, 8.0)];
const PILLARS: [Block; 4] = [pillar(-2.5, -2.5), pillar(2.5, -2.5), pillar(-2.5, 2.0), pillar(2.5, 2.0)];
/// Each lamp's position and colour.
const LAMPS: [(Vec3, Vec3); 2] =
    [(vec3(0.0, -0.2, -0.3), vec3(10.0, 6.0, 2.6)), (vec3(4.5, 1.2, -4.2), vec3(1.2, 4.5, 9.0))];

const fn pillar(x: f32, z: f32) -> Block {
    [vec3(x - 0.5, -2.0, z - 0.5), vec3(x + 0.5, 3.5, z + 0.5)]
}

/// Each face of a box, as a corner and two edges whose cross product points outwards.
fn faces([least, most]: Block) -> [[Vec3; 3]; 6] {
    let [x, y, z] = Vec3::AXES.map(|axis| axis * (most - least));
    [[least, z, y], [most - y, -z, y], [least + z, x, y], [least + x, -x, y], [least, x, z], [most, -z, -x]]
}

fn blocks([least, most]: Block, from: Vec3, to: Vec3) -> bool {
    let (near, far) = ((least - from) / (to - from), (most - from) / (to - from));
    near.min(far).max_element().max(0.0) < near.max(far).min_element().min(1.0)
}

fn light(point: Vec3, normal: Vec3) -> Vec3 {
    let lit = LAMPS.iter().filter(|(lamp, _)| !PILLARS.iter().any(|&it| blocks(it, point + 0.01 * normal, *lamp)));
    let share = |path: Vec3| (0.25 + 0.75 * path.normalize().dot(normal)).max(0.0) / (5.0 + path.length_squared());
    lit.map(|&(lamp, color)| color * share(lamp - point)).sum::<Vec3>() + vec3(0.09, 0.08, 0.13)
}

fn stone(at: Vec2) -> Vec3 {
    let brick = vec2(at.x * 2.0 + (at.y * 4.0).floor() / 2.0, at.y * 4.0);
    let from_edge = (brick.fract().min(1.0 - brick.fract()) * vec2(2.0, 1.0)).min_element();
    let of_brick = fastrand::Rng::with_seed(brick.x as u64 % 2 + 2 * brick.y as u64).f32();
    let grain = fastrand::Rng::with_seed((at.x * 128.0) as u64 + 128 * (at.y * 128.0) as u64).f32();
    let tone = 0.25 + 0.3 * of_brick + 0.2 * grain;
    vec3(1.0, 0.96, 0.9) * (0.2 + tone) * (0.3 + 0.7 * from_edge.smoothstep(0.0, 0.09))
}

/// A new texture of the `color` of each point of the unit square, which stays bound.
fn texture(gl: &Context, side: u32, wrap: Wrap, color: impl Fn(Vec2) -> Vec3) -> u32 {
    use TexParameter::{MinFilter, WrapS, WrapT};
    let mut name = [0];
    gl.gen_textures(&mut name);
    gl.bind_texture(TextureTarget::Texture2d, name[0]);
    for parameter in [MinFilter(Filter::LinearMipmapLinear), WrapS(wrap), WrapT(wrap)] {
        gl.tex_parameter(TextureTarget::Texture2d, parameter);
    }
    let texel = |n: u32| color((uvec2(n % side, n / side).as_vec2() + 0.5) / side as f32).to_array();
    let texels = Vec::from_iter((0..side * side).map(texel));
    gl.build_mipmaps(
        ImageTarget::Texture2d,
        InternalFormat::Rgb8,
        [side; 2],
        PixelFormat::Rgb,
        PixelType::Float,
        &texels,
    );
    name[0]
}

struct LightMaps {
    /// Each face, and its light map.
    walls: Vec<([Vec3; 3], u32)>,
}

impl LightMaps {
    fn new(gl: &Context) -> runner::Result<Self> {
        gl.enable(Capability::DepthTest);
        gl.enable(Capability::Texture2d);
        gl.tex_env(TexEnv::Mode(TexEnvMode::Replace));
        texture(gl, 128, Wrap::Repeat, stone);

        // Doubling the product lets a light map brighten as well as darken.
        gl.active_texture(1);
        gl.enable(Capability::Texture2d);
        gl.tex_env(TexEnv::Mode(TexEnvMode::Combine));
        gl.tex_env(TexEnv::CombineRgb(CombineMode::Modulate));
        gl.tex_env(TexEnv::RgbScale(2.0));

        let inside = faces(ROOM).map(|[corner, s, t]| ([corner + s, -s, t], 64));
        let outside = PILLARS.into_iter().flat_map(faces).map(|face| (face, 16));
        let bake = |(face @ [corner, s, t], side): ([Vec3; 3], u32)| {
            let texel = |at: Vec2| light(corner + at.x * s + at.y * t, s.cross(t).normalize());
            (face, texture(gl, side, Wrap::ClampToEdge, texel))
        };
        Ok(Self { walls: inside.into_iter().chain(outside).map(bake).collect() })
    }

    fn draw(&mut self, gl: &Context, &Frame { seconds, .. }: &Frame) {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.load_perspective(64.0, 0.5, 200.0);
        gl.look_at([-0.9 * (0.4 * seconds).cos(), 1.0, 7.3], Vec3::ZERO, Vec3::Y);
        for &([corner, s, t], light_map) in &self.walls {
            gl.bind_texture(TextureTarget::Texture2d, light_map);
            gl.begin(Primitive::Quads);
            for [u, v] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
                gl.multi_tex_coord(0, [u * s.length() / 2.0, v * t.length() / 2.0]);
                gl.multi_tex_coord(1, [u, v]);
                gl.vertex_v(corner + u * s + v * t);
            }
            gl.end();
        }
    }
}

pub(crate) fn main() -> runner::Result {
    Runner::new("Light maps").run_with(LightMaps::new, LightMaps::draw)
}
