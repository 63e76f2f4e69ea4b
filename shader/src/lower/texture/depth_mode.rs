//! Spreads a depth, or the result of comparing one, by `DEPTH_TEXTURE_MODE` (section 3.8.14).
//!
//! A shadow lookup in a texture that does not compare is undefined, and becomes a plain one.

use crate::ir::{Lookup, Program};
use crate::{DepthMode, LinkKey};

pub(in crate::lower) fn lower(program: &mut Program, key: &LinkKey) {
    program.replace_lookups(
        |lookup| lookup.reference.is_some() || key.sampler(lookup.sampler).depth.is_some(),
        |b, lookup| {
            let depth = key.sampler(lookup.sampler).depth;
            let reference = depth.and_then(|depth| depth.compare).and(lookup.reference);
            let reference =
                reference.map(|r| if key.sampler(lookup.sampler).has_float_depth { r } else { r.saturate() });
            let texel = b.sample(Lookup { reference, ..lookup });
            match depth.map(|depth| depth.mode) {
                None => texel,
                Some(DepthMode::Luminance) => texel.x().splat(3).extend(1.0),
                Some(DepthMode::Intensity) => texel.x().splat(4),
                Some(DepthMode::Alpha) => b.literal([0.0; 3]).extend(texel.x()),
                Some(DepthMode::Red) => texel.x().extend([0.0, 0.0, 1.0]),
            }
        },
    );
}
