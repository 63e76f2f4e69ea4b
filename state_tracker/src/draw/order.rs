//! Keeps primitives in order where the renderer cannot (section 2.1).
//!
//! A shader that reads a copy of the target does not see the earlier primitives of its own GPU draw, and a draw whose
//! faces need different stencil state takes all its front faces first. Neither matters among primitives that do not
//! overlap. So the CPU works out where each lands, and cuts the draw before any that overlaps an earlier one. The GPU
//! still transforms the vertices, which keeps their depths the same as in any other draw.

use afterglow_renderer::{Rect, Topology};
use afterglow_shader::{Attribute, AttributeSet, MAX_POINT_SIZE, StateVar};
use arrayvec::ArrayVec;
use glam::{DVec2, IVec2, UVec2, Vec4, Vec4Swizzles, dvec2};

use super::Route;
use crate::vertex::{Elements, Primitive, VertexSource, Vertices};
use crate::{Context, Result, heap};

/// Each primitive is compared with all the others of its piece, so a piece has no more than this many.
const MAX_PIECE: usize = 256;

/// How far, in pixels, rounding can take a fragment beyond the outline that the CPU found.
const MARGIN: f64 = 1.0;

impl Context {
    /// Draws the program's own points or polygons, for which the renderer is prepared.
    #[cold]
    pub(super) fn draw_in_order(
        &mut self,
        primitive: Primitive,
        source: &impl VertexSource,
        elements: Elements,
    ) -> Result {
        let attributes = self.derived.attributes() | AttributeSet::of(Attribute::Position);
        let data = source.collect(attributes, &self.state.current)?;
        let mut indices = heap::zeroed(primitive.index_count(elements.len()))?;
        primitive.assemble(elements, self.state.lighting.provoking_vertex, 0, &mut indices);
        let vertices = Vertices { attributes, data: &data, edge_flags: &[] };
        let positions = self.clip_positions(source)?;
        self.draw_in_pieces(&vertices, &indices, primitive.topology(), &positions, self.state.viewport.rect)
    }

    /// The same for vertices whose positions are already in clip space.
    #[cold]
    pub(super) fn draw_expanded_in_order(&mut self, vertices: &Vertices, indices: &[u32]) -> Result {
        let positions = vertices.collect(AttributeSet::of(Attribute::Position), &self.state.current)?;
        let (topology, viewport) = match self.derived.shape.is_points() {
            true => (Topology::Points, self.state.viewport.rect),
            false => (Topology::Triangles, Rect::sized(self.framebuffers.target().size)),
        };
        self.draw_in_pieces(vertices, indices, topology, &positions, viewport)
    }

    fn draw_in_pieces(
        &mut self,
        vertices: &Vertices,
        indices: &[u32],
        topology: Topology,
        positions: &[Vec4],
        viewport: Rect,
    ) -> Result {
        let corners = if topology == Topology::Points { 1 } else { 3 };
        let radius = self.point_radius();
        let reads_target = self.derived.output.reads_target();
        let mut piece = Vec::<Outline>::new();
        let mut start = 0;
        for (at, primitive) in (0..).step_by(corners).zip(indices.chunks_exact(corners)) {
            let window = primitive.iter().map(|&index| project(*positions.get(index as usize)?, viewport));
            let outline = match window.collect::<Option<ArrayVec<_, 4>>>() {
                Some(centre) if corners == 1 => Outline::square(centre[0], radius),
                Some(triangle) => Outline::new(triangle),
                None => Outline::anywhere(),
            };
            let must_follow = |earlier: &Outline| {
                (reads_target || earlier.winding.is_none() || earlier.winding != outline.winding)
                    && earlier.overlaps(&outline)
            };
            if piece.len() == MAX_PIECE || piece.iter().any(must_follow) {
                self.draw_piece(vertices, &indices[start..at], &piece)?;
                piece.clear();
                start = at;
            }
            piece.push(outline);
        }
        self.draw_piece(vertices, &indices[start..], &piece)
    }

