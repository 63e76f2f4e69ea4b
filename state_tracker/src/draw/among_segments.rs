//! Lets a few polygons that follow some segments join their GPU draw.
//!
//! Interfaces and vector games draw an outline, then a fill, then the next outline. With a pipeline for each, every
//! primitive would be a GPU draw. But the segments' shader also [passes polygons on](afterglow_shader::LineKey), which
//! will do wherever GL's state treats both alike.

use afterglow_renderer::Topology;

use super::GpuPath;
use crate::derive::{DrawKind, Snapshot, treats_polygons_as_segments};
use crate::state::Dirty;
use crate::vertices::Primitive;

/// How many vertices of polygons may follow a draw of segments. Each takes the room of five, so a long run of them is
/// better off with a pipeline of its own.
pub(super) const MOST_AMONG_SEGMENTS: usize = 16;

/// The changes that keep the pipeline. After any other, joining the segments would save no GPU draw.
const ONLY_CONSTANTS: Dirty = Dirty::MATRICES
    .union(Dirty::MATERIAL)
    .union(Dirty::PARAMETERS)
    .union(Dirty::CONSTANTS)
    .union(Dirty::LIGHT_AND_FOG_VALUES);

impl GpuPath {
    /// Whether a draw of `primitive` is to join the segments that were prepared last. If so, it uses up their room.
    #[inline]
    pub fn joins_segments(&mut self, gl: &Snapshot, primitive: Primitive, element_count: usize) -> bool {
        let joins = self.shape.passes_polygons(self.kind)
            && primitive.topology() == Topology::Triangles
            && element_count <= self.room_among_segments
            && self.can_pass_polygons(gl, primitive);
        if joins {
            self.room_among_segments -= element_count;
        }
        joins
    }

    fn can_pass_polygons(&self, gl: &Snapshot, primitive: Primitive) -> bool {
        let keeps_pipeline =
            ONLY_CONSTANTS.contains(self.pending()) && !self.is_large && gl.vertex_materials.is_empty();
        keeps_pipeline
            && self.output.culls_only_clockwise()
            && !self.output.needs_order
            && !self.output.is_counted()
            && !gl.shares_flat_colors(DrawKind::Plain(Topology::Triangles), primitive)
            && treats_polygons_as_segments(gl)
    }
}
