//! Spheres, cylinders and disks.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::grid::{Axis, Grid, Point, around};
use crate::Context;

/// What a [`Quadric`] is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrawStyle {
    /// Polygons.
    #[default]
    Fill,
    /// The lines between its slices and its stacks.
    Line,
    /// Those lines, but for the ones between faces that lie in one plane.
    Silhouette,
    /// The points where those lines meet.
    Point,
}

/// The normals of a [`Quadric`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Normals {
    /// The current normal is left alone.
    None,
    /// One for each face.
    Flat,
    /// One for each vertex.
    #[default]
    Smooth,
}

/// The side of a [`Quadric`] that its normals point to, and that is its front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// Away from the z axis, or for a disk towards +z.
    #[default]
    Outside,
    /// The other side, as for a sky.
    Inside,
}

/// How spheres, cylinders and disks are drawn. Each lies around the z axis.
///
/// ```
/// # use afterglow::*;
/// # let gl = Context::offscreen([1, 1], Config::default())?;
/// let globe = glu::Quadric { textured: true, ..Default::default() };
/// globe.sphere(&gl, 1.0, 32, 16);
/// gl.get_error()?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "gluNewQuadric")]
pub struct Quadric {
    /// Polygons, lines or points.
    #[doc(alias = "gluQuadricDrawStyle")]
    pub style: DrawStyle,
    /// Which normals it has.
    #[doc(alias = "gluQuadricNormals")]
    pub normals: Normals,
    /// Which side is its front.
    #[doc(alias = "gluQuadricOrientation")]
    pub orientation: Orientation,
    /// Whether it has texture coordinates. Around a sphere or a cylinder, s runs anticlockwise from +y, and t rises with
    /// z. A disk has the picture laid flat on it.
    #[doc(alias = "gluQuadricTexture")]
    pub textured: bool,
}

impl Quadric {
    /// Draws a sphere about the origin, with `slices` around the z axis and `stacks` along it.
    #[doc(alias = "gluSphere")]
    pub fn sphere(&self, gl: &Context, radius: f32, slices: u32, stacks: u32) {
        let point = |at: Vec2| {
            // The sine of a float's π is not quite 0, and would leave a hole at the pole.
            let from_axis = (PI * at.y.min(1.0 - at.y)).sin();
            let normal = (from_axis * around(at.x).perp()).extend(-(PI * at.y).cos());
            Point { position: radius * normal, normal, tex_coord: at }
        };
        Grid { name: "gluSphere", columns: Axis::closed(slices), rows: Axis::open(stacks), point }.draw(gl, self);
    }

    /// Draws a tube with open ends, whose radius is `base` at z = 0 and `top` at z = `height`. A `top` of 0 is a cone.
    #[doc(alias = "gluCylinder")]
    pub fn cylinder(&self, gl: &Context, base: f32, top: f32, height: f32, slices: u32, stacks: u32) {
        let point = |at: Vec2| {
            let outwards = around(at.x).perp();
            let position = ((base + (top - base) * at.y) * outwards).extend(height * at.y);
            Point { position, normal: (height * outwards).extend(base - top).normalize_or_zero(), tex_coord: at }
        };
        Grid { name: "gluCylinder", columns: Axis::closed(slices), rows: Axis::open(stacks).flat(), point }
            .draw(gl, self);
    }

    /// Draws a disk at z = 0, in `slices` and in `loops` rings. It has a hole unless the `inner` radius is 0.
    #[doc(alias = "gluDisk")]
    pub fn disk(&self, gl: &Context, inner: f32, outer: f32, slices: u32, loops: u32) {
        self.partial_disk(gl, inner, outer, slices, loops, 0.0, 360.0);
    }

    /// Draws the part of a [`disk`](Self::disk) that goes on for `sweep` degrees from `start`. The angles are as on a
    /// compass: 0 is along +y, and 90 along +x.
    #[doc(alias = "gluPartialDisk")]
    #[allow(clippy::too_many_arguments, reason = "GLU chose the signature")]
    pub fn partial_disk(&self, gl: &Context, inner: f32, outer: f32, slices: u32, loops: u32, start: f32, sweep: f32) {
        // Going clockwise whatever the sign keeps the front towards +z.
        let first_turn = start.min(start + sweep) / 360.0;
        let turns = (sweep.abs() / 360.0).min(1.0);
        let point = |at: Vec2| {
            let direction = around(-first_turn - (turns * at.x).fract()).perp();
            let place = (inner + (outer - inner) * at.y) * direction;
            Point { position: place.extend(0.0), normal: Vec3::Z, tex_coord: 0.5 + place / (2.0 * outer) }
        };
        let columns = if turns == 1.0 { Axis::closed(slices) } else { Axis::open(slices) };
        Grid { name: "gluDisk", columns: columns.flat(), rows: Axis::open(loops).flat(), point }.draw(gl, self);
    }
}
