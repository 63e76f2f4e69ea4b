//! Reads a 2D texture from its layer of an array, so that draws of many small textures can be one GPU draw.

use crate::ir::{Lookup, Program};
use crate::{LinkKey, SamplerId, SamplerTarget, StateVar};

/// The target that is bound for a lookup of `target`.
pub(super) fn bound_target(id: SamplerId, target: SamplerTarget, key: &LinkKey) -> SamplerTarget {
    let sampler = key.sampler(id);
    match target {
        SamplerTarget::D2 | SamplerTarget::Rectangle if sampler.is_layer => SamplerTarget::D2Array,
        SamplerTarget::Cube if sampler.within_face => SamplerTarget::D2Array,
        _ => target,
    }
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
