//! Filters and compares depth textures in the shader, where the GPU's sampler cannot.
//!
//! wgpu filters depth only while comparing it, and then takes no bias, level or gradients.

use super::level::{self, Level};
use crate::ir::{Expr, Lod, Lookup, Program};
use crate::{Builder, Filter, Filters, SampleKind, SamplerId, SamplerKey, SamplerTarget, Value};

/// How a sampler must be bound for all its lookups.
pub(in crate::lower) fn kind(programs: [&Program; 2], id: SamplerId, key: SamplerKey) -> SampleKind {
    let native = |expr: &Expr| match expr {
        Expr::Sample(lookup) if lookup.sampler == id => {
            lookup.reference.is_some() && (lookup.lod == Lod::Implicit || ignores_level(key.filters))
        }
        _ => true,
    };
    match id {
        SamplerId::PixelRectangle | SamplerId::Stipple | SamplerId::Destination(_) => SampleKind::Nearest,
        _ if key.depth.is_none() => SampleKind::Filtering,
        _ if programs.into_iter().flat_map(Program::exprs).all(native) => SampleKind::Comparison,
        _ => SampleKind::Nearest,
    }
}

pub(in crate::lower) fn lower(program: &mut Program, id: SamplerId, kind: SampleKind, key: SamplerKey) {
    program.replace_lookups(
        |lookup| lookup.sampler == id && kind != SampleKind::Filtering,
        |b, lookup| match kind {
            SampleKind::Comparison if ignores_level(key.filters) => {
                b.sample(Lookup { lod: Lod::Level(b.literal(0.0)), ..lookup })
            }
            SampleKind::Nearest => filter(b, lookup, key),
            _ => b.sample(lookup),
        },
    );
}

/// What a lookup makes of one texel: the result of its comparison if it has one, and otherwise the texel.
pub(super) fn compare<'b>(lookup: Lookup<Value<'b>>, key: SamplerKey, texel: Value<'b>) -> Value<'b> {
    match (lookup.reference, key.depth.and_then(|depth| depth.compare)) {
        (Some(reference), Some(function)) => reference.compare(function, texel.x()).to_float().splat(4),
        _ => texel,
    }
}

fn ignores_level(filters: Filters) -> bool {
    filters.mipmap.is_none() && filters.min == filters.mag
}

fn filter<'b>(b: &'b Builder, lookup: Lookup<Value<'b>>, key: SamplerKey) -> Value<'b> {
    let read = |at: Lookup<Value<'b>>| compare(lookup, key, b.sample(Lookup { reference: None, ..at }));
    let Filters { mag, min, mipmap } = key.filters;
    if lookup.target == SamplerTarget::Cube || ![Some(mag), Some(min), mipmap].contains(&Some(Filter::Linear)) {
        return read(lookup);
    }

    level::blend(lookup, key.filters, |Level { number, size, linear }| {
        let texel = |position| read(Lookup { lod: Lod::Level(number), ..lookup.at(position) });
        if mag == Filter::Nearest && min == Filter::Nearest {
            return texel(lookup.position());
        }
        // Equation 3.26. Each texel is read at its centre, so the sampler still does the wrapping.
        let u = lookup.position() * size - 0.5;
        let weights = linear.select(u.fract(), u.fract().round());
        let (low, high) = ((u.floor() + 0.5) / size, (u.floor() + 1.5) / size);
        let corners = (0..1 << lookup.target.axes()).map(|corner| texel(low.with_masked(corner, high))).collect();
        let halve =
            |texels: Vec<Value<'b>>, weight| texels.chunks(2).map(|pair| pair[0].mix(pair[1], weight)).collect();
        weights.components().fold(corners, halve)[0]
    })
}
