//! Fixed function's texture lookups (section 3.8.8), which come before any unit combines colours.

use super::{FragmentKey, UnitKey};
use crate::ir::{Input, Lookup};
use crate::{Builder, MAX_TEXTURE_UNITS, SamplerId, SamplerTarget, Value, Varying};

/// The texel that each unit has looked up, if it is enabled.
pub(super) type Texels<'b> = [Option<Value<'b>>; MAX_TEXTURE_UNITS];

pub(super) fn look_up<'b>(b: &'b Builder, key: &FragmentKey) -> Texels<'b> {
    std::array::from_fn(|unit| {
        let coord_set = key.coord_sets[unit].unwrap_or(unit as u8);
        key.units[unit].map(|unit_key| texel(b, unit as u8, coord_set, unit_key))
    })
}

fn texel(b: &Builder, unit: u8, coord_set: u8, key: UnitKey) -> Value<'_> {
    let strq = b.load(Input::Varying(Varying::TexCoord(coord_set)));
    b.sample(Lookup {
        projector: (key.target != SamplerTarget::Cube).then(|| strq.w()),
        reference: key.shadow.then(|| strq.component(key.target.reference_component())),
        ..Lookup::new(SamplerId::Unit(unit), key.target, strq.truncate(key.target.coordinates()))
    })
}
