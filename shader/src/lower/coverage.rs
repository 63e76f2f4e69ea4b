//! Antialiasing (sections 3.2 and 3.11): a fragment's coverage multiplies its alpha.

use crate::ir::{Input, Program};
use crate::{Builder, LinkKey, Value, Varying};

/// Applies the coverage of a smooth line or polygon.
pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    if key.coverage {
        apply(fragment, |b| {
            let inside = b.load(Input::Varying(Varying::Coverage)).saturate();
            let between = (inside.swizzle(&[0, 2]) + inside.swizzle(&[1, 3]) - 1.0).max(0.0);
            between.x() * between.y()
        });
    }
}

/// Multiplies each alpha by a coverage. Where that is 0 there is no fragment.
pub(super) fn apply(fragment: &mut Program, coverage: impl Fn(&Builder) -> Value<'_>) {
    fragment.append(|b| b.discard_if(coverage(b).less_equal(0.0)));
    fragment.update_colors(|b, color| color.xyz().extend(color.w().saturate() * coverage(b)));
}
