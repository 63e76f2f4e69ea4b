//! Clamps a float texture's filtered texel, as fixed function does (`ARB_texture_float`).

use crate::LinkKey;
use crate::ir::Program;

pub(in crate::lower) fn lower(program: &mut Program, key: &LinkKey) {
    program.replace_lookups(|lookup| key.sampler(lookup.sampler).saturate, |b, lookup| b.sample(lookup).saturate());
}
