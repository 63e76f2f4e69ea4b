//! Level of detail and mipmap selection (section 3.8.8), for the passes that must know what the sampler will do.

use crate::ir::{Lod, Lookup};
use crate::{Filter, Filters, StateVar, Value};

/// A mipmap level that a lookup reads.
#[derive(Clone, Copy)]
pub(super) struct Level<'b> {
    /// Counted from the base level.
    pub number: Value<'b>,
    /// Its size along each axis.
    pub size: Value<'b>,
    /// Whether it is filtered linearly, a bool.
    pub linear: Value<'b>,
}

/// What `at` gives for the level that a lookup reads, or the blend of what it gives for the two.
pub(super) fn blend<'b>(lookup: Lookup<Value<'b>>, filters: Filters, at: impl Fn(Level<'b>) -> Value<'b>) -> Value<'b> {
    let b = lookup.coordinates.builder();
    let state = b.load(StateVar::SamplerSize(lookup.sampler));
    let size = state.truncate(lookup.target.axes());
    let lambda = lambda(lookup);
    let minified = lambda.greater(filters.switch_over());
    let linear = minified.select(filters.min == Filter::Linear, filters.mag == Filter::Linear);
    let lambda = if filters.magnifies_longer() { minified.select(lambda, 0.0) } else { lambda };

    let level = |number: Value<'b>| at(Level { number, size: (size * (-number).exp2()).floor().max(1.0), linear });
    let d = lambda.clamp(0.0, state.w());
    match filters.mipmap {
        None => at(Level { number: b.literal(0.0), size, linear }),
        Some(Filter::Nearest) => level((d - 0.5).ceil()),
        Some(Filter::Linear) => level(d.floor()).mix(level(d.floor() + 1.0), d.fract()),
    }
}

/// A level of detail that is `bias` more.
pub(in crate::lower) fn biased<'b>(lod: Lod<Value<'b>>, bias: Value<'b>) -> Lod<Value<'b>> {
    match lod {
        Lod::Implicit => Lod::Bias(bias),
        Lod::Bias(own) => Lod::Bias(own + bias),
        Lod::Level(level) => Lod::Level(level + bias),
        Lod::Gradients(x, y) => Lod::Gradients(x * bias.exp2(), y * bias.exp2()),
        Lod::Texel(_) => lod,
    }
}

/// Equations 3.18 and 3.21.
pub(super) fn lambda<'b>(lookup: Lookup<Value<'b>>) -> Value<'b> {
    let size = lookup.coordinates.builder().load(StateVar::SamplerSize(lookup.sampler)).truncate(lookup.target.axes());
    let implicit = || from_gradients(lookup.position().ddx() * size, lookup.position().ddy() * size);
    let unclamped = match lookup.lod {
        Lod::Implicit => implicit(),
        Lod::Bias(bias) => implicit() + bias,
        Lod::Level(level) | Lod::Texel(level) => level,
        Lod::Gradients(x, y) => from_gradients(x * size, y * size),
    };
    let range = size.builder().load(StateVar::SamplerLod(lookup.sampler));
    unclamped.clamp(range.y(), range.z())
}

/// log₂ ρ, from derivatives in texels.
fn from_gradients<'b>(x: Value<'b>, y: Value<'b>) -> Value<'b> {
    0.5 * x.dot(x).max(y.dot(y)).max(f32::MIN_POSITIVE).log2()
}
