//! Makes a rectangle lookup a 2D one, by dividing its texel coordinates by the size.

use crate::ir::{Lod, Lookup, Program};
use crate::{SamplerTarget, StateVar};

pub(in crate::lower) fn lower(program: &mut Program) {
    program.replace_lookups(
        |lookup| lookup.target == SamplerTarget::Rectangle,
        |b, lookup| {
            let size = b.load(StateVar::SamplerSize(lookup.sampler)).xy();
            let lod = match lookup.lod {
                Lod::Texel(_) => return b.sample(Lookup { target: SamplerTarget::D2, ..lookup }),
                Lod::Gradients(x, y) => Lod::Gradients(x / size, y / size),
                other => other,
            };
            b.sample(Lookup { target: SamplerTarget::D2, coordinates: lookup.coordinates / size, lod, ..lookup })
        },
    );
}
