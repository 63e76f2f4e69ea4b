//! Adds the LOD bias of the texture and its unit (section 3.8.8), which wgpu's samplers lack. In the vertex stage,
//! which has no derivatives, the level before any bias is 0.

use super::level;
use crate::ir::{Lod, Lookup, Program};
use crate::{LinkKey, Stage, StateVar};

pub(in crate::lower) fn lower(program: &mut Program, key: &LinkKey) {
    let vertex = program.stage() == Stage::Vertex;
    program.replace_lookups(
        |lookup| vertex || key.sampler(lookup.sampler).bias,
        |b, lookup| {
            let biased = key.sampler(lookup.sampler).bias;
            let bias = if biased { b.load(StateVar::SamplerLod(lookup.sampler)).x() } else { b.literal(0.0) };
            let lod = match lookup.lod {
                Lod::Implicit if vertex => Lod::Level(bias),
                Lod::Bias(own) if vertex => Lod::Level(own + bias),
                lod => level::biased(lod, bias),
            };
            b.sample(Lookup { lod, ..lookup })
        },
    );
}
