//! Bounds the area that lavapipe's anisotropic filter reads.
//!
//! In Mesa 22.3 that filter visits every texel between the coordinates of the 2×2 pixels that are shaded together. A
//! coarser level normally keeps that to a few dozen, but the levels run out. And at the edge of a sliver that is seen
//! from the side, a pixel that is shaded only for its derivatives can have coordinates billions of texels away, so that
//! the draw never ends. Pulling such a pixel towards its neighbours leaves every ordinary lookup exactly as it was.

use crate::ir::{Input, Lookup, Program};
use crate::{Builder, LinkKey, SamplerTarget, StateVar, Value};

/// How many texels of the last level may lie between neighbouring pixels. A degree of 16 needs 32.
const MOST_TEXELS: f32 = 64.0;

/// Beyond this, a coordinate's rounding alone is many texels of a large texture.
const MOST_COORDINATE: f32 = 65536.0;

pub(in crate::lower) fn lower(fragment: &mut Program, key: &LinkKey) {
    fragment.replace_lookups(
        |lookup| {
            let sampler = key.sampler(lookup.sampler);
            // A cube map's coordinates are all on one face by the time that they are filtered. One that is read as
            // layers has no anisotropy.
            let is_cube = lookup.target == SamplerTarget::Cube || sampler.within_face;
            sampler.bound_footprint && !is_cube && !lookup.is_fetch()
        },
        sample,
    );
}

fn sample<'b>(b: &'b Builder, lookup: Lookup<Value<'b>>) -> Value<'b> {
    // Which column and row of the 2×2 this pixel is in: 0 or 1.
    let place = (b.load(Input::FragCoord).xy() * 0.5).fract().greater_equal(0.5).to_float();
    let with = |st: Value<'b>| {
        let coordinates = b.compose(st.components().chain(lookup.coordinates.components().skip(2)));
        Lookup { coordinates, ..lookup }
    };
    // NaN fails this too. What stands in for it differs from pixel to pixel, so that the last level is read.
    let own = lookup.coordinates.xy();
    let own = own.abs().less(MOST_COORDINATE).select(own, place * MOST_COORDINATE);

    let reach = MOST_TEXELS * b.load(StateVar::SamplerCoarsestTexel(lookup.sampler)).xy();
    let first_in_row = own - own.ddx() * place.x();
    let first = first_in_row - first_in_row.ddy() * place.y();
    b.sample(with(own.clamp(first - reach, first + reach)))
}
