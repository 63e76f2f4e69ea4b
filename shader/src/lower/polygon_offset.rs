//! Keeps a unit of polygon offset the same size at every depth of a floating-point depth buffer (section 3.5.5).
//!
//! There, the GPU's unit is the gap between neighbouring floats at the polygon's depth, so it halves each time the
//! depth does. But GL's z runs from -1 to 1, and its rounding errors are as large at the near plane as at the far one.
//! A decal close to the near plane would flicker. So each vertex is moved by the part of the offset that the GPU leaves
//! out. From a depth of ½ on, where nearly all of a scene in perspective lies, that part is nothing.

use crate::ir::{Output, Program};
use crate::{LinkKey, PolygonOffset, StateVar};

/// Stands in for an empty depth range, in which no change of z has any effect.
const LEAST_SPAN: f32 = 1e-6;

/// The position is in wgpu's clip space already.
pub(super) fn lower(vertex: &mut Program, key: &LinkKey) {
    if key.polygon_offset != PolygonOffset::ToppedUp {
        return;
    }
    vertex.update(Output::Position, |b, position| {
        let z = position.z();
        let w = position.w();
        let range = b.load(StateVar::DepthRange);
        let span = range.z().abs().max(LEAST_SPAN);
        let depth = range.x().min(range.y()) + span * z / w.max(f32::MIN_POSITIVE);

        let exponent = depth.clamp(f32::MIN_POSITIVE, 0.5).log2().floor();
        let gpus_share = depth.less(0.5).select((exponent + 1.0).exp2(), 1.0);
        let missing = b.load(StateVar::PolygonOffset).y() * (1.0 - gpus_share);

        // GL clips before it offsets, so no vertex may cross the near or the far plane.
        let moved = (z + missing / span * w).max(0.0).min(w);
        let is_between_planes = z.greater_equal(0.0) & z.less_equal(w);
        position.with_masked(0b0100, is_between_planes.select(moved, z))
    });
}
