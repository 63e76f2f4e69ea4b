//! Clipping to the view volume and the client's planes (section 2.12).

use arrayvec::ArrayVec;
use glam::{Vec4, vec4};

use super::{ShadedVertices, VertexId};

/// The sides of the view volume, then its near and far planes.
const VIEW_VOLUME: [Vec4; 6] = [
    vec4(1.0, 0.0, 0.0, 1.0),
    vec4(-1.0, 0.0, 0.0, 1.0),
    vec4(0.0, 1.0, 0.0, 1.0),
    vec4(0.0, -1.0, 0.0, 1.0),
    vec4(0.0, 0.0, 1.0, 1.0),
    vec4(0.0, 0.0, -1.0, 1.0),
];
const SIDES: usize = 4;
const MAX_PLANES: usize = VIEW_VOLUME.len() + crate::limits::CLIP_PLANES;

/// A polygon's vertex, and the edge that starts there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub start: VertexId,
    /// The edge flag.
    pub boundary: bool,
}

/// A half-space.
#[derive(Clone, Copy, Debug)]
struct Plane {
    equation: Vec4,
    /// Which of a vertex's vectors the equation applies to.
    column: usize,
    /// Whether the edges that this plane cuts into a polygon are boundary edges, which line mode draws. Those of the
    /// view volume's sides are not: GPUs never clip there, so programs expect no lines along the viewport's edges.
    outlined: bool,
}

impl Plane {
    fn contains(&self, vertices: &ShadedVertices, vertex: VertexId) -> bool {
        self.equation.dot(vertices.row(vertex)[self.column]) >= 0.0
    }

    /// Adds the vertex at which an edge crosses the plane. It always interpolates from the inside out, so that polygons
    /// that share the edge cut it at exactly the same point.
    fn cut(&self, vertices: &mut ShadedVertices, inside: VertexId, outside: VertexId) -> VertexId {
        // Programs draw endless lines with a huge x or y, beside which a float would lose w. So this uses doubles.
        let distance = |vertex| self.equation.as_dvec4().dot(vertices.row(vertex)[self.column].as_dvec4());
        let from = distance(inside);
        let to = distance(outside);
        vertices.interpolate(inside, outside, (from / (from - to)).clamp(0.0, 1.0))
    }
}

/// The intersection of the view volume and the enabled planes.
#[derive(Debug)]
pub(super) struct ClipVolume {
    planes: ArrayVec<Plane, MAX_PLANES>,
}

impl ClipVolume {
    /// The view volume, which depth clamping leaves open at both ends.
    pub fn new(depth_clamp: bool) -> Self {
        let equations = if depth_clamp { &VIEW_VOLUME[..SIDES] } else { &VIEW_VOLUME };
        let plane = |(nth, &equation)| Plane { equation, column: 0, outlined: nth >= SIDES };
        Self { planes: equations.iter().enumerate().map(plane).collect() }
    }

    /// Adds a client's plane, in the space of the vector at `column` of each vertex.
    pub fn add_plane(&mut self, equation: Vec4, column: usize) {
        self.planes.push(Plane { equation, column, outlined: true });
    }

    pub fn contains(&self, vertices: &ShadedVertices, vertex: VertexId) -> bool {
        self.planes.iter().all(|plane| plane.contains(vertices, vertex)) && has_projection(vertices, vertex)
    }

    /// The part of a segment that is inside.
    pub fn clip_segment(&self, vertices: &mut ShadedVertices, [mut a, mut b]: [VertexId; 2]) -> Option<[VertexId; 2]> {
        for plane in &self.planes {
            match (plane.contains(vertices, a), plane.contains(vertices, b)) {
                (true, true) => {}
                (true, false) => b = plane.cut(vertices, a, b),
                (false, true) => a = plane.cut(vertices, b, a),
                (false, false) => return None,
            }
        }
        (has_projection(vertices, a) && has_projection(vertices, b)).then_some([a, b])
    }

    /// Replaces `polygon` by the part of it that is inside, and says whether there is any.
    pub fn clip_polygon(&self, vertices: &mut ShadedVertices, polygon: &mut Vec<Edge>) -> bool {
        for plane in &self.planes {
            if polygon.iter().all(|edge| plane.contains(vertices, edge.start)) {
                continue;
            }
            // The clipped polygon is built after the old one, which is then removed.
            let count = polygon.len();
            for i in 0..count {
                let edge = polygon[i];
                let end = polygon[(i + 1) % count].start;
                match (plane.contains(vertices, edge.start), plane.contains(vertices, end)) {
                    (true, true) => polygon.push(edge),
                    (true, false) => {
                        let start = plane.cut(vertices, edge.start, end);
                        polygon.extend([edge, Edge { start, boundary: plane.outlined }]);
                    }
                    (false, true) => polygon.push(Edge { start: plane.cut(vertices, end, edge.start), ..edge }),
                    (false, false) => {}
                }
            }
            polygon.drain(..count);
        }
        polygon.len() >= 3 && polygon.iter().all(|edge| has_projection(vertices, edge.start))
    }
}

/// Whether a vertex has window coordinates. One at the view volume's apex, or at infinity, can be inside every plane
/// and still have none.
fn has_projection(vertices: &ShadedVertices, vertex: VertexId) -> bool {
    let position = vertices.position(vertex);
    position.is_finite() && position.w >= f32::MIN_POSITIVE
}
