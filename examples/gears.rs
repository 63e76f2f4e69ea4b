//! Three meshed gears: display lists, the matrix stack and fixed-function lighting.

#![forbid(unsafe_code)]

mod common;

use std::f32::consts::TAU;

use afterglow::{Capability, ClearMask, Context, Face, Light, ListMode, Material, MatrixMode, Primitive};

/// The pitch circle's radius for each tooth. Gears mesh when they share it.
const RADIUS_PER_TOOTH: f32 = 0.1;
const TOOTH_HEIGHT: f32 = 0.4;
const THICKNESS: f32 = 0.6;
const DRIVER_TEETH: u16 = 20;

/// A gear that is ready to draw.
struct Gear {
    list: u32,
    teeth: u16,
    /// The direction from the driving gear to this one, in degrees. The driver itself has none.
    direction: Option<f32>,
}

impl Gear {
    fn new(gl: &Context, teeth: u16, direction: Option<f32>, color: [f32; 4]) -> Self {
        let list = gl.gen_lists(1);
        gl.new_list(list, ListMode::Compile);
        gl.material(Face::Front, Material::AmbientAndDiffuse(color));
        let (outline, bore) = (outline(teeth), 0.3 * RADIUS_PER_TOOTH * f32::from(teeth));
        let hole: Vec<_> = outline.iter().map(|&(_, angle)| (bore, angle)).collect();
        face(gl, &hole, &outline, THICKNESS / 2.0);
        face(gl, &outline, &hole, -THICKNESS / 2.0);
        wall(gl, &outline);
        wall(gl, &hole.into_iter().rev().collect::<Vec<_>>());
        gl.end_list();
        Self { list, teeth, direction }
    }

    fn draw(&self, gl: &Context, driver_angle: f32) {
        gl.push_matrix();
        if let Some(direction) = self.direction {
            gl.rotate(direction, 0.0, 0.0, 1.0);
            gl.translate(RADIUS_PER_TOOTH * f32::from(DRIVER_TEETH + self.teeth), 0.0, 0.0);
            // A gap faces the driver whenever one of its teeth points this way.
            let turned = (direction - driver_angle) * f32::from(DRIVER_TEETH);
            gl.rotate(180.0 + (180.0 + turned) / f32::from(self.teeth), 0.0, 0.0, 1.0);
        } else {
            gl.rotate(driver_angle, 0.0, 0.0, 1.0);
        }
        gl.call_list(self.list);
        gl.pop_matrix();
    }
}

/// A radius and an angle.
type Polar = (f32, f32);

fn cartesian((radius, angle): Polar) -> [f32; 2] {
    [radius * angle.cos(), radius * angle.sin()]
}

/// The rim, anticlockwise and closed, with a tooth centred on the x axis.
fn outline(teeth: u16) -> Vec<Polar> {
    let pitch = RADIUS_PER_TOOTH * f32::from(teeth);
    let (root, tip) = (pitch - 0.55 * TOOTH_HEIGHT, pitch + 0.45 * TOOTH_HEIGHT);
    let corners = [(root, -0.32), (tip, -0.13), (tip, 0.13), (root, 0.32)];
    let tooth = |n| corners.map(|(radius, offset)| (radius, (f32::from(n % teeth) + offset) * TAU / f32::from(teeth)));
    (0..=teeth).flat_map(tooth).take(4 * usize::from(teeth) + 1).collect()
}

/// The flat ring between two outlines.
fn face(gl: &Context, left: &[Polar], right: &[Polar], z: f32) {
    gl.normal([0.0, 0.0, z.signum()]);
    gl.begin(Primitive::QuadStrip);
    for [x, y] in left.iter().zip(right).flat_map(|(left, right)| [*left, *right]).map(cartesian) {
        gl.vertex([x, y, z]);
    }
    gl.end();
}

/// An outline's side, facing to the right of its direction.
fn wall(gl: &Context, outline: &[Polar]) {
    let z = THICKNESS / 2.0;
    gl.begin(Primitive::Quads);
    for edge in outline.windows(2) {
        let ([x0, y0], [x1, y1]) = (cartesian(edge[0]), cartesian(edge[1]));
        gl.normal([y1 - y0, x0 - x1, 0.0]);
        for corner in [[x0, y0, z], [x0, y0, -z], [x1, y1, -z], [x1, y1, z]] {
            gl.vertex(corner);
        }
    }
    gl.end();
}

struct Gears([Gear; 3]);

impl common::Example for Gears {
    const TITLE: &str = "Afterglow: gears";

    fn new(gl: &Context) -> common::Result<Self> {
        for capability in [Capability::DepthTest, Capability::CullFace, Capability::Normalize] {
            gl.enable(capability);
        }
        gl.enable(Capability::Lighting);
        gl.enable(Capability::Light0);
        gl.light(0, Light::Position([0.0, 0.0, 1.0, 0.0]));
        gl.clear_color(0.0, 0.0, 0.2, 1.0);
        Ok(Self([
            Gear::new(gl, DRIVER_TEETH, None, [0.8, 0.2, 0.0, 1.0]),
            Gear::new(gl, 12, Some(-10.0), [0.0, 0.8, 0.2, 1.0]),
            Gear::new(gl, 9, Some(140.0), [0.2, 0.4, 0.8, 1.0]),
        ]))
    }

    fn draw(&self, gl: &Context, seconds: f32) {
        let [width, height] = gl.size().map(f64::from);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.frustum(-width / height, width / height, -1.0, 1.0, 4.0, 30.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        gl.translate(-0.5, -0.2, -14.0);
        gl.rotate(-30.0, 1.0, 0.0, 0.0);
        for gear in &self.0 {
            gear.draw(gl, 30.0 * seconds);
        }
    }
}

fn main() -> common::Result {
    common::run::<Gears>()
}
