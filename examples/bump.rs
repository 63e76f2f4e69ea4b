//! Bump mapping with stencil shadows and fog, in three passes. The last adds its light only where its depth equals
//! the first's, which `ARB_position_invariant` promises.

#![forbid(unsafe_code)]

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use glam::{Mat4, Vec2, Vec3, uvec2, vec2, vec3};

const HAZE: [f32; 4] = [0.2, 0.25, 0.35, 1.0];
const AMBIENT: [f32; 3] = [0.2, 0.22, 0.3];
/// The generic attribute that `bump.vp` reads.
const TANGENT: u32 = 6;

/// A box.
struct Block {
    placement: Mat4,
    half_size: Vec3,
}

impl Block {
    /// Each face's normal, tangent and corners, anticlockwise.
    fn faces(&self) -> [(Vec3, Vec3, [Vec3; 4]); 6] {
        let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
        [(x, -z), (-x, z), (y, x), (-y, x), (z, x), (-z, -x)].map(|(normal, tangent)| {
            let corner = |(s, t): (f32, f32)| (normal + s * tangent + t * normal.cross(tangent)) * self.half_size;
            (normal, tangent, [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner))
        })
    }

    fn surface(&self, gl: &Context) {
        for (normal, tangent, corners) in self.faces() {
            gl.normal_v(normal);
            gl.vertex_attrib_v(TANGENT, tangent);
            for corner in corners {
                gl.tex_coord([corner.dot(tangent) / 2.0, corner.dot(normal.cross(tangent)) / 2.0]);
                gl.vertex_v(corner);
            }
        }
    }

    /// A flat quad on each edge of each face, for `shadow_volume.vp` to stretch. Those of two lit faces cancel.
    fn shadow_volume(&self, gl: &Context) {
        for (normal, _, [a, b, c, d]) in self.faces() {
            gl.normal_v(normal);
            for (from, to) in [(a, b), (b, c), (c, d), (d, a)] {
                for (corner, marked) in [(to, 0.0), (from, 0.0), (from, 1.0), (to, 1.0)] {
                    gl.tex_coord([marked]);
                    gl.vertex_v(corner);
                }
            }
        }
    }
}

/// Draws the quads of each block, with the light in its own space in `program.env[0]`.
fn draw_each(gl: &Context, blocks: &[Block], light: Vec3, quads: fn(&Block, &Context)) {
    for block in blocks {
        gl.program_env_parameters(ProgramTarget::Vertex, 0, &[(block.placement.inverse() * light.extend(1.0)).into()]);
        gl.push_matrix();
        gl.mult_matrix_v(block.placement);
        gl.begin(Primitive::Quads);
        quads(block, gl);
        gl.end();
        gl.pop_matrix();
    }
}

/// The height of a brick wall, from 0 in the mortar to 1. It repeats every unit.
fn height(at: Vec2) -> f32 {
    let row = at.y * 4.0;
    let within = vec2(at.x * 2.0 + row.floor() / 2.0, row).fract_gl();
    let from_edge = (within.min(1.0 - within) * vec2(2.0, 1.0)).min_element();
    (from_edge * 6.0).min(1.0).sqrt()
}

fn albedo(at: Vec2) -> Vec3 {
    vec3(0.45, 0.45, 0.42).lerp(vec3(0.8, 0.45, 0.3), height(at))
}

fn packed_normal(at: Vec2) -> Vec3 {
    let slope = |axis: Vec2| height(at - axis * 0.01) - height(at + axis * 0.01);
    vec3(slope(Vec2::X), slope(Vec2::Y), 0.6).normalize() * 0.5 + 0.5
}

/// Fills the bound texture with the `color` of each point of the unit square.
fn paint(gl: &Context, color: fn(Vec2) -> Vec3) {
    const SIDE: u32 = 128;
    let texel = |n: u32| color((uvec2(n % SIDE, n / SIDE).as_vec2() + 0.5) / SIDE as f32).to_array();
    let texels = Vec::from_iter((0..SIDE * SIDE).map(texel));
    gl.build_mipmaps(
        ImageTarget::Texture2d,
        InternalFormat::Rgb8,
        [SIDE; 2],
        PixelFormat::Rgb,
        PixelType::Float,
        &texels,
    );
    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::MinFilter(Filter::LinearMipmapLinear));
}

fn load_program(gl: &Context, target: ProgramTarget, text: &str) -> runner::Result<u32> {
    let mut name = [0];
    gl.gen_programs_arb(&mut name);
    gl.bind_program_arb(target, name[0]);
    gl.program_string_arb(target, text);
    gl.get_error()?;
    Ok(name[0])
}

