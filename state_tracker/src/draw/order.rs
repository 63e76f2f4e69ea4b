//! Keeps primitives in order where the renderer cannot (section 2.1).
//!
//! A shader that reads a copy of the target does not see the earlier primitives of its own GPU draw, and a draw whose
//! faces need different stencil state takes all its front faces first. Neither matters among primitives that do not
//! overlap. So the CPU works out where each lands, and cuts the draw before any that overlaps an earlier one. The GPU
//! still transforms the vertices, which keeps their depths the same as in any other draw.

use afterglow_renderer::{Rect, Topology, Winding};
use afterglow_shader::{Attribute, AttributeSet};
use arrayvec::ArrayVec;
use glam::{DVec2, Vec4, dvec2};

use super::GpuPath;
use super::footprint::{MARGIN, point_radius, project, texels_around};
use crate::base::{Result, heap};
use crate::derive::Snapshot;
use crate::vertices::{Draw, VertexSource, Vertices};

/// Each primitive is compared with all the others of its piece, so a piece has no more than this many.
const MAX_PIECE: usize = 256;

/// Where the boxes around two figures have more pixels than this in common along a side, they are taken to share one.
const MOST_CENTRES_ALONG_A_SIDE: f64 = 8.0;

/// How far a GPU can move a corner, in pixels. The coarsest round each coordinate to a sixteenth.
const SNAPPING: f64 = 1.5 / 32.0;

impl GpuPath {
    /// Draws the program's own points or polygons, whose vertices the GPU will take to these clip `positions`.
    pub fn draw_in_order(&mut self, gl: &Snapshot, draw: Draw<impl VertexSource>, positions: &[Vec4]) -> Result {
        let Draw { primitive, source, elements } = draw;
        let attributes = self.attributes() | AttributeSet::of(Attribute::Position);
        let data = source.collect(attributes, gl.current)?;
        let mut indices = heap::zeroed(primitive.index_count(elements.len()))?;
        primitive.assemble(elements, gl.state.lighting.provoking_vertex, 0, &mut indices);
        let vertices = Vertices { attributes, data: &data, edge_flags: &[] };
        self.draw_in_pieces(gl, &vertices, &indices, primitive.topology(), positions, gl.state.viewport.rect)
    }

    /// [`Self::draw_in_order`], for vertices whose positions are already in clip space.
    #[cold]
    pub fn draw_expanded_in_order(&mut self, gl: &Snapshot, vertices: &Vertices, indices: &[u32]) -> Result {
        let positions = vertices.collect(AttributeSet::of(Attribute::Position), gl.current)?;
        let (topology, viewport) = match self.kind.is_points() {
            true => (Topology::Points, gl.state.viewport.rect),
            false => (Topology::Triangles, Rect::sized(gl.target().size)),
        };
        self.draw_in_pieces(gl, vertices, indices, topology, &positions, viewport)
    }

    fn draw_in_pieces(
        &mut self,
        gl: &Snapshot,
        vertices: &Vertices,
        indices: &[u32],
        topology: Topology,
        positions: &[Vec4],
        viewport: Rect,
    ) -> Result {
        let corners = if topology == Topology::Points { 1 } else { 3 };
        let radius = point_radius(gl);
        let reads_target = self.output.reads_target();
        let is_sampled_finely = gl.target().scale > 1 || gl.target().target.samples() > 1;
        let mut piece = Vec::<ConvexFigure>::new();
        let mut start = 0;
        for (at, primitive) in (0..).step_by(corners).zip(indices.chunks_exact(corners)) {
            let window = primitive.iter().map(|&index| project(*positions.get(index as usize)?, viewport));
            let figure = match window.collect::<Option<ArrayVec<_, 4>>>() {
                Some(centre) if corners == 1 => ConvexFigure::square(centre[0], radius),
                Some(triangle) => ConvexFigure::new(triangle),
                None => ConvexFigure::anywhere(),
            };
            let must_follow = |earlier: &ConvexFigure| {
                // Drawing a face at a time keeps the order among the primitives that face the same way.
                let faces_same_way = earlier.winding.is_some() && earlier.winding == figure.winding;
                let stays_in_order = faces_same_way && !reads_target;
                !stays_in_order && earlier.overlaps(&figure) && (is_sampled_finely || earlier.may_share_centre(&figure))
            };
            if piece.len() == MAX_PIECE || piece.iter().any(must_follow) {
                self.draw_piece(gl, vertices, &indices[start..at], &piece)?;
                piece.clear();
                start = at;
            }
            piece.push(figure);
        }
        self.draw_piece(gl, vertices, &indices[start..], &piece)
    }

