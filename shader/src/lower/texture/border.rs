//! `GL_CLAMP` and borders of any colour (section 3.8.7).
//!
//! The sampler clamps to the edge, so it reads an edge texel wherever GL reads the border. A filter is separable, so
//! the share of those reads is a product over the axes, and one blend puts the border in their place. The lookup itself
//! stays as it is and keeps its anisotropy. That is exact within a level; between two levels the shares are blended.

use super::level::{self, Level};
use crate::ir::{Binary, Lookup, Program, mask_of};
use crate::{Builder, LinkKey, SamplerKey, SamplerTarget, StateVar, Value};

pub(in crate::lower) fn lower(program: &mut Program, key: &LinkKey) {
    program.replace_lookups(
        |lookup| {
            let key = key.sampler(lookup.sampler);
            lookup.target != SamplerTarget::Cube
                && !lookup.is_fetch()
                && key.border_texels.is_none()
                && key.meets_border()
        },
        |b, lookup| sample(b, lookup, key.sampler(lookup.sampler)),
    );
}

fn sample<'b>(b: &'b Builder, lookup: Lookup<Value<'b>>, key: SamplerKey) -> Value<'b> {
    let [clamp, border] = [key.clamp, key.border].map(|flags| mask_of(flags) & ((1 << lookup.target.axes()) - 1));
    let position = lookup.position();
    let texel = b.sample(lookup.at(position.with_masked(clamp & !border, position.saturate())));
    if border == 0 {
        return texel;
    }

    // How far inside the nearer edge the lookup is, in widths of the texture.
    let margin = position.min(1.0 - position);
    let margin = margin.with_masked(clamp, margin.max(0.0));
    let nearest = (position.greater_equal(0.0) & position.less(1.0)).to_float().with_masked(clamp, 1.0);
    let bordered: Vec<u8> = (0..lookup.target.axes()).filter(|n| border >> n & 1 != 0).collect();
    let inside = level::blend(lookup, key.filters, |Level { size, linear, .. }| {
        linear.select((margin * size + 0.5).saturate(), nearest).swizzle(&bordered).reduce(Binary::Multiply)
    });

    let color = b.load(StateVar::SamplerBorder(lookup.sampler));
    super::filter::compare(lookup, key, color).mix(texel, inside)
}