struct Bump {
    shadow_volume: u32,
    tangent_space: u32,
}

impl Bump {
    /// Fixed function lays down depth, ambient light and haze.
    fn ambient_pass(gl: &Context, blocks: &[Block], light: Vec3) {
        for capability in [Capability::VertexProgram, Capability::FragmentProgram, Capability::Blend] {
            gl.disable(capability);
        }
        gl.depth_mask(true);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH | ClearMask::STENCIL);
        gl.depth_func(Compare::Less);
        gl.stencil_func(Compare::Always, 0, !0);
        gl.fog(Fog::Color(HAZE));
        gl.color(AMBIENT);
        draw_each(gl, blocks, light, Block::surface);
        gl.depth_mask(false);
    }

    /// Counts the shadow volumes that the eye's ray enters and does not leave.
    fn shadow_pass(&self, gl: &Context, casters: &[Block], light: Vec3) {
        gl.enable(Capability::VertexProgram);
        gl.bind_program_arb(ProgramTarget::Vertex, self.shadow_volume);
        gl.color_mask(false, false, false, false);
        gl.disable(Capability::CullFace);
        gl.stencil_op_separate(Face::Front, StencilOp::Keep, StencilOp::Keep, StencilOp::IncrementWrap);
        gl.stencil_op_separate(Face::Back, StencilOp::Keep, StencilOp::Keep, StencilOp::DecrementWrap);
        draw_each(gl, casters, light, Block::shadow_volume);
        gl.stencil_op(StencilOp::Keep, StencilOp::Keep, StencilOp::Keep);
        gl.enable(Capability::CullFace);
        gl.color_mask(true, true, true, true);
    }

    /// Adds the lamp's light outside the shadows. The haze is there already, so fog only dims it.
    fn light_pass(&self, gl: &Context, blocks: &[Block], light: Vec3) {
        gl.bind_program_arb(ProgramTarget::Vertex, self.tangent_space);
        gl.enable(Capability::FragmentProgram);
        gl.enable(Capability::Blend);
        gl.depth_func(Compare::Equal);
        gl.stencil_func(Compare::Equal, 0, !0);
        gl.fog(Fog::Color([0.0; 4]));
        draw_each(gl, blocks, light, Block::surface);
    }

    fn new(gl: &Context) -> runner::Result<Self> {
        for (unit, color) in [(1, packed_normal as fn(_) -> _), (0, albedo)] {
            gl.active_texture(unit);
            gl.bind_texture(TextureTarget::Texture2d, 1 + unit);
            paint(gl, color);
        }
        use Capability as C;
        gl.enable_all(&[C::Texture2d, C::Fog, C::CullFace, C::DepthTest, C::StencilTest]);
        gl.fog(Fog::Mode(FogMode::Exp2));
        gl.fog(Fog::Density(0.045));
        gl.blend_func(BlendFactor::One, BlendFactor::One);
        gl.clear_color(HAZE[0], HAZE[1], HAZE[2], HAZE[3]);
        load_program(gl, ProgramTarget::Fragment, include_str!("programs/bump.fp"))?;
        Ok(Self {
            shadow_volume: load_program(gl, ProgramTarget::Vertex, include_str!("programs/shadow_volume.vp"))?,
            tangent_space: load_program(gl, ProgramTarget::Vertex, include_str!("programs/bump.vp"))?,
        })
    }

    fn draw(&mut self, gl: &Context, &Frame { seconds, .. }: &Frame) {
        gl.load_perspective(43.6, 0.5, 200.0);
        gl.look_at([0.0, 3.8, 10.3], Vec3::ZERO, Vec3::Y);
        gl.translate(0.0, -1.0, 0.0);

        let tumble = Mat4::from_axis_angle(vec3(0.6, 0.8, 0.0), 0.8 + seconds / 2.0);
        let blocks = [
            Block { placement: Mat4::from_translation(vec3(0.0, -1.0, -25.0)), half_size: vec3(40.0, 1.0, 32.0) },
            Block { placement: Mat4::from_translation(2.0 * Vec3::Y) * tumble, half_size: Vec3::ONE },
            Block { placement: Mat4::from_translation(vec3(-4.5, 1.5, -4.0)), half_size: vec3(1.0, 1.5, 1.0) },
        ];
        let light = vec3(-3.5 * seconds.cos(), 6.0, 2.5);
        Self::ambient_pass(gl, &blocks, light);
        self.shadow_pass(gl, &blocks[1..], light);
        self.light_pass(gl, &blocks, light);
    }
}

pub(crate) fn main() -> runner::Result {
    Runner::new("Bump mapping and shadows").run_with(Bump::new, Bump::draw)
}
