//! Gives zero for a fetch of a texel that does not exist.
//!
//! `EXT_gpu_shader4` leaves that undefined. Filters that read a texel's neighbours do it at every edge, and get zero from
//! Mesa and NVIDIA. The GPU itself is asked only for texels that exist, since its APIs promise nothing about others.

use crate::StateVar;
use crate::ir::{Lod, Lookup, Program};

pub(in crate::lower) fn lower(program: &mut Program) {
    program.replace_lookups(Lookup::is_fetch, |b, lookup| {
        let Lod::Texel(level) = lookup.lod else { return b.sample(lookup) };
        let nearest_level = level.clamp(0.0, b.load(StateVar::SamplerSize(lookup.sampler)).w());
        let size = b.level_size(lookup.sampler, lookup.target, Some(nearest_level));
        let nearest = lookup.coordinates.clamp(0.0, size - 1.0);
        let texel = b.sample(Lookup { coordinates: nearest, lod: Lod::Texel(nearest_level), ..lookup });
        let exists = nearest.equal(lookup.coordinates).all() & nearest_level.equal(level);
        exists.select(texel, 0.0)
    });
}
