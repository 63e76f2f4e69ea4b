//! Fixed function's texture lookups (section 3.8.8), which come before any unit combines colours.

use super::{FragmentKey, UnitKey};
use crate::ir::{Input, Lookup};
use crate::{Builder, MAX_TEXTURE_UNITS, SamplerId, SamplerTarget, StateVar, Value, Varying};

/// The texel that each unit has looked up, if it is enabled.
pub(super) type Texels<'b> = [Option<Value<'b>>; MAX_TEXTURE_UNITS];

pub(super) fn look_up<'b>(b: &'b Builder, key: &FragmentKey) -> Texels<'b> {
    let coordinates =
        |unit: usize| b.load(Input::Varying(Varying::TexCoord(key.coord_sets[unit].unwrap_or(unit as u8))));
    let look_up_at = |unit: usize, strq| key.units[unit].map(|unit_key| texel(b, unit as u8, strq, unit_key));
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
        look_up_at(unit, bump_maps.filter_map(offset_from).fold(coordinates(unit), shift))
    })
}

fn texel<'b>(b: &'b Builder, unit: u8, strq: Value<'b>, key: UnitKey) -> Value<'b> {
    b.sample(Lookup {
        projector: (key.target != SamplerTarget::Cube).then(|| strq.w()),
        reference: key.shadow.then(|| strq.component(key.target.reference_component())),
        ..Lookup::new(SamplerId::Unit(unit), key.target, strq.truncate(key.target.coordinates()))
    })
}
