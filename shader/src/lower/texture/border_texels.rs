//! The texels around an image that was given with a border (section 3.8.8). They lie in a table of their own.

use crate::ir::{Binary, Lookup, mask_of};
use crate::{BORDER_TABLE_WIDTH, SamplerKey, SamplerTarget, StateVar, Value, Wrap};

/// The position in texels that a filter centres on, after the clamping of `GL_CLAMP`.
pub(super) fn clamped<'b>(u: Value<'b>, size: Value<'b>, linear: Value<'b>, key: SamplerKey) -> Value<'b> {
    // By equation 3.23, the nearest texel to s = 1 is the last one inside.
    let last = linear.select(size - 0.5, size - 1.0);
    u.with_masked(mask_of(key.clamp), u.clamp(-0.5, last))
}

/// A texel's coordinates after wrapping. Along an axis that has a border, they run from -1 to `size`.
pub(super) fn wrapped<'b>(texel: Value<'b>, size: Value<'b>, key: SamplerKey, modes: [Wrap; 3]) -> Value<'b> {
    let modulo = |i: Value<'b>, period: Value<'b>| i - ((i + 0.5) / period).floor() * period;
    let wrap = |((i, size), axis): ((Value<'b>, Value<'b>), usize)| match modes[axis] {
        _ if key.border[axis] => i.clamp(-1.0, size),
        Wrap::Repeat => modulo(i, size),
        Wrap::MirroredRepeat => modulo(i, 2.0 * size).min(modulo(-1.0 - i, 2.0 * size)),
        Wrap::ClampToEdge => i.clamp(0.0, size - 1.0),
    };
    texel.builder().compose(texel.components().zip(size.components()).zip(0..).map(wrap))
}

/// Whether a wrapped texel of a level of `size` lies in the border, and if so its value. `face` is set for a cube map,
/// whose lookup has been made 2D.
pub(super) fn read<'b>(
    lookup: Lookup<Value<'b>>,
    face: Option<Value<'b>>,
    level: Value<'b>,
    size: Value<'b>,
    texel: Value<'b>,
) -> (Value<'b>, Value<'b>) {
    let b = texel.builder();
    let axes = lookup.target.axes();
    let base = b.load(StateVar::SamplerSize(lookup.sampler));
    let level = level.min(base.w());
    let image = match (face, lookup.target) {
        (Some(face), _) => level * 6.0 + face,
        (None, SamplerTarget::D1Array | SamplerTarget::D2Array) => {
            level * base.z() + lookup.coordinates.component(axes).round().clamp(0.0, base.z() - 1.0)
        }
        _ => level,
    };
    let span = base.truncate(axes).reduce(Binary::Max) + 2.0;
    let beyond = texel.greater_equal(size);
    let outside = texel.less(0.0) | beyond;
    let entry = (0..axes).fold(b.literal(0.0), |other, axis| {
        let side = (image * f32::from(axes) + f32::from(axis)) * 2.0 + beyond.component(axis).to_float();
        let across = (0..axes).filter(|&n| n != axis).map(|n| texel.component(n) + 1.0);
        outside.component(axis).select(across.fold(side, |entry, coordinate| entry * span + coordinate), other)
    });
    let width = BORDER_TABLE_WIDTH as f32;
    let row = (entry / width).floor();
    (outside.any(), b.fetch(lookup.sampler.border(), (entry - row * width).extend(row)))
}
