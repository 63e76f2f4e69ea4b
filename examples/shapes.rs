//! What GLU and GLUT gave: shapes, quadrics, the tessellator and two fonts. Drag to turn them, and press W for wires.

#![forbid(unsafe_code)]

use std::f32::consts::TAU;

use afterglow::glu::{self, DrawStyle, Quadric, Tessellator, WindingRule};
use afterglow::runner::{self, Frame, Key, MouseButton, Runner};
use afterglow::*;
use glam::{Vec2, vec2};

const COLUMNS: usize = 4;
const COLORS: [[f32; 3]; 5] =
    [[0.95, 0.4, 0.3], [1.0, 0.75, 0.25], [0.3, 0.8, 0.6], [0.35, 0.6, 1.0], [0.8, 0.5, 0.95]];

struct Exhibit {
    name: &'static str,
    /// What makes it about as large as the others.
    scale: f32,
    solid: fn(&Context),
    wire: fn(&Context),
}

const EXHIBITS: [Exhibit; 12] = [
    Exhibit { name: "teapot", scale: 0.75, solid: |gl| gl.solid_teapot(1.0), wire: |gl| gl.wire_teapot(1.0) },
    Exhibit {
        name: "sphere",
        scale: 0.9,
        solid: |gl| gl.solid_sphere(1.0, 32, 16),
        wire: |gl| gl.wire_sphere(1.0, 16, 8),
    },
    Exhibit {
        name: "torus",
        scale: 0.7,
        solid: |gl| gl.solid_torus(0.4, 1.0, 16, 32),
        wire: |gl| gl.wire_torus(0.4, 1.0, 8, 16),
    },
    Exhibit {
        name: "cone",
        scale: 0.8,
        solid: |gl| gl.solid_cone(0.8, 1.8, 32, 4),
        wire: |gl| gl.wire_cone(0.8, 1.8, 12, 4),
    },
    Exhibit { name: "tetrahedron", scale: 0.6, solid: Context::solid_tetrahedron, wire: Context::wire_tetrahedron },
    Exhibit { name: "cube", scale: 1.2, solid: |gl| gl.solid_cube(1.0), wire: |gl| gl.wire_cube(1.0) },
    Exhibit { name: "octahedron", scale: 1.0, solid: Context::solid_octahedron, wire: Context::wire_octahedron },
    Exhibit { name: "dodecahedron", scale: 0.55, solid: Context::solid_dodecahedron, wire: Context::wire_dodecahedron },
    Exhibit { name: "icosahedron", scale: 0.95, solid: Context::solid_icosahedron, wire: Context::wire_icosahedron },
    Exhibit {
        name: "cylinder",
        scale: 0.9,
        solid: |gl| gl.solid_cylinder(0.7, 1.0, 32, 1),
        wire: |gl| gl.wire_cylinder(0.7, 1.0, 12, 1),
    },
    Exhibit {
        name: "partial disk",
        scale: 1.0,
        solid: |gl| dial(gl, DrawStyle::Fill),
        wire: |gl| dial(gl, DrawStyle::Silhouette),
    },
    Exhibit { name: "tessellator", scale: 1.1, solid: solid_star, wire: wire_star },
];

fn dial(gl: &Context, style: DrawStyle) {
    Quadric { style, ..Quadric::default() }.partial_disk(gl, 0.5, 1.0, 24, 2, -135.0, 270.0);
}

/// A five-pointed star, as one contour that crosses itself.
fn star() -> Tessellator {
    Tessellator::new().contour((0..5u8).map(|point| Vec2::from_angle(0.4 * TAU * f32::from(point)).perp()))
}

fn solid_star(gl: &Context) {
    star().tessellate().expect("its coordinates are finite").draw(gl);
}

fn wire_star(gl: &Context) {
    for contour in star().with_rule(WindingRule::NonZero).outline().expect("its coordinates are finite") {
        gl.begin(Primitive::LineLoop);
        contour.into_iter().for_each(|point| gl.vertex_v(point));
        gl.end();
    }
}

struct Shapes {
    /// The degrees that the pointer has turned them about y and about x.
    turned: Vec2,
    shows_wires: bool,
}

impl Shapes {
    fn new(gl: &Context) -> runner::Result<Self> {
        gl.enable_all(&[Capability::DepthTest, Capability::Light0, Capability::ColorMaterial, Capability::Normalize]);
        gl.light(0, Light::Position([-0.4, 0.6, 0.7, 0.0]));
        gl.clear_color(0.06, 0.07, 0.13, 1.0);
        Ok(Self { turned: vec2(-30.0, -25.0), shows_wires: false })
    }

    fn draw(&mut self, gl: &Context, frame: &Frame) {
        if frame.is_button_down(MouseButton::Left) {
            self.turned += Vec2::from(frame.motion) / 2.0;
        }
        self.shows_wires ^= frame.was_pressed(Key::KeyW);
        if frame.was_pressed(Key::Escape) {
            frame.quit();
        }

        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.ortho(-4.5 * frame.aspect(), 4.5 * frame.aspect(), -4.5, 4.5, -5.0, 5.0);
        gl.matrix_mode(MatrixMode::Modelview);
        for (place, exhibit) in EXHIBITS.iter().enumerate() {
            gl.load_identity();
            gl.translate(2.8 * ((place % COLUMNS) as f32 - 1.5), 2.3 - 2.55 * (place / COLUMNS) as f32, 0.0);
            label(gl, exhibit.name);
            gl.color(COLORS[place % COLORS.len()]);
            self.show(gl, exhibit, frame.seconds);
        }

        let title = "GLU and GLUT, in Rust";
        gl.load_identity();
        gl.translate(0.0, 3.7, 0.0);
        gl.scale(0.45, 0.45, 1.0);
        gl.translate(-glu::stroke_text_width(title) / 2.0, 0.0, 0.0);
        gl.color([1.0, 1.0, 1.0]);
        gl.stroke_text(title);
    }

    fn show(&self, gl: &Context, exhibit: &Exhibit, seconds: f32) {
        gl.rotate(-self.turned.y, 1.0, 0.0, 0.0);
        gl.rotate(self.turned.x + 20.0 * seconds.sin(), 0.0, 1.0, 0.0);
        gl.scale_v([exhibit.scale; 3]);
        if self.shows_wires {
            return (exhibit.wire)(gl);
        }
        gl.enable(Capability::Lighting);
        (exhibit.solid)(gl);
        gl.disable(Capability::Lighting);
    }
}

/// Centres `text` below the origin.
fn label(gl: &Context, text: &str) {
    let Some([x, y, _]) = gl.view().project([0.0, -1.3, 0.0]) else { return };
    let [width, _] = glu::bitmap_text_size(text, 1);
    gl.color([0.8, 0.85, 0.95]);
    gl.window_pos_v([x.round() - f64::from(width / 2), y.round()]);
    gl.bitmap_text(text, 1);
}

pub(crate) fn main() -> runner::Result {
    Runner::new("Shapes").run_with(Shapes::new, Shapes::draw)
}
