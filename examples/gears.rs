//! Meshed gears: display lists, the matrix stack and fixed-function lighting.

#![forbid(unsafe_code)]

use std::f32::consts::TAU;

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use glam::Vec3;

/// The pitch circle's radius for each tooth. Gears mesh when they share it.
const RADIUS_PER_TOOTH: f32 = 0.08;
const TOOTH_HEIGHT: f32 = 0.34;
const DRIVER_TEETH: u16 = 26;

/// A gear that is ready to draw.
struct Gear {
    list: u32,
    teeth: u16,
    /// The direction from the driving gear to this one, in degrees. The driver itself has none.
    direction: Option<f32>,
}

impl Gear {
    fn new(gl: &Context, teeth: u16, direction: Option<f32>, color: [f32; 3]) -> Self {
        let (rim, pitch) = (outline(teeth), RADIUS_PER_TOOTH * f32::from(teeth));
        let circle = |radius| Vec::from_iter(rim.iter().map(|&(_, angle)| (radius, angle)));
        let (web, hub) = (circle(0.85 * pitch - 0.3), circle(0.3 * pitch));
        let list = gl.gen_lists(1);
        gl.new_list(list, ListMode::Compile);
        gl.color(color);
        ring(gl, &web, &rim, 0.3);
        ring(gl, &circle(0.16 * pitch), &hub, 0.5);
        gl.color(color.map(|channel| 0.55 * channel));
        ring(gl, &hub, &web, 0.05);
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

/// The solid between two outlines, from -`z` to `z`. Its back is never seen.
fn ring(gl: &Context, inner: &[Polar], outer: &[Polar], z: f32) {
    gl.normal([0.0, 0.0, 1.0]);
    gl.begin(Primitive::QuadStrip);
    for [x, y] in inner.iter().zip(outer).flat_map(|(inner, outer)| [*inner, *outer]).map(cartesian) {
        gl.vertex([x, y, z]);
    }
    gl.end();

    let edges = outer.windows(2).map(|edge| [edge[0], edge[1]]).chain(inner.windows(2).map(|edge| [edge[1], edge[0]]));
    gl.begin(Primitive::Quads);
    for [[x0, y0], [x1, y1]] in edges.map(|edge| edge.map(cartesian)) {
        gl.normal([y1 - y0, x0 - x1, 0.0]);
        for corner in [[x0, y0, z], [x0, y0, -z], [x1, y1, -z], [x1, y1, z]] {
            gl.vertex(corner);
        }
    }
    gl.end();
}

struct Gears([Gear; 4]);

impl Gears {
    fn new(gl: &Context) -> runner::Result<Self> {
        gl.enable_all(&[Capability::Lighting, Capability::ColorMaterial, Capability::Normalize, Capability::DepthTest]);
        gl.enable_light(0);
        gl.enable_light(1);
        gl.light(1, Light::Position([0.9, -0.1, 0.1, 0.0]));
        gl.light(1, Light::Diffuse([0.2, 0.28, 0.45, 1.0]));
        gl.clear_color(0.05, 0.07, 0.13, 1.0);
        // A lamp and an eye that are near put a sheen across the flat faces.
        gl.light(0, Light::Position([-4.0, 6.0, -8.0, 1.0]));
        gl.light_model(LightModel::LocalViewer(true));
        gl.material(Face::Front, Material::Shininess(30.0));
        gl.material(Face::Front, Material::Specular([0.3, 0.26, 0.2, 1.0]));
        Ok(Self([
            Gear::new(gl, DRIVER_TEETH, None, [0.75, 0.48, 0.1]),
            Gear::new(gl, 17, Some(-22.0), [0.75, 0.2, 0.12]),
            Gear::new(gl, 12, Some(148.0), [0.1, 0.5, 0.55]),
            Gear::new(gl, 10, Some(48.0), [0.45, 0.5, 0.62]),
        ]))
    }

    fn draw(&mut self, gl: &Context, &Frame { seconds, .. }: &Frame) {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.load_perspective(28.0, 0.5, 200.0);
        gl.look_at([3.0, -7.2, 12.1], Vec3::ZERO, Vec3::Y);
        gl.translate(-0.75, -0.1, 0.0);
        for gear in &self.0 {
            gear.draw(gl, 20.0 * seconds);
        }
    }
}

pub(crate) fn main() -> runner::Result {
    Runner::new("Gears").run_with(Gears::new, Gears::draw)
}
