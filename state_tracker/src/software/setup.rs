//! From shaded vertices to what is rasterised: clipping, culling, colour selection, polygon modes and depth offset.

use afterglow_renderer::{Topology, Winding};
use afterglow_shader::{Face, StateVar};
use glam::{Vec3, Vec4};

use super::{ClipVolume, ColorSource, Edge, Facet, ShadedVertices, VertexId, ViewportTransform};
use crate::base::Result;
use crate::base::limits::CLIP_PLANES;
use crate::derive::Snapshot;
use crate::state::{Capability, PolygonMode, ProvokingVertex, ShadeModel};
use crate::vertices::{Draw, Primitive, VertexSource, figures};

/// A polygon after clipping. One value is reused for all the polygons of a draw.
#[derive(Debug, Default)]
pub(super) struct ClippedPolygon {
    pub edges: Vec<Edge>,
    /// The window coordinates of each edge's start.
    pub window: Vec<Vec3>,
}

/// Something inside the clip volume that is to be rasterised.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'a> {
    pub shape: PieceShape<'a>,
    pub colors: ColorSource,
    /// What is added to its window z.
    pub depth_offset: f32,
    /// The number of the point, segment or polygon that it comes from, within the draw.
    pub primitive_id: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum PieceShape<'a> {
    Point(VertexId),
    Segment { ends: [VertexId; 2], resets_stipple: bool },
    Polygon(&'a ClippedPolygon),
}

/// The state that setup reads.
pub(super) struct Setup {
    volume: ClipVolume,
    pub viewport: ViewportTransform,
    front_face: Winding,
    /// What is drawn of the front and of the back: nothing, if it is culled.
    modes: [Option<PolygonMode>; 2],
    /// The depth offset of the front and of the back.
    offsets: [Option<DepthOffset>; 2],
    provoking: ProvokingVertex,
    flat: bool,
    /// The current edge flag, for vertices that have none of their own.
    edge_flag: bool,
    /// Whether a filled polygon that is clipped is first cut into the triangles that the GPU would draw of it.
    keeps_diagonals: bool,
    /// Whether a polygon's outline has the polygon's own edges, and not only those that clipping adds.
    has_own_edges: bool,
}

/// The terms of equation 3.11.
#[derive(Clone, Copy)]
struct DepthOffset {
    /// What multiplies the polygon's depth slope.
    factor: f32,
    /// What is added to that, in window z.
    units: f32,
}

impl DepthOffset {
    /// The offset of polygons that are drawn in `mode`, if they have one.
    fn new(gl: &Snapshot, mode: PolygonMode) -> Option<Self> {
        let switch = match mode {
            PolygonMode::Point => Capability::PolygonOffsetPoint,
            PolygonMode::Line => Capability::PolygonOffsetLine,
            PolygonMode::Fill => Capability::PolygonOffsetFill,
        };
        gl.is_on(switch).then(|| {
            let units = gl.state.polygon.offset_units * gl.target().offset_unit();
            Self { factor: gl.state.polygon.offset_factor, units }
        })
    }
}

impl Setup {
    pub fn new(gl: &Snapshot, vertices: &ShadedVertices) -> Self {
        let mut volume = ClipVolume::new(gl.clamps_depth());
        let enabled = gl.clip_planes_in_force();
        for plane in (0..CLIP_PLANES as u8).filter(|plane| enabled >> plane & 1 == 1) {
            let layout = vertices.layout();
            match (layout.plane_distances[usize::from(plane / 4)], layout.clip_vertex) {
                (Some(column), _) => volume.add_plane(Vec4::AXES[usize::from(plane % 4)], column),
                (None, Some(column)) => volume.add_plane(gl.state_var(StateVar::ClipPlane(plane)), column),
                (None, None) => volume.add_plane(gl.state_var(StateVar::ProjectedClipPlane(plane)), 0),
            }
        }
        let state = gl.state;
        let modes = gl.visible_modes();
        Self {
            volume,
            viewport: ViewportTransform::new(&state.viewport),
            front_face: state.polygon.front_face,
            modes,
            offsets: modes.map(|mode| DepthOffset::new(gl, mode?)),
            provoking: state.lighting.provoking_vertex,
            flat: state.lighting.shade_model == ShadeModel::Flat,
            edge_flag: state.current.edge_flag,
            keeps_diagonals: false,
            has_own_edges: true,
        }
    }

    /// The same, but a filled polygon is cut into triangles before it is clipped. If it were cut afterwards, its
    /// diagonals would move as it left the view, and its colours and texture would slide.
    pub fn keeping_diagonals(self) -> Self {
        Self { keeps_diagonals: true, ..self }
    }

    /// The same, but an outline has only the edges that clipping adds.
    pub fn without_own_edges(self) -> Self {
        Self { has_own_edges: false, ..self }
    }

    /// The same, but every polygon that is not culled counts as filled.
    pub fn ignoring_polygon_modes(self) -> Self {
        Self { modes: self.modes.map(|mode| mode.and(Some(PolygonMode::Fill))), ..self }
    }

