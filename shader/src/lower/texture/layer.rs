//! Reads a 2D texture from its layer of an array, so that draws of many small textures can be one GPU draw.

use crate::ir::{Lookup, Program};
use crate::{LinkKey, SamplerId, SamplerTarget, StateVar};

/// The target that is bound for a lookup of `target`.
pub(super) fn bound_target(id: SamplerId, target: SamplerTarget, key: &LinkKey) -> SamplerTarget {
    let is_flat = matches!(target, SamplerTarget::D2 | SamplerTarget::Rectangle);
    if is_flat && key.sampler(id).is_layer { SamplerTarget::D2Array } else { target }
}

pub(in crate::lower) fn lower(program: &mut Program, key: &LinkKey) {
    program.replace_lookups(
        |lookup| bound_target(lookup.sampler, lookup.target, key) != lookup.target,
        |b, lookup| {
            let coordinates = lookup.coordinates.extend(b.load(StateVar::SamplerLayer(lookup.sampler)).x());
            b.sample(Lookup { target: SamplerTarget::D2Array, coordinates, ..lookup })
        },
    );
}
