//! The teapot that Martin Newell modelled at the University of Utah in 1975, with the bottom that was added later.
//!
//! Its 32 Bézier patches are built here from their outlines, which are in the model's own coordinates: z is up.

use glam::{Vec2, Vec3, vec3};

use super::Quadric;
use super::grid::{Axis, Grid, Point};
use super::shapes::normal_of;
use crate::Context;

/// The columns and the rows of each patch.
const CELLS: u32 = 10;
/// The model's body has this radius, and this height at its middle.
const RADIUS: f32 = 2.0;
const MIDDLE: f32 = 1.5;

/// The radius and the height of each control point of the parts that are turned about the axis, from the top down.
const TURNED: [[[f32; 2]; 4]; 6] = [
    [[0.0, 3.15], [0.8, 3.15], [0.0, 2.85], [0.2, 2.7]],
    [[0.2, 2.7], [0.4, 2.55], [1.3, 2.55], [1.3, 2.4]],
    [[1.4, 2.4], [1.3375, 2.53125], [1.4375, 2.53125], [1.5, 2.4]],
    [[1.5, 2.4], [1.75, 1.875], [2.0, 1.35], [2.0, 0.9]],
    [[2.0, 0.9], [2.0, 0.45], [1.5, 0.225], [1.5, 0.15]],
    [[1.5, 0.15], [1.5, 0.075], [1.425, 0.0], [0.0, 0.0]],
];
/// The control points of a quarter of the unit circle, clockwise.
const QUARTER: [[f32; 2]; 4] = [[1.0, 0.0], [1.0, -0.56], [0.56, -1.0], [0.0, -1.0]];

/// A section through the handle or the spout: the x and z of its two ends, and how far its control points reach in y.
struct Section([f32; 2], [f32; 2], f32);

const TUBES: [[Section; 7]; 2] = [
    [
        Section([-1.6, 2.025], [-1.5, 2.25], 0.3),
        Section([-2.3, 2.025], [-2.5, 2.25], 0.3),
        Section([-2.7, 2.025], [-3.0, 2.25], 0.3),
        Section([-2.7, 1.8], [-3.0, 1.8], 0.3),
        Section([-2.7, 1.575], [-3.0, 1.35], 0.3),
        Section([-2.5, 1.125], [-2.65, 0.9375], 0.3),
        Section([-2.0, 0.9], [-1.9, 0.6], 0.3),
    ],
    [
        Section([1.7, 1.425], [1.7, 0.6], 0.66),
        Section([2.6, 1.425], [3.1, 0.825], 0.66),
        Section([2.3, 2.1], [2.4, 2.025], 0.25),
        Section([2.7, 2.4], [3.3, 2.4], 0.25),
        Section([2.8, 2.475], [3.525, 2.49375], 0.25),
        Section([2.9, 2.475], [3.45, 2.5125], 0.15),
        Section([2.8, 2.4], [3.2, 2.4], 0.15),
    ],
];

/// Four rows of four control points.
type Patch = [[Vec3; 4]; 4];

pub fn teapot(gl: &Context, quadric: &Quadric, size: f32) {
    for patch in patches() {
        let in_model = |at: Vec2| bezier(patch.map(|row| bezier(row, at.x)), at.y);
        let upright = |point: Vec3| vec3(point.x, point.z, -point.y);
        let point = |at: Vec2| Point {
            position: size / RADIUS * upright(in_model(at) - MIDDLE * Vec3::Z),
            normal: upright(normal_of(in_model, at)),
            tex_coord: at,
        };
        let grid = Grid { name: "glutSolidTeapot", columns: Axis::open(CELLS), rows: Axis::open(CELLS), point };
        grid.draw(gl, &Quadric { textured: true, ..*quadric });
    }
}

fn patches() -> Vec<Patch> {
    let mut patches = Vec::new();
    for outline in TURNED {
        for quarter_turn in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let arc = QUARTER.map(|point| quarter_turn.rotate(point.into()));
            patches.push(outline.map(|[radius, z]| arc.map(|point| (radius * point).extend(z))));
        }
    }
    for sections in &TUBES {
        for first in [0, 3] {
            let near: Patch = std::array::from_fn(|row| sections[first + row].near_half());
            let far = near.map(|[a, b, c, d]| [d, c, b, a].map(|point| point.with_y(-point.y)));
            patches.extend([near, far]);
        }
    }
    patches
}

impl Section {
    fn near_half(&self) -> [Vec3; 4] {
        let &Self([x0, z0], [x1, z1], reach) = self;
        [vec3(x0, 0.0, z0), vec3(x0, -reach, z0), vec3(x1, -reach, z1), vec3(x1, 0.0, z1)]
    }
}

fn bezier([a, b, c, d]: [Vec3; 4], t: f32) -> Vec3 {
    let s = 1.0 - t;
    s * s * s * a + 3.0 * s * s * t * b + 3.0 * s * t * t * c + t * t * t * d
}
