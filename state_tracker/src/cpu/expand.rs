//! Lines, outlines and smooth polygons as the triangles that stand for them.

use afterglow_renderer::{Topology, Winding};
use afterglow_shader::{AttributeSet, Face, Varying};
use glam::{Vec2, Vec3Swizzles, Vec4};

use super::Workspace;
use super::line::{End, LineExpander, LineShape, Stipple};
use super::polygon::{Facet, SmoothPolygon};
use super::setup::{Draw, Outline, Piece, Setup, Shape};
use super::vertices::{VertexId, Vertices};
use super::window::Window;
use crate::limits::LINE_WIDTH;
use crate::state::{BlendFactor, Capability, HintMode, HintTarget, PolygonMode};
use crate::vertex::{self, VertexSource};
use crate::{Context, Result};

/// A batch with more vectors than this is drawn before the next piece is added.
const BATCH_VECTORS: usize = 1 << 16;

/// The pass-through attribute that expansion fills by itself. It comes after all those of the vertex stage.
const COVERAGE: AttributeSet = AttributeSet::of(Varying::Coverage.attribute().unwrap());

/// What the pipeline has to know of vertices that the CPU has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Expansion {
    /// They are points, and otherwise triangles.
    pub points: bool,
    /// They have [`Varying::Coverage`].
    pub coverage: bool,
    /// The side that they show. Triangles are also wound to show it.
    pub facing: Face,
    pub polygon_stipple: bool,
}

/// Pass-through vertices that have yet to be drawn.
#[derive(Debug, Default)]
pub(super) struct Batch {
    data: Vec<Vec4>,
    indices: Vec<u32>,
    count: u32,
}

impl Context {
    /// Whether rendering `topology` takes more than a GPU's own primitives.
    pub(super) fn needs_expansion(&self, topology: Topology) -> bool {
        match topology {
            Topology::Points => false,
            // Vulkan's own lines are rectangles, which have up to √2 times the fragments of GL's.
            Topology::Lines => true,
            Topology::Triangles => self
                .visible_modes()
                .into_iter()
                .flatten()
                .any(|mode| mode != PolygonMode::Fill || self.smooths_polygons()),
        }
    }

    /// Smoothing leaves seams in a mesh unless the blend function is the one made for it. Programs that enable it
    /// idly were tested on drivers that take one sample, so that is the quality unless the hint asks for more.
    fn smooths_polygons(&self) -> bool {
        let state = &self.state;
        state.enables.has(Capability::PolygonSmooth)
            && (state.hints[HintTarget::PolygonSmooth as usize] == HintMode::Nicest
                || state.color_buffer.blend_rgb[0] == BlendFactor::SrcAlphaSaturate)
            && !self.is_multisampled()
    }

    fn line_shape(&self) -> LineShape {
        match (self.is_multisampled(), self.state.enables.has(Capability::LineSmooth)) {
            (true, _) => LineShape::Multisampled,
            (false, true) => LineShape::Smooth,
            (false, false) => LineShape::Aliased,
        }
    }

    fn line_expander(&self) -> LineExpander {
        let line = self.state.line;
        let stipple = Stipple { pattern: line.stipple_pattern, factor: line.stipple_repeat.into() };
        let stipple = if self.state.enables.has(Capability::LineStipple) { stipple } else { Stipple::SOLID };
        LineExpander::new(self.line_shape(), line.width.clamp(1.0, LINE_WIDTH), stipple)
    }

    fn expansion(&self, mode: PolygonMode, facing: Face) -> Expansion {
        let coverage = match mode {
            PolygonMode::Point => false,
            PolygonMode::Line => self.line_shape() == LineShape::Smooth,
            PolygonMode::Fill => self.smooths_polygons(),
        };
        let polygon_stipple = mode == PolygonMode::Fill && self.state.enables.has(Capability::PolygonStipple);
        Expansion { points: mode == PolygonMode::Point, coverage, facing, polygon_stipple }
    }

    pub(super) fn draw_expansion(&mut self, workspace: &mut Workspace, draw: Draw<impl VertexSource>) -> Result {
        let modes = match draw.primitive.topology() {
            Topology::Points => [Some(PolygonMode::Point), None],
            Topology::Lines => [Some(PolygonMode::Line), None],
            Topology::Triangles => self.visible_modes(),
        };
        let expansions = [Face::Front, Face::Back].map(|face| Some(self.expansion(modes[face as usize]?, face)));
        let mut attributes = AttributeSet::EMPTY;
        for expansion in expansions.into_iter().flatten() {
            attributes |= self.prepare_expanded(expansion)?;
        }

        let Workspace { stages, vertices, outline, batch } = workspace;
        stages.shade(self, draw.source, attributes - COVERAGE, vertices)?;
        let setup = Setup::new(self, vertices);
        let mut lines = self.line_expander();
        let mut writer = Writer {
            batch,
            attributes: attributes | vertices.layout().attributes,
            window: setup.window,
            front_face: self.state.polygon.front_face,
            clips_depth: !self.state.enables.has(Capability::DepthClamp),
        };

        let mut in_batch = None;
        setup.run(draw, vertices, outline, |vertices, piece| {
            let expansion = expansions[piece.paint.face as usize];
            if expansion != in_batch || writer.batch.data.len() > BATCH_VECTORS {
                writer.draw(self, std::mem::replace(&mut in_batch, expansion))?;
            }
            match piece.shape {
                Shape::Point(point) => writer.point(vertices, piece, point),
                Shape::Segment { ends, resets_stipple } => {
                    if resets_stipple {
                        lines.reset_stipple();
                    }
                    writer.segment(vertices, piece, ends, &mut lines);
                }
                Shape::Polygon(outline) if expansion.is_some_and(|expansion| expansion.coverage) => {
                    writer.smooth_polygon(vertices, piece, outline);
                }
                Shape::Polygon(outline) => writer.polygon(vertices, piece, outline),
            }
            Ok(())
        })?;
        writer.draw(self, in_batch)
    }
}