    /// How far from its centre a point can make fragments.
    fn point_radius(&mut self) -> f64 {
        let [size, least, _, threshold] = self.state_var(StateVar::PointSize).to_array();
        let varies = self.point_key().is_some_and(|key| key.program_size);
        f64::from(if varies { MAX_POINT_SIZE } else { size.max(least).max(threshold) }) / 2.0 + MARGIN
    }

    fn draw_piece(&mut self, vertices: &Vertices, indices: &[u32], outlines: &[Outline]) -> Result {
        let bounds = outlines.iter().map(|outline| outline.bounds);
        let Some([low, high]) = bounds.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]) else { return Ok(()) };
        let target = self.framebuffers.target();
        let [low, high] = [(low - MARGIN).floor(), (high + MARGIN).ceil()]
            .map(|corner| corner.clamp(DVec2::ZERO, UVec2::from(target.size).as_dvec2()).as_uvec2());
        let footprint = target.texel_rect(Rect::new(low.x as i32, low.y as i32, high.x - low.x, high.y - low.y));

        let width = vertices.attributes.len();
        let row = |&index: &u32| (0..width).map(move |column| vertices.data.get(index as usize * width + column));
        let data: Vec<Vec4> = indices.iter().flat_map(row).map(|value| value.copied().unwrap_or(Vec4::W)).collect();
        let vertices = Vertices { data: &data, ..*vertices };
        self.recorder.set_footprint(Some(footprint));
        let result = if self.derived.route == Route::Squares {
            self.stream_squares(&vertices, Elements::Sequence(indices.len()))
        } else {
            self.stream_indexed(&vertices, &(0..indices.len() as u32).collect::<Vec<_>>())
        };
        self.recorder.set_footprint(None);
        result
    }
}

/// The window coordinates of a position, unless it lies behind the eye.
fn project(position: Vec4, viewport: Rect) -> Option<DVec2> {
    let origin = IVec2::new(viewport.x, viewport.y).as_dvec2();
    let size = UVec2::from(viewport.size()).as_dvec2();
    let window = origin + (position.xy().as_dvec2() / f64::from(position.w) + 1.0) / 2.0 * size;
    (position.w > 0.0 && window.is_finite()).then_some(window)
}

/// A convex figure in the window that holds all of a primitive.
struct Outline {
    /// Counter-clockwise.
    corners: ArrayVec<DVec2, 4>,
    /// The least and the greatest of their coordinates.
    bounds: [DVec2; 2],
    /// Whether the primitive winds counter-clockwise, if that is known.
    winding: Option<bool>,
}

impl Outline {
    fn new(mut corners: ArrayVec<DVec2, 4>) -> Self {
        let counter_clockwise = (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]) > 0.0;
        if !counter_clockwise {
            corners.reverse();
        }
        let bounds = corners.iter().fold([corners[0]; 2], |[low, high], &corner| [low.min(corner), high.max(corner)]);
        Self { corners, bounds, winding: Some(counter_clockwise) }
    }

    fn square(centre: DVec2, radius: f64) -> Self {
        let corners = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
        Self::new(corners.map(|corner| centre + corner * radius).into())
    }

    fn anywhere() -> Self {
        Self { winding: None, ..Self::square(DVec2::ZERO, u32::MAX.into()) }
    }

    /// Figures that only share an edge do not overlap: rasterisation gives each fragment to one of them (section 3.5.1).
    fn overlaps(&self, other: &Self) -> bool {
        let [low, high] = self.bounds;
        let [other_low, other_high] = other.bounds;
        (low.cmplt(other_high) & other_low.cmplt(high)).all() && !self.shuts_out(other) && !other.shuts_out(self)
    }

    /// Whether all of `other` lies outside one of this figure's edges.
    fn shuts_out(&self, other: &Self) -> bool {
        let mut edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        edges.any(|(&from, &to)| other.corners.iter().all(|&corner| (to - from).perp_dot(corner - from) <= 0.0))
    }
}
