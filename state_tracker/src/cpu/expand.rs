//! Draws lines, outlines and smooth polygons as the triangles that stand for them.

use afterglow_renderer::Topology;
use afterglow_shader::{AttributeSet, Face};
use glam::UVec2;

use super::Workspace;
use super::batch::{Batch, COVERAGE};
use super::line::{LineExpander, LineShape, Stipple};
use super::setup::{Draw, Setup, Shape};
use super::whole_pixels::draw_whole_pixels;
use crate::limits::LINE_WIDTH;
use crate::state::{BlendFactor, Capability, HintMode, HintTarget, PolygonMode};
use crate::vertex::VertexSource;
use crate::{Context, Result};

/// What the pipeline has to know of vertices that the CPU has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Expansion {
    /// They are points, and otherwise triangles.
    pub points: bool,
    /// They have [`Varying::Coverage`](afterglow_shader::Varying::Coverage).
    pub coverage: bool,
    /// The side that they show, however they are wound.
    pub facing: Face,
    pub polygon_stipple: bool,
}

impl Context {
    /// Whether rendering `topology` takes more than a GPU's own primitives.
    pub(super) fn needs_expansion(&self, topology: Topology) -> bool {
        match topology {
            Topology::Points => false,
            // Vulkan's own lines are rectangles, which have up to √2 times the fragments of GL's.
            Topology::Lines => true,
            Topology::Triangles if self.needs_whole_pixels() => true,
            Topology::Triangles => self
                .visible_modes()
                .into_iter()
                .flatten()
                .any(|mode| mode != PolygonMode::Fill || self.smooths_polygons()),
        }
    }

    /// Whether primitives have to be rasterised at the centres of pixels that have several samples (section 3.2.1).
    pub(crate) fn needs_whole_pixels(&self) -> bool {
        !self.state.enables.has(Capability::Multisample) && self.framebuffers.target().samples > 0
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
            .on_grid(self.framebuffers.target().oversampling() > 1)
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
        // A smooth polygon stays whole, since each edge of a piece would fade.
        let setup = Setup::new(self, vertices);
        let setup = if self.smooths_polygons() { setup } else { setup.keeping_diagonals() };
        let mut lines = self.line_expander();
        let clips_depth = !self.state.enables.has(Capability::DepthClamp);
        let target = UVec2::from(self.framebuffers.target().size).as_vec2();
        batch.start(attributes | vertices.layout().attributes, setup.window, target, clips_depth);

        let mut in_batch = None;
        setup.run(draw, vertices, outline, |vertices, piece| {
            let expansion = expansions[piece.paint.face as usize];
            if expansion != in_batch || batch.is_full() {
                self.draw_batch(batch, std::mem::replace(&mut in_batch, expansion))?;
            }
            match piece.shape {
                Shape::Point(point) => batch.add_point(vertices, piece, point),
                Shape::Segment { ends, resets_stipple } => {
                    if resets_stipple {
                        lines.reset_stipple();
                    }
                    batch.add_segment(vertices, piece, ends, &mut lines);
                }
                Shape::Polygon(outline) if expansion.is_some_and(|expansion| expansion.coverage) => {
                    batch.add_smooth_polygon(vertices, piece, outline);
                }
                Shape::Polygon(outline) => batch.add_polygon(vertices, piece, outline),
            }
            Ok(())
        })?;
        self.draw_batch(batch, in_batch)
    }

    fn draw_batch(&mut self, batch: &mut Batch, expansion: Option<Expansion>) -> Result {
        if let Some((expansion, (vertices, indices))) = expansion.zip(batch.contents()) {
            self.prepare_expanded(expansion)?;
            if self.needs_whole_pixels() && !expansion.points {
                let size = self.framebuffers.target().target.size.into();
                draw_whole_pixels(&vertices, indices, size, |vertices, indices| self.draw_expanded(vertices, indices))?;
            } else {
                self.draw_expanded(&vertices, indices)?;
            }
            batch.clear();
        }
        Ok(())
    }
}