    /// Draws the primitives that `indices` make, which lie within `figures`. If the renderer has to copy the target for
    /// them, it copies only the rectangle around those.
    fn draw_piece(&mut self, gl: &Snapshot, vertices: &Vertices, indices: &[u32], figures: &[ConvexFigure]) -> Result {
        let bounds = figures.iter().map(|figure| figure.bounds);
        let Some([low, high]) = bounds.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]) else { return Ok(()) };
        self.recorder.set_footprint(Some(texels_around(gl, low - MARGIN, high + MARGIN)));
        let result = self.stream_gathered(gl, vertices, indices);
        self.recorder.set_footprint(None);
        result
    }
}

/// A convex figure in the window that holds all of a primitive.
struct ConvexFigure {
    /// Counter-clockwise.
    corners: ArrayVec<DVec2, 4>,
    /// The least and the greatest of their coordinates.
    bounds: [DVec2; 2],
    /// How the primitive itself is wound, if that is known.
    winding: Option<Winding>,
}

impl ConvexFigure {
    fn new(mut corners: ArrayVec<DVec2, 4>) -> Self {
        let area = (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]);
        let winding = if area > 0.0 { Winding::CounterClockwise } else { Winding::Clockwise };
        if winding == Winding::Clockwise {
            corners.reverse();
        }
        let bounds = corners.iter().fold([corners[0]; 2], |[low, high], &corner| [low.min(corner), high.max(corner)]);
        Self { corners, bounds, winding: Some(winding) }
    }

    fn square(centre: DVec2, radius: f64) -> Self {
        let corners = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
        Self::new(corners.map(|corner| centre + corner * radius).into())
    }

    /// For a primitive with a vertex behind the eye, which may cover any pixel and show either face.
    fn anywhere() -> Self {
        Self { winding: None, ..Self::square(DVec2::ZERO, u32::MAX.into()) }
    }

    /// Figures that only share an edge do not overlap: rasterisation gives each fragment to one of them (section 3.5.1).
    fn overlaps(&self, other: &Self) -> bool {
        let [low, high] = self.bounds;
        let [other_low, other_high] = other.bounds;
        let bounds_overlap = (low.cmplt(other_high) & other_low.cmplt(high)).all();
        bounds_overlap && !self.has_separating_edge(other) && !other.has_separating_edge(self)
    }

    /// Whether the centre of some pixel may lie in both. Segments that meet overlap a little, but seldom around a centre.
    fn may_share_centre(&self, other: &Self) -> bool {
        let first = (self.bounds[0].max(other.bounds[0]) - 0.5 - SNAPPING).ceil();
        let last = (self.bounds[1].min(other.bounds[1]) - 0.5 + SNAPPING).floor();
        let counts = (last - first + 1.0).max(DVec2::ZERO);
        if counts.max_element() > MOST_CENTRES_ALONG_A_SIDE {
            return true;
        }
        let [columns, rows] = counts.as_uvec2().to_array();
        let mut centres = (0..columns * rows).map(|n| first + dvec2((n % columns).into(), (n / columns).into()) + 0.5);
        centres.any(|centre| self.may_hold(centre) && other.may_hold(centre))
    }

    /// Whether `point` is inside, or so close that the GPU's rounding of the corners could bring it inside.
    fn may_hold(&self, point: DVec2) -> bool {
        let mut edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        edges.all(|(&from, &to)| (to - from).perp_dot(point - from) >= -SNAPPING * (to - from).length())
    }

    /// Whether all of `other` lies outside one of this figure's edges.
    fn has_separating_edge(&self, other: &Self) -> bool {
        let mut edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        edges.any(|(&from, &to)| other.corners.iter().all(|&corner| (to - from).perp_dot(corner - from) <= 0.0))
    }
}