/// Adds pieces to a batch.
struct Writer<'a> {
    batch: &'a mut Batch,
    attributes: AttributeSet,
    window: Window,
    front_face: Winding,
    clips_depth: bool,
}

impl Writer<'_> {
    /// Draws the batch and empties it.
    fn draw(&mut self, gl: &mut Context, expansion: Option<Expansion>) -> Result {
        let Batch { data, indices, count } = self.batch;
        let Some(expansion) = expansion.filter(|_| *count > 0) else { return Ok(()) };
        let vertices = vertex::Vertices { attributes: self.attributes, data, edge_flags: &[] };
        let result = gl.prepare_expanded(expansion).and_then(|_| gl.draw_expanded(&vertices, indices));
        data.clear();
        indices.clear();
        *count = 0;
        result
    }

    /// Adds a vertex, whose first value is its position, and moves it to `at` in the window if that is given.
    fn vertex(&mut self, piece: Piece, values: impl Iterator<Item = Vec4>, at: Option<(Vec2, Vec4)>) -> u32 {
        let start = self.batch.data.len();
        self.batch.data.extend(values);
        let position = &mut self.batch.data[start];
        let w = position.w;
        if let Some((at, _)) = at {
            [position.x, position.y] = (self.window.unproject(at) * w).into();
        }
        position.z += self.window.unproject_depth(piece.depth_offset) * w;
        if self.clips_depth {
            // It is clipped already. Offset and extrapolation must not let the GPU clip it again.
            position.z = position.z.max(-w).min(w);
        }
        if !(self.attributes & COVERAGE).is_empty() {
            self.batch.data.push(at.map_or(Vec4::ONE, |(_, coverage)| coverage));
        }
        self.batch.count += 1;
        self.batch.count - 1
    }

    fn point(&mut self, vertices: &Vertices, piece: Piece, point: VertexId) {
        let index = self.vertex(piece, vertices.painted(point, piece.paint), None);
        self.batch.indices.push(index);
    }

    fn segment(&mut self, vertices: &Vertices, piece: Piece, [a, b]: [VertexId; 2], lines: &mut LineExpander) {
        let (from, to) = (vertices.position(a), vertices.position(b));
        let counter_clockwise = (self.front_face == Winding::CounterClockwise) == (piece.paint.face == Face::Front);
        let order = if counter_clockwise { [0, 2, 3, 0, 3, 1] } else { [0, 3, 2, 0, 1, 3] };
        lines.expand(self.window.project(from).xy(), self.window.project(to).xy(), |ends| {
            let first = self.batch.count;
            for End { t, corners } in ends {
                let weight = perspective_weight(t, from.w, to.w);
                for corner in corners {
                    let pairs = vertices.painted(a, piece.paint).zip(vertices.painted(b, piece.paint));
                    self.vertex(piece, pairs.map(|(a, b)| a + (b - a) * weight), Some((corner.at, corner.coverage)));
                }
            }
            self.batch.indices.extend(order.map(|corner| first + corner));
        });
    }

    fn polygon(&mut self, vertices: &Vertices, piece: Piece, outline: &Outline) {
        let first = self.batch.count;
        for edge in &outline.edges {
            self.vertex(piece, vertices.painted(edge.start, piece.paint), None);
        }
        self.batch.indices.extend((first + 2..self.batch.count).flat_map(|last| [first, last - 1, last]));
    }

    fn smooth_polygon(&mut self, vertices: &Vertices, piece: Piece, outline: &Outline) {
        let polygon = SmoothPolygon::new(&outline.window, Facet::new(&outline.window));
        let count = outline.edges.len();
        let mut middle = vec![Vec4::ZERO; vertices.layout().attributes.len()];
        for edge in &outline.edges {
            let values = vertices.painted(edge.start, piece.paint);
            middle.iter_mut().zip(values).for_each(|(sum, value)| *sum += value / count as f32);
        }
        let centre = self.window.project(middle[0]).xy();
        for edge in 0..count {
            let place = |at| Some((at, polygon.coverage(edge, at)));
            let apex = self.vertex(piece, middle.iter().copied(), place(centre));
            let [start, end] = [edge, (edge + 1) % count].map(|corner| {
                let values = vertices.painted(outline.edges[corner].start, piece.paint);
                self.vertex(piece, values, place(polygon.grown(corner)))
            });
            self.batch.indices.extend([apex, start, end]);
        }
    }
}

/// The weight of a segment's far end at `t` in the window (equation 3.6). The last fragment's centre may lie a little
/// beyond an end, and the data is extrapolated to it unless that would come near the vanishing point.
fn perspective_weight(t: f32, from_w: f32, to_w: f32) -> f32 {
    let weight = t * from_w / (to_w + t * (from_w - to_w));
    let w = from_w + (to_w - from_w) * weight;
    if (-0.5..=1.5).contains(&weight) && w > 0.0 { weight } else { t.clamp(0.0, 1.0) }
}
