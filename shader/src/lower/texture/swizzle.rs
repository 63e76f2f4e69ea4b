//! Rearranges the channels of a lookup's result (`EXT_texture_swizzle`).

use crate::LinkKey;
use crate::ir::Program;

pub(in crate::lower) fn lower(program: &mut Program, key: &LinkKey) {
    program.replace_lookups(
        |lookup| key.sampler(lookup.sampler).swizzle.is_some(),
        |b, lookup| {
            let texel = b.sample(lookup);
            key.sampler(lookup.sampler)
                .swizzle
                .map_or(texel, |swizzle| b.compose(swizzle.map(|channel| channel.of(texel))))
        },
    );
}
