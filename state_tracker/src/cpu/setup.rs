//! From shaded vertices to what is rasterised: clipping, culling, colour selection, polygon modes and depth offset.

use afterglow_renderer::{Topology, Winding};
use afterglow_shader::{Face, StateVar};
use glam::Vec3;

use super::assemble::figures;
use super::clip::{ClipVolume, Edge};
use super::polygon::Facet;
use super::vertices::{Paint, VertexId, Vertices};
use super::window::Window;
use crate::limits::CLIP_PLANES;
use crate::state::{Capability, PolygonMode, ProvokingVertex, ShadeModel};
use crate::vertex::{Elements, Primitive, VertexSource};
use crate::{Context, Result};

/// The arguments of a draw.
pub(super) struct Draw<'a, S> {
    pub primitive: Primitive,
    pub source: &'a S,
    pub elements: Elements<'a>,
}

/// The polygon in hand.
#[derive(Debug, Default)]
pub(super) struct Outline {
    pub edges: Vec<Edge>,
    /// The window coordinates of each edge's start.
    pub window: Vec<Vec3>,
}

/// Something inside the clip volume that is to be rasterised.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'a> {
    pub shape: Shape<'a>,
    pub paint: Paint,
    /// What is added to its window z.
    pub depth_offset: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape<'a> {
    Point(VertexId),
    Segment { ends: [VertexId; 2], resets_stipple: bool },
    Polygon(&'a Outline),
}

/// The state that setup reads.
pub(super) struct Setup {
    volume: ClipVolume,
    pub window: Window,
    front_face: Winding,
    /// What is drawn of the front and of the back: nothing, if it is culled.
    modes: [Option<PolygonMode>; 2],
    /// For each side, the factor of the depth slope and the constant that make its offset.
    offsets: [Option<(f32, f32)>; 2],
    provoking: ProvokingVertex,
    flat: bool,
    edge_flag: bool,
    /// Whether a filled polygon that is clipped is first cut into the triangles that the GPU would draw of it.
    keeps_diagonals: bool,
}

impl Context {
    /// What is drawn of front-facing polygons and of back-facing ones: nothing, if they are culled.
    pub(super) fn visible_modes(&self) -> [Option<PolygonMode>; 2] {
        let polygon = &self.state.polygon;
        let culled = if self.state.enables.has(Capability::CullFace) { polygon.cull_face.sides() } else { 0..0 };
        [0, 1].map(|side| (!culled.contains(&side)).then_some(polygon.modes[side]))
    }

    /// The terms of equation 3.11, if they apply to polygons drawn in `mode`.
    fn depth_offset_terms(&self, mode: PolygonMode) -> Option<(f32, f32)> {
        let switch = match mode {
            PolygonMode::Point => Capability::PolygonOffsetPoint,
            PolygonMode::Line => Capability::PolygonOffsetLine,
            PolygonMode::Fill => Capability::PolygonOffsetFill,
        };
        self.state.enables.has(switch).then(|| {
            // Two steps of the depth buffer, since one could be lost in the rounding of clip z.
            let resolution = 2.0 * 0.5f32.powi(self.visual().bits.depth.clamp(16, 24).into());
            (self.state.polygon.offset_factor, self.state.polygon.offset_units * resolution)
        })
    }
}

impl Setup {
    pub fn new(gl: &mut Context, vertices: &Vertices) -> Self {
        let mut volume = ClipVolume::new(gl.state.enables.has(Capability::DepthClamp));
        let enabled = gl.clip_planes_in_force();
        for plane in (0..CLIP_PLANES as u8).filter(|plane| enabled >> plane & 1 == 1) {
            match vertices.layout().clip_vertex {
                Some(column) => volume.add_plane(gl.state_var(StateVar::ClipPlane(plane)), column),
                None => volume.add_plane(gl.state_var(StateVar::ProjectedClipPlane(plane)), 0),
            }
        }
        let state = &gl.state;
        let modes = gl.visible_modes();
        Self {
            volume,
            window: Window::new(&state.viewport),
            front_face: state.polygon.front_face,
            modes,
            offsets: modes.map(|mode| gl.depth_offset_terms(mode?)),
            provoking: state.lighting.provoking_vertex,
            flat: state.lighting.shade_model == ShadeModel::Flat,
            edge_flag: state.current.edge_flag,
            keeps_diagonals: false,
        }
    }

    /// The same, but a filled polygon is cut into triangles before it is clipped. If it were cut afterwards, its
    /// diagonals would move as it left the view, and its colours and texture would slide.
    pub fn keeping_diagonals(self) -> Self {
        Self { keeps_diagonals: true, ..self }
    }

    /// The same, but with every polygon that is not culled kept whole.
    pub fn ignoring_polygon_modes(self) -> Self {
        Self { modes: self.modes.map(|mode| mode.and(Some(PolygonMode::Fill))), ..self }
    }

