//! Fixed function's texture lookups (section 3.8.8), which come before any unit combines colours.

use super::texture_shaders::{self, TexelType};
use super::{FragmentKey, UnitKey};
use crate::ir::{Input, Lookup};
use crate::{Builder, MAX_TEXTURE_UNITS, SamplerId, SamplerTarget, StateVar, Value, Varying};

/// The texel that each unit has looked up, if it is enabled.
pub(super) type Texels<'b> = [Option<Value<'b>>; MAX_TEXTURE_UNITS];

pub(super) fn look_up<'b>(b: &'b Builder, key: &FragmentKey) -> Texels<'b> {
    if let Some(stages) = &key.texture_shaders {
        return texture_shaders::run(b, key, stages);
    }
    let coordinates = |unit| coordinates(b, key, unit);
    let look_up_at =
        |unit: usize, strq| key.units[unit].map(|unit_key| conventional_texel(b, unit as u8, strq, unit_key));
    // What a bump map adds to the s and t of another unit (`ATI_envmap_bumpmap`).
    let offset_from = |unit: usize| {
        let bump = look_up_at(unit, coordinates(unit))?.xy();
        let matrix = b.load(StateVar::BumpMatrix(unit as u8));
        Some(bump.dot(matrix.xy()).extend(bump.dot(matrix.swizzle(&[2, 3]))))
    };
    std::array::from_fn(|unit| {
        key.units[unit]?;
        if key.bump_targets[unit].is_some() {
            return Some(b.literal([0.0, 0.0, 0.0, 1.0]));
        }
        let bump_maps = (0..MAX_TEXTURE_UNITS).filter(|&other| key.bump_targets[other] == Some(unit as u8));
        // An offset counts after the division by q.
        let shift = |strq: Value<'b>, offset: Value<'b>| strq + (offset * strq.w()).extend([0.0, 0.0]);
        let texel = look_up_at(unit, bump_maps.filter_map(offset_from).fold(coordinates(unit), shift))?;
        Some(as_color(texel, key.texel_types[unit]))
    })
}

/// The coordinates that a unit looks up with.
pub(super) fn coordinates<'b>(b: &'b Builder, key: &FragmentKey, unit: usize) -> Value<'b> {
    b.load(Input::Varying(Varying::TexCoord(key.coord_sets[unit].unwrap_or(unit as u8))))
}

/// The colour that a texel stands for (NV_texture_shader, table 3.D).
pub(super) fn as_color(texel: Value<'_>, ty: TexelType) -> Value<'_> {
    match ty {
        TexelType::OffsetsMagnitudeIntensity => texel.w().splat(4),
        _ if ty.is_color() => texel,
        _ => texel.builder().literal([0.0; 4]),
    }
}

pub(super) fn conventional_texel<'b>(b: &'b Builder, unit: u8, strq: Value<'b>, key: UnitKey) -> Value<'b> {
    b.sample(Lookup {
        projector: (key.target != SamplerTarget::Cube).then(|| strq.w()),
        reference: key.shadow.then(|| strq.component(key.target.reference_component())),
        ..Lookup::new(SamplerId::Unit(unit), key.target, strq.truncate(key.target.coordinates()))
    })
}
