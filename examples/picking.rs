//! Picking with selection: the scene is drawn through a pinhole at the pointer, and OpenGL names what it hits.

#![forbid(unsafe_code)]

mod common;

use afterglow::*;
use common::kit;
use glam::{Vec3, vec3};

/// The columns along a side of the field. Each is named by its number.
const SIDE: u32 = 13;
const ZOOM: f64 = 3.0;

/// The middle of a column's top.
fn top(name: u32, seconds: f32) -> Vec3 {
    let (column, row) = ((name % SIDE) as f32 - 6.0, (name / SIDE) as f32 - 6.0);
    let (x, z) = (1.85 * (column + (name / SIDE % 2) as f32 / 2.0), 1.6 * row);
    vec3(x, 0.9 * (0.4 * x + seconds).sin() * (0.45 * z).cos() + 0.9 * kit::random(name), z)
}

struct Picking {
    column: u32,
    pointer: [f32; 2],
}

impl Picking {
    fn field(&self, gl: &Context, seconds: f32, picked: Option<u32>) {
        for name in 0..SIDE * SIDE {
            let place = top(name, seconds);
            let plain = vec3(0.1, 0.2, 0.4).lerp(vec3(0.35, 0.7, 0.75), kit::ease(-1.0, 2.0, place.y));
            gl.color(if picked == Some(name) { [1.5, 0.7, 0.15] } else { plain.to_array() });
            gl.load_name(name);
            gl.push_matrix();
            gl.translate(place.x, place.y, place.z);
            gl.call_list(self.column);
            gl.pop_matrix();
        }
    }

    /// The nearest column under the pointer.
    fn pick(&self, gl: &Context, seconds: f32) -> Option<u32> {
        let [width, height] = gl.size().map(|side| side as f32);
        gl.matrix_mode(MatrixMode::Projection);
        gl.push_matrix();
        // This is gluPickMatrix: it makes the pixel under the pointer fill the view.
        gl.load_identity();
        gl.scale(width, height, 1.0);
        gl.translate(-self.pointer[0], -self.pointer[1], 0.0);
        kit::perspective(gl, ZOOM);
        gl.matrix_mode(MatrixMode::Modelview);

        gl.render_mode(RenderMode::Select);
        gl.push_name(0);
        self.field(gl, seconds, None);
        gl.render_mode(RenderMode::Render);

        gl.matrix_mode(MatrixMode::Projection);
        gl.pop_matrix();
        gl.matrix_mode(MatrixMode::Modelview);
        gl.selected().iter().min_by_key(|hit| hit.near).map(|hit| hit.names[0])
    }

    fn cursor(&self, gl: &Context) {
        let [width, height] = gl.size().map(|side| side as f32);
        for mode in [MatrixMode::Projection, MatrixMode::Modelview] {
            gl.matrix_mode(mode);
            gl.load_identity();
        }
        gl.translate(self.pointer[0], self.pointer[1], -0.9);
        gl.scale(4.0 / width, -4.0 / height, 1.0);
        gl.disable(Capability::Lighting);
        gl.color([1.0, 1.0, 1.0]);
        gl.begin(Primitive::TriangleFan);
        for corner in [[0.0, 0.0], [0.0, 17.0], [4.0, 13.0], [7.0, 12.0], [12.0, 12.0]] {
            gl.vertex(corner);
        }
        gl.end();
        gl.enable(Capability::Lighting);
    }
}

impl common::Example for Picking {
    const TITLE: &str = "picking";

    fn new(gl: &Context) -> common::Result<Self> {
        kit::studio(gl);
        gl.material(Face::Front, Material::Specular([0.0; 4]));
        gl.enable(Capability::Fog);
        gl.fog(Fog::Mode(FogMode::Linear));
        gl.fog(Fog::Start(15.0));
        gl.fog(Fog::End(27.0));
        gl.fog(Fog::Color([0.03, 0.04, 0.1, 1.0]));
        gl.clear_color(0.03, 0.04, 0.1, 1.0);
        gl.select_buffer(4 * (SIDE * SIDE) as usize);

        let (column, corner) = (gl.gen_lists(1), |n: u8| kit::around(f32::from(n) / 6.0));
        gl.new_list(column, ListMode::Compile);
        gl.begin(Primitive::Quads);
        for (a, b) in (0..6).map(|n| (corner(n), corner(n + 1))) {
            // The side, its bevel, and a slice of the top, each between two radii and heights.
            for [(r0, y0), (r1, y1)] in
                [[(1.0, -4.0), (1.0, -0.12)], [(1.0, -0.12), (0.88, 0.0)], [(0.88, 0.0), (0.0, 0.0)]]
            {
                let quad = [r0 * a + y0 * Vec3::Y, r0 * b + y0 * Vec3::Y, r1 * b + y1 * Vec3::Y, r1 * a + y1 * Vec3::Y];
                gl.normal((quad[1] - quad[0]).cross(quad[2] - quad[0]).to_array());
                quad.iter().for_each(|point| gl.vertex(point.to_array()));
            }
        }
        gl.end();
        gl.end_list();
        Ok(Self { column, pointer: [0.14, 0.05] })
    }

    fn point_at(&mut self, pointer: [f32; 2]) {
        self.pointer = pointer;
    }

    fn draw(&self, gl: &Context, seconds: f32) {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        kit::camera(gl, ZOOM, 18.0, 40.0, 15.0);
        self.field(gl, seconds, self.pick(gl, seconds));
        self.cursor(gl);
    }
}

pub(crate) fn main() -> common::Result {
    common::run::<Picking>()
}
