//! Collects the triangles and points that pieces become, as vertices in clip space for the pass-through program.

use afterglow_shader::{Attribute, AttributeSet, Varying};
use glam::{Vec2, Vec3Swizzles, Vec4};

use super::{
    ClippedPolygon, Facet, LineExpander, Piece, PieceShape, QuadEnd, ShadedVertices, SmoothPolygon, VertexId,
    ViewportTransform, to_clip,
};
use crate::vertices::Vertices;

/// A batch with more vectors than this is drawn before the next piece is added.
pub(super) const CAPACITY: usize = 1 << 16;

/// The attribute that holds a smooth line's or polygon's coverage. No vertex program computes it: it is added here,
/// after all the others.
pub(crate) const COVERAGE: AttributeSet = AttributeSet::of(Varying::Coverage.attribute().unwrap());

/// The attribute that feeds `gl_PrimitiveID`. The vertex stage leaves a column for it, which is filled here.
const PRIMITIVE_ID: Attribute = Varying::PRIMITIVE_ID.attribute().unwrap();

/// Where a vertex of a line's quadrilateral or of a smooth polygon lies, in place of its own position.
#[derive(Clone, Copy)]
struct Placement {
    /// In window coordinates.
    at: Vec2,
    coverage: Vec4,
}

/// Vertices and indices that have yet to be drawn.
#[derive(Debug, Default)]
pub(super) struct ExpandedBatch {
    attributes: AttributeSet,
    viewport: ViewportTransform,
    /// The size of the target, which the clip space of triangles spans.
    target: Vec2,
    clips_depth: bool,
    data: Vec<Vec4>,
    indices: Vec<u32>,
    /// The vertices in `data`.
    count: u32,
    /// The values at the corners of the piece that is being added, from which its vertices are interpolated.
    sources: Vec<Vec4>,
}

impl ExpandedBatch {
    /// Starts a draw whose vertices have `attributes`: those of the vertex stage's layout, and perhaps [`COVERAGE`].
    pub fn start(&mut self, attributes: AttributeSet, viewport: ViewportTransform, target: Vec2, clips_depth: bool) {
        self.attributes = attributes;
        self.viewport = viewport;
        self.target = target;
        self.clips_depth = clips_depth;
        self.clear();
    }

    pub fn clear(&mut self) {
        self.data.clear();
        self.indices.clear();
        self.count = 0;
    }

    pub fn is_full(&self) -> bool {
        self.data.len() > CAPACITY
    }

    /// The vertices and their indices, if there are any.
    pub fn contents(&self) -> Option<(Vertices<'_>, &[u32])> {
        let vertices = Vertices { attributes: self.attributes, data: &self.data, edge_flags: &[] };
        (self.count > 0).then_some((vertices, &self.indices))
    }

    pub fn add_point(&mut self, vertices: &ShadedVertices, piece: Piece, point: VertexId) {
        let index = self.copy(vertices, piece, point, None);
        self.indices.push(index);
    }

    pub fn add_segment(
        &mut self,
        vertices: &ShadedVertices,
        piece: Piece,
        ends: [VertexId; 2],
        lines: &mut LineExpander,
    ) {
        let [from, to] = ends.map(|end| vertices.position(end));
        self.sources.clear();
        for end in ends {
            vertices.append_values(end, piece.colors, &mut self.sources);
        }
        lines.expand(self.viewport.project_inside(from), self.viewport.project_inside(to), |ends| {
            let first = self.count;
            for QuadEnd { t, corners } in ends {
                let weight = perspective_weight(t, from.w, to.w);
                for corner in corners {
                    let start = self.data.len();
                    let (a, b) = self.sources.split_at(self.sources.len() / 2);
                    self.data.extend(a.iter().zip(b).map(|(&a, &b)| a + (b - a) * weight));
                    for column in vertices.layout().no_perspective.iter() {
                        self.data[start + column] = a[column] + (b[column] - a[column]) * t;
                    }
                    self.finish_vertex(start, piece, Some(Placement { at: corner.at, coverage: corner.coverage }));
                }
            }
            self.indices.extend([0, 2, 3, 0, 3, 1].map(|corner| first + corner));
        });
    }

