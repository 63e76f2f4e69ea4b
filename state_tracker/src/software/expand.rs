//! Turns lines, outlines and smooth polygons into the triangles that stand for them.

use afterglow_renderer::Topology;
use afterglow_shader::{AttributeSet, Face, LineShape};
use glam::UVec2;

use super::{ExpandedBatch, LineExpander, LineStipple, PieceShape, Setup, ShadedDraw, cover_whole_pixels};
use crate::base::Result;
use crate::derive::{Expansion, Snapshot};
use crate::state::{Capability, PolygonMode};
use crate::vertices::{Draw, VertexSource, Vertices};

/// What the front-facing pieces of a draw become, and what the back-facing ones do. A culled side has nothing.
pub(crate) type Expansions = [Option<Expansion>; 2];

/// How the current state expands primitives of `topology`. Points and lines have only a front.
pub(crate) fn expansions(gl: &Snapshot, topology: Topology) -> Expansions {
    let modes = match topology {
        Topology::Points => [Some(PolygonMode::Point), None],
        Topology::Lines => [Some(PolygonMode::Line), None],
        Topology::Triangles => gl.visible_modes(),
    };
    [Face::Front, Face::Back].map(|facing| {
        let mode = modes[facing as usize]?;
        let coverage = match mode {
            PolygonMode::Point => false,
            PolygonMode::Line => gl.line_rule() == LineShape::Smooth,
            PolygonMode::Fill => gl.smooths_polygons(),
        };
        let polygon_stipple = mode == PolygonMode::Fill && gl.is_on(Capability::PolygonStipple);
        Some(Expansion { points: mode == PolygonMode::Point, coverage, facing, polygon_stipple })
    })
}

fn line_expander(gl: &Snapshot) -> LineExpander {
    let line = gl.state.line;
    let stipple = LineStipple { pattern: line.stipple_pattern, factor: line.stipple_repeat.into() };
    let stipple = if gl.is_on(Capability::LineStipple) { stipple } else { LineStipple::SOLID };
    let expander = LineExpander::new(gl.line_rule(), gl.line_width(), stipple);
    expander.on_grid(gl.target().oversampling() > 1)
}

/// Which edges of an outline are expanded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edges {
    All,
    /// Those that clipping adds. The GPU has drawn the others.
    Cuts,
}

/// Triangles or points in clip space, all of one expansion.
pub(crate) struct Expanded<'a> {
    pub expansion: Expansion,
    pub vertices: Vertices<'a>,
    pub indices: &'a [u32],
}

impl ShadedDraw {
    /// Gives `emit` what a draw becomes, in order, as vertices that have `attributes`.
    ///
    /// It comes in batches, since a long line strip can become far more vertices than fit in memory at once.
    pub fn expand(
        &mut self,
        gl: &Snapshot,
        draw: Draw<impl VertexSource>,
        expansions: Expansions,
        edges: Edges,
        attributes: AttributeSet,
        mut emit: impl FnMut(Expanded) -> Result,
    ) -> Result {
        let Self { vertices, polygon, batch } = self;
        let setup = Setup::new(gl, vertices);
        // A smooth polygon is not cut into triangles, since their shared edges would fade like its own.
        let setup = if gl.smooths_polygons() { setup } else { setup.keeping_diagonals() };
        let setup = if edges == Edges::Cuts { setup.without_own_edges() } else { setup };
        let mut lines = line_expander(gl);
        let clips_depth = !gl.clamps_depth();
        let target = UVec2::from(gl.target().size).as_vec2();
        batch.start(attributes | vertices.layout().attributes, setup.viewport, target, clips_depth);

        // A batch is one draw, so all its pieces have the same expansion.
        let mut in_batch = None;
        setup.run(draw, vertices, polygon, |vertices, piece| {
            let expansion = expansions[piece.colors.face as usize];
            if expansion != in_batch || batch.is_full() {
                flush(gl, batch, in_batch, &mut emit)?;
                in_batch = expansion;
            }
            match piece.shape {
                PieceShape::Point(point) => batch.add_point(vertices, piece, point),
                PieceShape::Segment { ends, resets_stipple } => {
                    if resets_stipple {
                        lines.reset_stipple();
                    }
                    batch.add_segment(vertices, piece, ends, &mut lines);
                }
                PieceShape::Polygon(polygon) if expansion.is_some_and(|expansion| expansion.coverage) => {
                    batch.add_smooth_polygon(vertices, piece, polygon);
                }
                PieceShape::Polygon(polygon) => batch.add_polygon(vertices, piece, polygon),
            }
            Ok(())
        })?;
        flush(gl, batch, in_batch, &mut emit)
    }
}

/// Gives `emit` what is in `batch`, if anything is, and empties it.
fn flush(
    gl: &Snapshot,
    batch: &mut ExpandedBatch,
    expansion: Option<Expansion>,
    emit: &mut impl FnMut(Expanded) -> Result,
) -> Result {
    let (Some(expansion), Some((vertices, indices))) = (expansion, batch.contents()) else { return Ok(()) };
    if gl.needs_whole_pixels() && !expansion.points {
        let size = gl.target().target.size.into();
        cover_whole_pixels(&vertices, indices, size, |&vertices, indices| {
            emit(Expanded { expansion, vertices, indices })
        })?;
    } else {
        emit(Expanded { expansion, vertices, indices })?;
    }
    batch.clear();
    Ok(())
}
