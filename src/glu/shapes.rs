//! The solid and wire shapes, and any surface that a function describes.

use glam::{DVec3, Vec2, Vec3, vec2};

use super::grid::{Axis, Grid, Point, around};
use super::polyhedra::Polyhedron;
use super::teapot::teapot;
use super::{DrawStyle, Orientation, Quadric};
use crate::{AnyVector, Context};

/// Declares a shape's two methods. `draw` gets the context, a quadric of the method's style, and the arguments.
macro_rules! shapes {
    ($(
        $(#[$doc:meta])+
        $solid_name:literal $solid:ident, $wire_name:literal $wire:ident($($argument:ident: $type:ty),*) = $draw:expr;
    )*) => {
        impl Context {$(
            $(#[$doc])+
            #[doc(alias = $solid_name)]
            pub fn $solid(&self, $($argument: $type),*) {
                $draw(self, &Quadric::default(), $($argument),*);
            }

            #[doc = concat!("Draws the edges of a [`", stringify!($solid), "`](Self::", stringify!($solid), ").")]
            #[doc(alias = $wire_name)]
            pub fn $wire(&self, $($argument: $type),*) {
                $draw(self, &Quadric { style: DrawStyle::Line, ..Quadric::default() }, $($argument),*);
            }
        )*}
    };
}

shapes! {
    /// Draws a sphere about the origin, with `slices` around the z axis and `stacks` along it. Like all the solids, it has
    /// normals, and its front faces are anticlockwise.
    "glutSolidSphere" solid_sphere, "glutWireSphere" wire_sphere(radius: f32, slices: u32, stacks: u32) = sphere;
    /// Draws a cone that stands on a base of `radius` at z = 0, with its tip at z = `height`.
    "glutSolidCone" solid_cone, "glutWireCone" wire_cone(radius: f32, height: f32, slices: u32, stacks: u32) = cone;
    /// Draws a cylinder with closed ends, from z = 0 to z = `height`.
    "glutSolidCylinder" solid_cylinder,
    "glutWireCylinder" wire_cylinder(radius: f32, height: f32, slices: u32, stacks: u32) = cylinder;
    /// Draws a doughnut around the z axis. Its tube has the radius `inner` and so many `sides`, and runs along a circle of
    /// the radius `outer` in so many `rings`.
    "glutSolidTorus" solid_torus, "glutWireTorus" wire_torus(inner: f32, outer: f32, sides: u32, rings: u32) = torus;
    /// Draws a cube about the origin, whose edges are `size` long.
    "glutSolidCube" solid_cube, "glutWireCube" wire_cube(size: f32)
        = |gl, quadric, size: f32| Polyhedron::Cube.draw(gl, quadric, size * 3f32.sqrt() / 2.0);
    /// Draws a regular tetrahedron whose corners are √3 from the origin.
    "glutSolidTetrahedron" solid_tetrahedron, "glutWireTetrahedron" wire_tetrahedron()
        = |gl, quadric| Polyhedron::Tetrahedron.draw(gl, quadric, 3f32.sqrt());
    /// Draws a regular octahedron whose corners are 1 from the origin.
    "glutSolidOctahedron" solid_octahedron, "glutWireOctahedron" wire_octahedron()
        = |gl, quadric| Polyhedron::Octahedron.draw(gl, quadric, 1.0);
    /// Draws a regular dodecahedron whose corners are √3 from the origin.
    "glutSolidDodecahedron" solid_dodecahedron, "glutWireDodecahedron" wire_dodecahedron()
        = |gl, quadric| Polyhedron::Dodecahedron.draw(gl, quadric, 3f32.sqrt());
    /// Draws a regular icosahedron whose corners are 1 from the origin.
    "glutSolidIcosahedron" solid_icosahedron, "glutWireIcosahedron" wire_icosahedron()
        = |gl, quadric| Polyhedron::Icosahedron.draw(gl, quadric, 1.0);
    /// Draws Martin Newell's teapot, upright along y with its spout towards +x. `size` is the radius of its body. It has
    /// texture coordinates too.
    "glutSolidTeapot" solid_teapot, "glutWireTeapot" wire_teapot(size: f32) = teapot;
}

fn sphere(gl: &Context, quadric: &Quadric, radius: f32, slices: u32, stacks: u32) {
    quadric.sphere(gl, radius, slices, stacks);
}

fn cone(gl: &Context, quadric: &Quadric, radius: f32, height: f32, slices: u32, stacks: u32) {
    quadric.cylinder(gl, radius, 0.0, height, slices, stacks);
    cap(gl, &Quadric { orientation: Orientation::Inside, ..*quadric }, radius, 0.0, slices);
}

fn cylinder(gl: &Context, quadric: &Quadric, radius: f32, height: f32, slices: u32, stacks: u32) {
    quadric.cylinder(gl, radius, radius, height, slices, stacks);
    cap(gl, &Quadric { orientation: Orientation::Inside, ..*quadric }, radius, 0.0, slices);
    cap(gl, quadric, radius, height, slices);
}

/// Closes a solid cylinder's end at `z`. Its rim has the very vertices of the side, so no crack opens between them.
fn cap(gl: &Context, quadric: &Quadric, radius: f32, z: f32, slices: u32) {
    let point = |at: Vec2| {
        let position = (radius * (1.0 - at.y) * around(at.x).perp()).extend(z);
        Point { position, normal: Vec3::Z, tex_coord: at }
    };
    if quadric.style == DrawStyle::Fill {
        Grid { name: "glutSolidCylinder", columns: Axis::closed(slices), rows: Axis::open(1), point }.draw(gl, quadric);
    }
}

fn torus(gl: &Context, quadric: &Quadric, inner: f32, outer: f32, sides: u32, rings: u32) {
    let point = |at: Vec2| {
        let outwards = around(at.x);
        let in_tube = around(at.y);
        let normal = (in_tube.x * outwards).extend(in_tube.y);
        Point { position: (outer * outwards).extend(0.0) + inner * normal, normal, tex_coord: at }
    };
    Grid { name: "glutSolidTorus", columns: Axis::closed(rings), rows: Axis::closed(sides), point }.draw(gl, quadric);
}

impl Context {
    /// Draws the surface that `position` makes of the unit square, in so many columns and rows.
    ///
    /// The two arguments of `position` are also the texture coordinates. The normals are worked out, and point to the
    /// side from which the first runs to the right and the second up, which is the front.
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([1, 1], Config::default())?;
    /// // A flag in the wind.
    /// gl.surface([32, 8], |s, t| [s, 0.6 * t, 0.1 * s * (12.0 * s).sin()]);
    /// gl.get_error()?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn surface<V: AnyVector<3>>(&self, [columns, rows]: [u32; 2], position: impl Fn(f32, f32) -> V) {
        let position = |at: Vec2| DVec3::from(position(at.x, at.y).doubles()).as_vec3();
        let point = |at: Vec2| Point { position: position(at), normal: normal_of(position, at), tex_coord: at };
        let grid = Grid { name: "surface", columns: Axis::open(columns), rows: Axis::open(rows), point };
        grid.draw(self, &Quadric { textured: true, ..Quadric::default() });
    }
}

/// The normal of a surface, from the differences between points near `at`.
pub(super) fn normal_of(position: impl Fn(Vec2) -> Vec3, at: Vec2) -> Vec3 {
    const STEP: f32 = 1.0 / 1024.0;
    // It is taken just inside the square, since an edge that shrinks to a point, such as a pole, has no tangent.
    let inside = at.clamp(Vec2::splat(2.0 * STEP), Vec2::splat(1.0 - 2.0 * STEP));
    let tangent = |step: Vec2| (position(inside + step) - position(inside - step)).normalize_or_zero();
    tangent(vec2(STEP, 0.0)).cross(tangent(vec2(0.0, STEP))).normalize_or_zero()
}
