//! Picking with selection: the scene is drawn through a pinhole at the pointer, and OpenGL names what it hits.

#![forbid(unsafe_code)]

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use glam::{FloatExt, Quat, Vec2, Vec3, vec2, vec3};

/// The columns along a side of the field. Each is named by its number.
const SIDE: u32 = 13;
const FIELD_OF_VIEW: f64 = 37.0;

/// The middle of a column's top.
fn top(name: u32, seconds: f32) -> Vec3 {
    let (column, row) = ((name % SIDE) as f32 - 6.0, (name / SIDE) as f32 - 6.0);
    let (x, z) = (1.85 * (column + (name / SIDE % 2) as f32 / 2.0), 1.6 * row);
    vec3(x, 0.9 * (0.4 * x + seconds).sin() * (0.45 * z).cos() + 0.9 * fastrand::Rng::with_seed(name.into()).f32(), z)
}

struct Picking {
    column: u32,
}

impl Picking {
    fn field(&self, gl: &Context, seconds: f32, picked: Option<u32>) {
        for name in 0..SIDE * SIDE {
            let place = top(name, seconds);
            let plain = vec3(0.1, 0.2, 0.4).lerp(vec3(0.35, 0.7, 0.75), place.y.smoothstep(-1.0, 2.0));
            gl.color(if picked == Some(name) { [1.5, 0.7, 0.15] } else { plain.to_array() });
            gl.load_name(name);
            gl.push_matrix();
            gl.translate_v(place);
            gl.call_list(self.column);
            gl.pop_matrix();
        }
    }

    /// The nearest column under the pointer.
    fn pick(&self, gl: &Context, frame: &Frame, pointer: Vec2) -> Option<u32> {
        gl.matrix_mode(MatrixMode::Projection);
        gl.push_matrix();
        gl.load_identity();
        gl.pick_matrix(pointer, [1, 1]);
        gl.perspective(FIELD_OF_VIEW, frame.aspect(), 0.5, 200.0);
        gl.matrix_mode(MatrixMode::Modelview);

        gl.render_mode(RenderMode::Select);
        gl.push_name(0);
        self.field(gl, frame.seconds, None);
        gl.render_mode(RenderMode::Render);

        gl.matrix_mode(MatrixMode::Projection);
        gl.pop_matrix();
        gl.matrix_mode(MatrixMode::Modelview);
        gl.selected().iter().min_by_key(|hit| hit.near).map(|hit| hit.names[0])
    }

    fn cursor(gl: &Context, frame: &Frame, pointer: Vec2) {
        gl.load_ortho_2d(0.0, frame.size[0].into(), 0.0, frame.size[1].into());
        gl.translate_v(pointer.extend(0.9));
        gl.scale(2.0, -2.0, 1.0);
        gl.disable(Capability::Lighting);
        gl.color([1.0, 1.0, 1.0]);
        gl.begin(Primitive::TriangleFan);
        for corner in [[0.0, 0.0], [0.0, 17.0], [4.0, 13.0], [7.0, 12.0], [12.0, 12.0]] {
            gl.vertex(corner);
        }
        gl.end();
        gl.enable(Capability::Lighting);
    }

    fn new(gl: &Context) -> runner::Result<Self> {
        gl.enable_all(&[Capability::Lighting, Capability::ColorMaterial, Capability::Normalize, Capability::DepthTest]);
        gl.enable_light(0);
        gl.light(0, Light::Position([-0.5, 0.7, 0.6, 0.0]));
        gl.enable(Capability::Fog);
        gl.fog(Fog::Mode(FogMode::Linear));
        gl.fog(Fog::Start(15.0));
        gl.fog(Fog::End(27.0));
        gl.fog(Fog::Color([0.03, 0.04, 0.1, 1.0]));
        gl.clear_color(0.03, 0.04, 0.1, 1.0);
        gl.select_buffer(4 * (SIDE * SIDE) as usize);

        let corner = |n: u8| Quat::from_rotation_y((60.0 * f32::from(n)).to_radians()) * Vec3::Z;
        let column = gl.gen_lists(1);
        gl.new_list(column, ListMode::Compile);
        gl.begin(Primitive::Quads);
        for (a, b) in (0..6).map(|n| (corner(n), corner(n + 1))) {
            // The side, its bevel, and a slice of the top, each between two radii and heights.
            for [(r0, y0), (r1, y1)] in
                [[(1.0, -4.0), (1.0, -0.12)], [(1.0, -0.12), (0.88, 0.0)], [(0.88, 0.0), (0.0, 0.0)]]
            {
                let quad = [r0 * a + y0 * Vec3::Y, r0 * b + y0 * Vec3::Y, r1 * b + y1 * Vec3::Y, r1 * a + y1 * Vec3::Y];
                gl.normal_v((quad[1] - quad[0]).cross(quad[2] - quad[0]));
                quad.into_iter().for_each(|point| gl.vertex_v(point));
            }
        }
        gl.end();
        gl.end_list();
        Ok(Self { column })
    }

    fn draw(&mut self, gl: &Context, frame: &Frame) {
        let at_rest = vec2(0.57 * frame.size[0] as f32, 0.525 * frame.size[1] as f32);
        let pointer = frame.pointer.map_or(at_rest, Vec2::from);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.load_perspective(FIELD_OF_VIEW, 0.5, 200.0);
        gl.look_at([-3.6, 11.6, 13.3], Vec3::ZERO, Vec3::Y);
        self.field(gl, frame.seconds, self.pick(gl, frame, pointer));
        Self::cursor(gl, frame, pointer);
    }
}

pub(crate) fn main() -> runner::Result {
    Runner::new("Picking").run_with(Picking::new, Picking::draw)
}
