//! Closes an outline where the near or the far plane cuts its polygon (section 2.12).
//!
//! The GPU draws each of a polygon's own edges, and knows of no others. The edge along a cut is drawn by the software
//! path, which gets only the few polygons that are cut.

use afterglow_shader::{Attribute, AttributeSet, Stage};

use super::Drawer;
use crate::base::{Result, heap};
use crate::derive::Snapshot;
use crate::objects::Bounds;
use crate::software::Edges;
use crate::vertices::{Draw, Elements, Part, Primitive, VertexSource, Vertices};

/// Whether outlines whose positions lie within `bounds`, if that is known, may have to be closed.
pub(super) fn may_be_cut(gl: &Snapshot, bounds: Option<Bounds>) -> bool {
    let bounds = bounds.filter(|_| gl.has_fixed_position());
    !gl.clamps_depth() && bounds.is_none_or(|it| it.may_cross_depth_planes(gl.model_view_projection()))
}

impl Drawer {
    /// Draws the edges along the cuts through the polygons of `parts`, whose own edges have been drawn.
    pub(super) fn close_outlines<'a>(
        &mut self,
        gl: &Snapshot,
        source: &impl VertexSource,
        parts: impl IntoIterator<Item = Part<'a>>,
    ) -> Result {
        let shaded = self.shade(gl, source, AttributeSet::EMPTY)?;
        let mut cut_polygons = Vec::new();
        for part in parts {
            for polygon in shaded.polygons_across_depth_planes(part, gl.state.lighting.provoking_vertex)? {
                // A `GL_POLYGON` takes its flat colour from its first vertex.
                let mut steps = Vec::from_iter(polygon.steps());
                let provoking = steps.iter().position(|&step| step == polygon.provoking).unwrap_or(0);
                steps.rotate_left(provoking);
                heap::push(&mut cut_polygons, heap::collect(steps.into_iter().map(|step| part.vertex_at(step)))?)?;
            }
        }
        if cut_polygons.is_empty() {
            return Ok(());
        }

        let read = self.gpu.fixed_function.program(gl, Stage::Vertex).attributes;
        let attributes = (read & source.attributes()) | AttributeSet::of(Attribute::Position);
        let data = source.collect(attributes, gl.current)?;
        let all = Vertices { attributes, data: &data, edge_flags: &[] };
        for corners in cut_polygons {
            let source = &Vertices { data: &all.gather(&corners)?, ..all };
            let draw = Draw { primitive: Primitive::Polygon, source, elements: Elements::Sequence(corners.len()) };
            self.render_in_software(gl, draw, Edges::Cuts)?;
        }
        Ok(())
    }
}