    pub fn add_polygon(&mut self, vertices: &ShadedVertices, piece: Piece, polygon: &ClippedPolygon) {
        let first = self.count;
        for edge in &polygon.edges {
            self.copy(vertices, piece, edge.start, None);
        }
        self.indices.extend((first + 2..self.count).flat_map(|last| [first, last - 1, last]));
    }

    /// Adds a wedge from the polygon's middle to each edge. Wedges share no vertices, since their coverages differ.
    pub fn add_smooth_polygon(&mut self, vertices: &ShadedVertices, piece: Piece, polygon: &ClippedPolygon) {
        let smooth = SmoothPolygon::new(&polygon.window, Facet::new(&polygon.window));
        let corners = polygon.edges.len();
        let width = vertices.layout().attributes.len();
        self.sources.clear();
        for edge in &polygon.edges {
            vertices.append_values(edge.start, piece.colors, &mut self.sources);
        }
        let mean = |column| self.sources[column..].iter().step_by(width).sum::<Vec4>() / corners as f32;
        let middle: Vec<Vec4> = (0..width).map(mean).collect();

        for edge in 0..corners {
            let place = |at| Some(Placement { at, coverage: smooth.coverage(edge, at) });
            let apex_start = self.data.len();
            self.data.extend(&middle);
            let apex = self.finish_vertex(apex_start, piece, place(self.viewport.project(middle[0]).xy()));
            let [start, end] = [edge, (edge + 1) % corners]
                .map(|corner| self.copy(vertices, piece, polygon.edges[corner].start, place(smooth.grown(corner))));
            self.indices.extend([apex, start, end]);
        }
    }

    /// Adds a copy of a shaded vertex, and returns its index.
    fn copy(&mut self, vertices: &ShadedVertices, piece: Piece, vertex: VertexId, place: Option<Placement>) -> u32 {
        let start = self.data.len();
        vertices.append_values(vertex, piece.colors, &mut self.data);
        self.finish_vertex(start, piece, place)
    }

    /// Completes the vertex whose values begin at `start`, and returns its index.
    #[inline]
    fn finish_vertex(&mut self, start: usize, piece: Piece, place: Option<Placement>) -> u32 {
        let [x, y, z, w] = self.data[start].to_array();
        let moved = match (piece.shape, place) {
            // The vertex shader goes on from GL's clip coordinates, as for any other point.
            (PieceShape::Point(_), _) => Vec2::new(x, y),
            (_, Some(place)) => to_clip(place.at, self.target) * w,
            (_, None) => to_clip(self.viewport.project(self.data[start]).xy(), self.target) * w,
        };
        let z = z + self.viewport.unproject_depth(piece.depth_offset) * w;
        // It is clipped already. Offset and extrapolation must not let the GPU clip it again.
        let z = if self.clips_depth { z.max(-w).min(w) } else { z };
        self.data[start] = moved.extend(z).extend(w);
        if let Some(column) = self.attributes.position(PRIMITIVE_ID) {
            self.data[start + column] = Varying::primitive_id_value(piece.primitive_id).into();
        }
        if !(self.attributes & COVERAGE).is_empty() {
            self.data.push(place.map_or(Vec4::ONE, |place| place.coverage));
        }
        self.count += 1;
        self.count - 1
    }
}

/// The weight of a segment's far end at `t` in the window (equation 3.6). The last fragment's centre may lie a little
/// beyond an end, and the data is extrapolated to it unless that would come near the vanishing point.
fn perspective_weight(t: f32, from_w: f32, to_w: f32) -> f32 {
    let weight = t * from_w / (to_w + t * (from_w - to_w));
    let w = from_w + (to_w - from_w) * weight;
    if (-0.5..=1.5).contains(&weight) && w > 0.0 { weight } else { t.clamp(0.0, 1.0) }
}
