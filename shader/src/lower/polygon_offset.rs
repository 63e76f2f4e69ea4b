//! The part of polygon offset (section 3.5.5) that the GPU's depth bias does not supply.

use crate::ir::{Input, Local, Output, Program, Type};
use crate::{LinkKey, PolygonOffset, StateVar, Value};

/// Stands in for an empty depth range, in which no change of z has any effect.
const LEAST_SPAN: f32 = 1e-6;

/// The position is in wgpu's clip space already.
pub(super) fn lower(vertex: &mut Program, fragment: &mut Program, key: &LinkKey) {
    match key.polygon_offset {
        PolygonOffset::ByGpu => {}
        PolygonOffset::ToppedUp => top_up(vertex),
        // The clamp has to come after the offset, so that pass has applied both.
        PolygonOffset::InShader if key.emulate_depth_clamp => {}
        PolygonOffset::InShader => offset_fragments(fragment),
    }
}

/// Equations 3.10 and 3.11, for a fragment's depth in window coordinates.
pub(super) fn offset(depth: Value<'_>) -> Value<'_> {
    let terms = depth.builder().load(StateVar::PolygonOffset);
    let slope = depth.ddx().abs().max(depth.ddy().abs());
    depth + slope * terms.x() + terms.y()
}

fn offset_fragments(fragment: &mut Program) {
    if !fragment.writes(Output::Depth) {
        fragment.append(|b| b.store(Output::Depth, b.load(Input::FragCoord).z()));
    }
    let depth = fragment.add_local(Local { ty: Type::FLOAT, len: None });
    fragment.replace_loads(Input::FragCoord, |b| b.load(Input::FragCoord).with_masked(0b0100, b.load(depth)));
    // The slope takes derivatives, so it is found before the program can branch or discard.
    fragment.prepend(|b| b.store(depth, offset(b.load(Input::FragCoord).z()).saturate()));
}

/// Keeps a unit the same size at every depth of a floating-point depth buffer.
///
/// There, the GPU's unit is the gap between neighbouring floats at the polygon's depth, so it halves each time the
/// depth does. But GL's z runs from -1 to 1, and its rounding errors are as large at the near plane as at the far one.
/// A decal close to the near plane would flicker. So each vertex is moved by the part of the offset that the GPU leaves
/// out. From a depth of ½ on, where nearly all of a scene in perspective lies, that part is nothing.
fn top_up(vertex: &mut Program) {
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
