//! Clips a segment to the view volume (section 2.12), and finds points along what is left.
//!
//! The GPU's own clipping comes too late for this: an end that lies behind the eye has no place in the window.

use crate::ir::Binary;
use crate::{StateVar, Value};

/// How far the two ends' cuts may pass each other, as a share of the segment, with something still left between them.
/// Programs draw endless lines with a huge x or y, of which the part in view is smaller than the rounding.
const CUT_ROUNDING: f32 = 1e-6;

/// The part of a segment that is inside the view volume.
pub(super) struct ClippedSegment<'b> {
    /// Whether there is any.
    pub is_visible: Value<'b>,
    /// The x and y of its ends, in window coordinates.
    pub window: [Value<'b>; 2],
    /// Its ends, in clip coordinates.
    ends: [Value<'b>; 2],
    /// The share of the whole segment that was cut off at each end.
    cuts: [Value<'b>; 2],
}

/// A point on a segment.
pub(super) struct PointOnSegment<'b> {
    /// The weight that the whole segment's end has in its data.
    pub weight: Value<'b>,
    /// Its z, in normalised device coordinates.
    pub depth: Value<'b>,
    /// Its w, in clip coordinates.
    pub w: Value<'b>,
}

/// One end of a segment, after clipping.
struct ClippedEnd<'b> {
    position: Value<'b>,
    window: Value<'b>,
    cut: Value<'b>,
}

impl<'b> ClippedSegment<'b> {
    pub fn new([start, end]: [Value<'b>; 2], clips_depth: bool) -> Self {
        let both_outside = |a: Value<'b>, b: Value<'b>| (a.less(0.0) & b.less(0.0)).any();
        let mut is_outside = both_outside(side_distances(start), side_distances(end));
        if clips_depth {
            is_outside = is_outside | both_outside(depth_distances(start), depth_distances(end));
        }
        let [start, end] = [clip_end(start, end, clips_depth), clip_end(end, start, clips_depth)];
        let has_length = (start.cut + end.cut).less_equal(1.0 + CUT_ROUNDING);
        // A vertex at the view volume's apex, or at infinity, can be inside every plane and still have no projection.
        let has_projection = |at: Value<'b>| at.w().greater_equal(f32::MIN_POSITIVE) & at.abs().less(f32::MAX).all();
        Self {
            is_visible: !is_outside & has_length & has_projection(start.position) & has_projection(end.position),
            window: [start.window, end.window],
            ends: [start.position, end.position],
            cuts: [start.cut, end.cut],
        }
    }

    /// The point that lies `t` of the way along in the window (equations 3.6 and 3.7).
    ///
    /// The centre of the first or the last fragment may lie a little beyond an end. The data is extrapolated to it,
    /// unless the segment is so short that this would go far, or would come near the vanishing point.
    pub fn point_at(&self, t: Value<'b>) -> PointOnSegment<'b> {
        let [start, end] = self.ends;
        let divisor_at = |t: Value<'b>| end.w() + t * (start.w() - end.w());
        let t = t.clamp(-1.0, 2.0);
        let is_safe = divisor_at(t).greater(start.w().min(end.w()) * 0.25);
        let t = is_safe.select(t, t.saturate());
        let weight = t * start.w() / divisor_at(t);

        let [start_depth, end_depth] = self.ends.map(|position| position.z() / position.w());
        let [start_cut, end_cut] = self.cuts;
        PointOnSegment {
            weight: start_cut + weight * (1.0 - start_cut - end_cut),
            depth: start_depth + (end_depth - start_depth) * t,
            w: start.w() + (end.w() - start.w()) * weight,
        }
    }
}

/// Moves `own` towards `other` until it is inside every plane.
fn clip_end<'b>(own: Value<'b>, other: Value<'b>, clips_depth: bool) -> ClippedEnd<'b> {
    let cuts_by = |own: Value<'b>, other: Value<'b>| own.less(0.0).select(own / (own - other), 0.0);
    let side_cuts = cuts_by(side_distances(own), side_distances(other));
    let mut cut = side_cuts.reduce(Binary::Max);
    if clips_depth {
        cut = cut.max(cuts_by(depth_distances(own), depth_distances(other)).reduce(Binary::Max));
    }
    let position = cut.greater(0.0).select(own + (other - own) * cut, own);

    // An end that was far away has lost its precision, so it is put exactly on the side that cut it.
    let is_on_side = side_cuts.greater_equal(cut) & side_cuts.greater(0.0);
    let projected = (position.xy() / position.w()).clamp(-1.0, 1.0);
    let projected = is_on_side.xy().select(-1.0, is_on_side.zw().select(1.0, projected));
    let viewport = own.builder().load(StateVar::Viewport);
    ClippedEnd { position, window: (projected * 0.5 + 0.5) * viewport.zw() + viewport.xy(), cut }
}

/// How far a position is inside the left, the bottom, the right and the top plane.
fn side_distances(position: Value<'_>) -> Value<'_> {
    (position.w() + position.xy()).extend(position.w() - position.xy())
}

/// How far a position is inside the near and the far plane.
fn depth_distances(position: Value<'_>) -> Value<'_> {
    (position.w() + position.z()).extend(position.w() - position.z())
}