    /// Gives `emit` each piece of a draw, in order.
    pub fn run(
        &self,
        draw: Draw<impl VertexSource>,
        vertices: &mut Vertices,
        outline: &mut Outline,
        mut emit: impl FnMut(&Vertices, Piece) -> Result,
    ) -> Result {
        let Draw { primitive, source, elements } = draw;
        // Strips and fans ignore edge flags (section 2.6.2), and so does filling. They are read only where they matter,
        // since programs leave the array enabled after freeing it.
        let takes_flags = matches!(primitive, Primitive::Triangles | Primitive::Quads | Primitive::Polygon);
        let is_outlined = self.modes.into_iter().flatten().any(|mode| mode != PolygonMode::Fill);
        let flags = (takes_flags && is_outlined).then(|| source.edge_flags()).transpose()?;
        let is_boundary = |vertex: VertexId| {
            flags.as_ref().is_none_or(|flags| flags.get(vertex.0).copied().unwrap_or(self.edge_flag))
        };
        let vertex_at = |step| VertexId(elements.get(step) as usize);

        let mut resets_stipple = true;
        for figure in figures(primitive, elements.len(), self.provoking) {
            vertices.drop_clipped();
            let paint = Paint { face: Face::Front, flat: self.flat.then(|| vertex_at(figure.provoking)) };
            let mut corners = figure.steps().map(vertex_at);
            match primitive.topology() {
                Topology::Points => {
                    if let Some(point) = corners.find(|&point| self.volume.contains(vertices, point)) {
                        emit(vertices, Piece { shape: Shape::Point(point), paint, depth_offset: 0.0 })?;
                    }
                }
                Topology::Lines => {
                    if let (Some(start), Some(end)) = (corners.next(), corners.next())
                        && let Some(ends) = self.volume.clip_segment(vertices, [start, end])
                    {
                        let shape = Shape::Segment { ends, resets_stipple };
                        emit(vertices, Piece { shape, paint, depth_offset: 0.0 })?;
                        resets_stipple = primitive == Primitive::Lines;
                    }
                }
                Topology::Triangles => {
                    outline.edges.clear();
                    outline.edges.extend(corners.map(|start| Edge { start, boundary: is_boundary(start) }));
                    if !self.volume.clip_polygon(vertices, &mut outline.edges) {
                        continue;
                    }
                    let Some(side) = self.visible_side(vertices, outline) else { continue };
                    let paint = Paint { face: side.face, ..paint };
                    let is_cut = self.keeps_diagonals
                        && side.mode == PolygonMode::Fill
                        && figure.steps().count() > 3
                        && !outline.edges.iter().map(|edge| edge.start).eq(figure.steps().map(vertex_at));
                    if !is_cut {
                        side.take_apart(outline, paint, |piece| emit(vertices, piece))?;
                        continue;
                    }
                    for triangle in figure.triangles() {
                        vertices.drop_clipped();
                        outline.edges.clear();
                        outline.edges.extend(triangle.map(|step| Edge { start: vertex_at(step), boundary: true }));
                        if self.volume.clip_polygon(vertices, &mut outline.edges) {
                            self.project(vertices, outline);
                            side.take_apart(outline, paint, |piece| emit(vertices, piece))?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Finds the window coordinates of a clipped polygon.
    fn project(&self, vertices: &Vertices, outline: &mut Outline) {
        outline.window.clear();
        outline.window.extend(outline.edges.iter().map(|edge| self.window.project(vertices.position(edge.start))));
    }

    /// Projects a clipped polygon, and gives the side that it shows, unless that is culled.
    fn visible_side(&self, vertices: &Vertices, outline: &mut Outline) -> Option<Side> {
        self.project(vertices, outline);
        let facet = Facet::new(&outline.window);
        let area = if self.front_face == Winding::CounterClockwise { facet.area() } else { -facet.area() };
        let face = if area > 0.0 { Face::Front } else { Face::Back };
        let mode = self.modes[face as usize]?;
        let depth_offset =
            self.offsets[face as usize].map_or(0.0, |(factor, units)| facet.depth_slope() * factor + units);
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
    fn take_apart(self, outline: &Outline, paint: Paint, mut emit: impl FnMut(Piece) -> Result) -> Result {
        let mut emit = |shape| emit(Piece { shape, paint, depth_offset: self.depth_offset });
        let edges = &outline.edges;
        let mut boundary = edges.iter().zip(edges.iter().cycle().skip(1)).filter(|(edge, _)| edge.boundary);
        match self.mode {
            PolygonMode::Fill => emit(Shape::Polygon(outline)),
            PolygonMode::Point => boundary.try_for_each(|(edge, _)| emit(Shape::Point(edge.start))),
            PolygonMode::Line => boundary.enumerate().try_for_each(|(n, (edge, next))| {
                emit(Shape::Segment { ends: [edge.start, next.start], resets_stipple: n == 0 })
            }),
        }
    }
}
