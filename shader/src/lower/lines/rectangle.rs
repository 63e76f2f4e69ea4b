//! Antialiased and multisampled segments, which are rectangles (sections 3.4.2 and 3.4.4).

use super::{Corner, is_at_end, side, store_varying};
use crate::{Builder, LineKey, LineShape, StateVar, Value, Varying};

/// A segment that is shorter than this, in pixels, has no direction that a rasteriser could resolve.
const LEAST_LENGTH: f32 = 1.0 / 256.0;

/// Every GPU places a vertex at least this finely.
const COARSEST_SUBPIXEL: f32 = 1.0 / 16.0;

/// This is taken off the coverage, so that rounding makes no fragment of a pixel that only borders on the line.
const ROUNDING: f32 = 1.0 / 4096.0;

pub(super) fn corner<'b>(b: &'b Builder, line: LineKey, [start, end]: [Value<'b>; 2]) -> Corner<'b> {
    let length = (end - start).length();
    let along = (end - start) / length;
    let to_left = (-along.y()).extend(along.x());
    let half_width = b.load(StateVar::LineWidth).x() * 0.5;
    let has_fragments = length.greater(LEAST_LENGTH);
    let corner_at = |margin: f32| {
        let middle = is_at_end(b).select(end + along * margin, start - along * margin);
        middle + to_left * ((half_width + margin) * side(b))
    };
    let t = is_at_end(b).to_float();
    if line.shape == LineShape::Multisampled {
        return Corner { at: corner_at(0.0), t, has_fragments };
    }

    // A smooth line also produces the fragments that it only touches. Its corners are put where no rasteriser moves them,
    // and the coverage is worked out for those places, so that it does not depend on the GPU's precision.
    let at = (corner_at(0.5 + COARSEST_SUBPIXEL) / COARSEST_SUBPIXEL).round() * COARSEST_SUBPIXEL;
    let distance_along = (at - start).dot(along);
    let distance_left = (at - start).dot(to_left);
    let inside = [half_width + distance_left, half_width - distance_left, distance_along, length - distance_along];
    store_varying(b, Varying::Coverage, b.compose(inside) + (0.5 - ROUNDING));
    Corner { at, t, has_fragments }
}
