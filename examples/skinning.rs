//! Matrix-palette skinning: a vertex program picks each vertex's bones through the address register, and fixed
//! function colours the fragments.

#![forbid(unsafe_code)]

use std::f32::consts::TAU;

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use glam::{Mat4, Vec3, vec3};

/// Bone n starts at y = n.
const BONES: u8 = 8;
const RINGS_PER_BONE: u8 = 8;
const SIDES: u8 = 24;
const TENTACLES: u8 = 11;

/// The generic attributes that `skinning.vp` reads.
const WEIGHTS: u32 = 1;
const BONE_NUMBERS: u32 = 6;

/// One vertex of a straight, tapering tube.
fn vertex(gl: &Context, ring: u8, side: u8) {
    let y = f32::from(ring) / f32::from(RINGS_PER_BONE);
    let along = y / f32::from(BONES);
    let (sin, cos) = (TAU * f32::from(side) / f32::from(SIDES)).sin_cos();
    let radius = 0.5 * (1.0 - along * along).sqrt() * (1.0 - 0.6 * along);

    // A vertex follows the two bones whose middles are nearest.
    let between = (y - 0.5).clamp(0.0, f32::from(BONES - 1));
    gl.vertex_attrib(BONE_NUMBERS, [between.floor(), between.ceil()]);
    gl.vertex_attrib(WEIGHTS, [1.0 - between.fract(), between.fract()]);
    gl.color_v(vec3(0.25, 0.12, 0.6).lerp(vec3(1.2, 0.45, 0.5), along).lerp(vec3(1.2, 1.1, 0.7), along.powi(6)));
    gl.normal([cos, 0.0, sin]);
    gl.vertex([radius * cos, y, radius * sin]);
}

/// The top three rows of the matrix that takes each bone from its rest to its pose.
fn palette(root: Mat4, phase: f32) -> Vec<[f32; 4]> {
    let mut joint = root;
    let rows = |bone: f32| {
        joint *= Mat4::from_rotation_z(0.35 * (phase - 0.8 * bone).sin()) * Mat4::from_rotation_x(0.09);
        let pose = joint * Mat4::from_translation(-bone * Vec3::Y);
        joint *= Mat4::from_translation(Vec3::Y);
        [0, 1, 2].map(|row| pose.row(row).to_array())
    };
    (0..BONES).map(f32::from).flat_map(rows).collect()
}

struct Skinning {
    tentacle: u32,
}

impl Skinning {
    fn new(gl: &Context) -> runner::Result<Self> {
        gl.program_string_arb(ProgramTarget::Vertex, include_str!("programs/skinning.vp"));
        gl.get_error()?;
        gl.enable_all(&[Capability::DepthTest, Capability::CullFace, Capability::VertexProgram]);
        gl.clear_color(0.0, 0.09, 0.2, 1.0);

        let tentacle = gl.gen_lists(1);
        gl.new_list(tentacle, ListMode::Compile);
        for ring in 0..BONES * RINGS_PER_BONE {
            gl.begin(Primitive::TriangleStrip);
            for side in 0..=SIDES {
                vertex(gl, ring, side);
                vertex(gl, ring + 1, side);
            }
            gl.end();
        }
        gl.end_list();
        Ok(Self { tentacle })
    }

    fn draw(&mut self, gl: &Context, &Frame { seconds, .. }: &Frame) {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.load_perspective(28.0, 0.5, 200.0);
        gl.translate(0.0, -4.9, -17.5);
        for turn in (0..TENTACLES).map(|n| TAU * f32::from(n) / f32::from(TENTACLES)) {
            let root = Mat4::from_rotation_y(turn) * Mat4::from_translation(1.7 * Vec3::Z);
            gl.program_env_parameters(ProgramTarget::Vertex, 0, &palette(root, 2.0 * (seconds + turn)));
            gl.call_list(self.tentacle);
        }
    }
}

pub(crate) fn main() -> runner::Result {
    Runner::new("Skinning").run_with(Skinning::new, Skinning::draw)
}
