//! Filters and compares in the shader, where the GPU's sampler cannot.
//!
//! wgpu filters depth only while comparing it, and then takes no bias, level or gradients. It may not filter 32-bit
//! floats at all, and it has no border texels.

use super::border_texels;
use super::cube::Face;
use super::level::{self, Level};
use crate::ir::{Expr, Lod, Lookup, Program};
use crate::{Builder, Filter, SampleKind, SamplerId, SamplerKey, Value};

/// How a sampler must be bound for all its lookups.
pub(in crate::lower) fn kind(programs: [&Program; 2], id: SamplerId, key: SamplerKey) -> SampleKind {
    let native = |expr: &Expr| match expr {
        Expr::Sample(lookup) if lookup.sampler == id => {
            lookup.reference.is_some() && (lookup.lod == Lod::Implicit || key.filters.ignores_level())
        }
        _ => true,
    };
    match id {
        _ if key.unfilterable || key.border_texels.is_some() => SampleKind::Nearest,
        SamplerId::Unit(_) | SamplerId::Uniform(_) if key.depth.is_none() => SampleKind::Filtering,
        _ if key.depth.is_none() || key.filters.magnifies_longer() => SampleKind::Nearest,
        _ if programs.into_iter().flat_map(Program::exprs).all(native) => SampleKind::Comparison,
        _ => SampleKind::Nearest,
    }
}

pub(in crate::lower) fn lower(program: &mut Program, id: SamplerId, kind: SampleKind, key: SamplerKey) {
    if kind == SampleKind::Filtering && key.filters.magnifies_longer() {
        super::magnify::lower(program, id);
    }
    program.replace_lookups(
        |lookup| lookup.sampler == id && !lookup.is_fetch() && kind != SampleKind::Filtering,
        |b, lookup| match kind {
            SampleKind::Comparison if key.filters.ignores_level() => {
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

fn filter<'b>(b: &'b Builder, lookup: Lookup<Value<'b>>, key: SamplerKey) -> Value<'b> {
    let read = |at: Lookup<Value<'b>>| compare(lookup, key, b.sample(Lookup { reference: None, ..at }));
    let is_plain = !key.filters.weighs_texels() && key.border_texels.is_none();
    if is_plain && key.filters.mipmap != Some(Filter::Linear) {
        return read(lookup);
    }

    let face = Face::read_by(lookup);
    let flat = face.map_or(lookup, |face| face.flatten(lookup));
    level::blend(flat, key.filters, |Level { number, size, linear }| {
        let read_at = |position| {
            let position = match face {
                None => position,
                Some(face) if key.crosses_faces() && !is_plain => face.direction_beyond(position),
                Some(face) => face.direction(position, size),
            };
            read(Lookup { lod: Lod::Level(number), ..lookup.at(position) })
        };
        if is_plain {
            return read_at(flat.position());
        }
        // Each texel is read at its centre, so the sampler still does the wrapping, unless that has to find a border.
        let texel = |index: Value<'b>| {
            let Some(modes) = key.border_texels else { return read_at((index + 0.5) / size) };
            let index = border_texels::wrapped(index, size, key, modes);
            let (in_border, texel) = border_texels::read(flat, face.map(Face::number), number, size, index);
            in_border.select(compare(lookup, key, texel), read_at((index + 0.5) / size))
        };
        // Equation 3.26.
        let u = flat.position() * size - 0.5;
        let u = if key.border_texels.is_some() { border_texels::clamped(u, size, linear, key) } else { u };
        let weights = linear.select(u.fract(), u.fract().round());
        let low = u.floor();
        let high = u.floor() + 1.0;
        let corners = (0..1 << flat.target.axes()).map(|corner| texel(low.with_masked(corner, high))).collect();
        let halve =
            |texels: Vec<Value<'b>>, weight| texels.chunks(2).map(|pair| pair[0].mix(pair[1], weight)).collect();
        weights.components().fold(corners, halve)[0]
    })
}
