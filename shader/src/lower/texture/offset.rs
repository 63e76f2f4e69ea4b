//! Adds a lookup's offset to its coordinates, where the shader has to know how near the texture's edge it reads.
//!
//! An offset counts texels of the level that is read, so each level is looked up by itself. Any other offset is left to
//! the GPU's sampler.

use super::level::{self, Level};
use crate::LinkKey;
use crate::ir::{Literal, Lod, Lookup, Program, Scalar};

/// A level of detail that a GPU takes for minification, and that adds less than half a step of the next level.
const BARELY_MINIFIED: f32 = 1.0 / 256.0;

pub(in crate::lower) fn lower(program: &mut Program, key: &LinkKey) {
    program.replace_lookups(
        |lookup| lookup.offset != [0; 3] && key.sampler(lookup.sampler).meets_border(),
        |b, lookup| {
            let filters = key.sampler(lookup.sampler).filters;
            let offset = lookup.offset.into_iter().take(lookup.target.axes().into());
            let offset = b.literal(Literal::new(Scalar::Float, offset.map(|texels| f32::from(texels).to_bits())));
            level::blend(lookup, filters, |Level { number, size, .. }| {
                let mut shifted = Lookup { offset: [0; 3], ..lookup.at(lookup.position() + offset / size) };
                if filters.mipmap.is_some() {
                    // Asked for level 0, a GPU uses the magnification filter.
                    let needs_other_filter =
                        level::lambda(lookup).greater(filters.switch_over()) & (filters.mag != filters.min);
                    shifted.lod = Lod::Level(number.max(needs_other_filter.select(BARELY_MINIFIED, 0.0)));
                }
                b.sample(shifted)
            })
        },
    );
}
