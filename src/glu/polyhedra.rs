//! The five regular solids. Each has a face towards every corner of its dual, which spares tables of faces.

use glam::{Vec3, Vec3Swizzles, vec3};

use super::{DrawStyle, Quadric};
use crate::{Context, Primitive};

const GOLDEN_RATIO: f32 = 1.618_034;
/// Less than any real difference between two corners' heights above a face, or between their coordinates.
const ROUNDING: f32 = 1e-4;

#[derive(Clone, Copy)]
pub enum Polyhedron {
    Tetrahedron,
    Cube,
    Octahedron,
    Dodecahedron,
    Icosahedron,
}

impl Polyhedron {
    /// Draws it with its corners at `radius` from the origin.
    pub fn draw(self, gl: &Context, quadric: &Quadric, radius: f32) {
        let corners = self.corners();
        for normal in self.normals() {
            gl.begin(if quadric.style == DrawStyle::Fill { Primitive::Polygon } else { Primitive::LineLoop });
            gl.normal_v(normal);
            face(&corners, normal).into_iter().for_each(|corner| gl.vertex_v(radius * corner));
            gl.end();
        }
    }

    /// The directions of its corners.
    fn corners(self) -> Vec<Vec3> {
        match self {
            Self::Tetrahedron => Self::Cube.corners().into_iter().filter(|at| at.element_product() > 0.0).collect(),
            Self::Cube => symmetries(Vec3::ONE),
            Self::Octahedron => symmetries(Vec3::X),
            Self::Dodecahedron => {
                [Self::Cube.corners(), symmetries(vec3(0.0, GOLDEN_RATIO, 1.0 / GOLDEN_RATIO))].concat()
            }
            Self::Icosahedron => symmetries(vec3(0.0, 1.0, GOLDEN_RATIO)),
        }
    }

    /// The directions of its faces.
    fn normals(self) -> Vec<Vec3> {
        match self {
            Self::Tetrahedron => self.corners().into_iter().map(|corner| -corner).collect(),
            Self::Cube => Self::Octahedron.corners(),
            Self::Octahedron => Self::Cube.corners(),
            Self::Dodecahedron => Self::Icosahedron.corners(),
            Self::Icosahedron => Self::Dodecahedron.corners(),
        }
    }
}

/// Every direction that comes of turning the coordinates of `point` round, and of changing their signs.
fn symmetries(point: Vec3) -> Vec<Vec3> {
    let point = point.normalize();
    let mut directions: Vec<Vec3> = Vec::new();
    for turned in [point, point.yzx(), point.zxy()] {
        for signs in 0..8 {
            let direction = turned * Vec3::from([1, 2, 4].map(|bit| if signs & bit == 0 { 1.0 } else { -1.0 }));
            if !directions.iter().any(|known| known.abs_diff_eq(direction, ROUNDING)) {
                directions.push(direction);
            }
        }
    }
    directions
}

/// The corners that reach farthest along `normal`, anticlockwise.
fn face(corners: &[Vec3], normal: Vec3) -> Vec<Vec3> {
    let height = corners.iter().map(|corner| corner.dot(normal)).fold(0.0, f32::max);
    let mut face = Vec::from_iter(corners.iter().copied().filter(|corner| corner.dot(normal) > height - ROUNDING));
    let right = normal.any_orthonormal_vector();
    let up = normal.cross(right);
    let angle = |corner: &Vec3| corner.dot(up).atan2(corner.dot(right));
    face.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    face
}