    /// Gives `emit` each piece of a draw, in order.
    pub fn run(
        &self,
        draw: Draw<impl VertexSource>,
        vertices: &mut ShadedVertices,
        polygon: &mut ClippedPolygon,
        mut emit: impl FnMut(&ShadedVertices, Piece) -> Result,
    ) -> Result {
        let Draw { primitive, source, elements } = draw;
        // Edge flags are read only where they matter, since programs leave the array enabled after freeing it.
        let is_outlined = self.modes.into_iter().flatten().any(|mode| mode != PolygonMode::Fill);
        let flags = if primitive.has_edge_flags() && is_outlined { Some(source.edge_flags()?) } else { None };
        let is_boundary = |vertex: VertexId| match &flags {
            _ if !self.has_own_edges => false,
            Some(flags) => flags.get(vertex.0).copied().unwrap_or(self.edge_flag),
            None => true,
        };
        let vertex_at = |step| VertexId(elements.get(step) as usize);

        let mut resets_stipple = true;
        if vertices.are_beyond_one_side((0..source.count()).map(VertexId)) {
            return Ok(());
        }
        for (primitive_id, figure) in (0..).zip(figures(primitive, elements.len(), self.provoking)) {
            if vertices.are_beyond_one_side(figure.steps().map(vertex_at)) {
                continue;
            }
            vertices.drop_clipped();
            let colors = ColorSource { face: Face::Front, provoking: vertex_at(figure.provoking), is_flat: self.flat };
            let mut corners = figure.steps().map(vertex_at);
            match primitive.topology() {
                Topology::Points => {
                    if let Some(point) = corners.find(|&point| self.volume.contains(vertices, point)) {
                        emit(
                            vertices,
                            Piece { shape: PieceShape::Point(point), colors, depth_offset: 0.0, primitive_id },
                        )?;
                    }
                }
                Topology::Lines => {
                    if let (Some(start), Some(end)) = (corners.next(), corners.next())
                        && let Some(ends) = self.volume.clip_segment(vertices, [start, end])
                    {
                        let shape = PieceShape::Segment { ends, resets_stipple };
                        emit(vertices, Piece { shape, colors, depth_offset: 0.0, primitive_id })?;
                        resets_stipple = primitive == Primitive::Lines;
                    }
                }
                Topology::Triangles => {
                    polygon.edges.clear();
                    polygon.edges.extend(corners.map(|start| Edge { start, boundary: is_boundary(start) }));
                    if !self.volume.clip_polygon(vertices, &mut polygon.edges) {
                        continue;
                    }
                    let Some(side) = self.visible_side(vertices, polygon) else { continue };
                    let colors = ColorSource { face: side.face, ..colors };
                    let was_clipped = || !polygon.edges.iter().map(|edge| edge.start).eq(figure.steps().map(vertex_at));
                    let clips_by_triangles = self.keeps_diagonals
                        && side.mode == PolygonMode::Fill
                        && figure.steps().count() > 3
                        && was_clipped();
                    if !clips_by_triangles {
                        side.take_apart(polygon, colors, primitive_id, |piece| emit(vertices, piece))?;
                        continue;
                    }
                    // Start again from the unclipped polygon, and keep only the side that was found for all of it.
                    for triangle in figure.triangles() {
                        vertices.drop_clipped();
                        polygon.edges.clear();
                        polygon.edges.extend(triangle.map(|step| Edge { start: vertex_at(step), boundary: true }));
                        if self.volume.clip_polygon(vertices, &mut polygon.edges) {
                            self.project(vertices, polygon);
                            side.take_apart(polygon, colors, primitive_id, |piece| emit(vertices, piece))?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Finds the window coordinates of a clipped polygon.
    fn project(&self, vertices: &ShadedVertices, polygon: &mut ClippedPolygon) {
        polygon.window.clear();
        polygon.window.extend(polygon.edges.iter().map(|edge| self.viewport.project(vertices.position(edge.start))));
    }

    /// Projects a clipped polygon, and gives the side that it shows, unless that is culled.
    fn visible_side(&self, vertices: &ShadedVertices, polygon: &mut ClippedPolygon) -> Option<Side> {
        self.project(vertices, polygon);
        let facet = Facet::new(&polygon.window);
        let area = if self.front_face == Winding::CounterClockwise { facet.area() } else { -facet.area() };
        let face = if area > 0.0 { Face::Front } else { Face::Back };
        let mode = self.modes[face as usize]?;
        let depth_offset = match self.offsets[face as usize] {
            Some(DepthOffset { factor, units }) => facet.depth_slope() * factor + units,
            None => 0.0,
        };
        Some(Side { face, mode, depth_offset })
    }
}

/// The side that a polygon shows, and how that is drawn.
#[derive(Clone, Copy)]
struct Side {
    face: Face,
    mode: PolygonMode,
    depth_offset: f32,
}

impl Side {
    /// Gives `emit` the pieces that the mode makes of a polygon (section 3.5.4).
    fn take_apart(
        self,
        polygon: &ClippedPolygon,
        colors: ColorSource,
        primitive_id: u32,
        mut emit: impl FnMut(Piece) -> Result,
    ) -> Result {
        let mut emit = |shape| emit(Piece { shape, colors, depth_offset: self.depth_offset, primitive_id });
        let edges = &polygon.edges;
        let mut boundary = edges.iter().zip(edges.iter().cycle().skip(1)).filter(|(edge, _)| edge.boundary);
        match self.mode {
            PolygonMode::Fill => emit(PieceShape::Polygon(polygon)),
            PolygonMode::Point => boundary.try_for_each(|(edge, _)| emit(PieceShape::Point(edge.start))),
            PolygonMode::Line => boundary.enumerate().try_for_each(|(n, (edge, next))| {
                emit(PieceShape::Segment { ends: [edge.start, next.start], resets_stipple: n == 0 })
            }),
        }
    }
}
