//! A context's maps and grids, and the vertex that they give at a point.

use afterglow_shader::{Attribute, AttributeSet};
use glam::{Vec2, Vec4};

use super::{Domain, Grids, Map, Yield};
use crate::base::limits::VERTEX_ATTRIBS;
use crate::state::{AttributeValues, Capability, MapTarget, State};

/// The maps that can give the position. Of those that are enabled, the first is used.
const POSITION_MAPS: &[Yield] = &[Yield::Vertex4, Yield::Vertex3];

/// The same for each other attribute. The colour index's map is left out, since RGBA mode has no use for it.
const OTHER_MAPS: [(Attribute, &[Yield]); 3] = [
    (Attribute::Color, &[Yield::Color]),
    (Attribute::Normal, &[Yield::Normal]),
    (Attribute::TexCoord(0), &[Yield::TexCoord4, Yield::TexCoord3, Yield::TexCoord2, Yield::TexCoord1]),
];

pub(crate) struct Evaluators {
    /// By [`MapTarget`].
    maps: Vec<Map>,
    pub grids: Grids,
}

impl Default for Evaluators {
    fn default() -> Self {
        Self { maps: MapTarget::ALL.iter().copied().map(Map::initial).collect(), grids: Grids::default() }
    }
}

impl Evaluators {
    pub fn map(&self, target: MapTarget) -> &Map {
        &self.maps[target.index()]
    }

    pub fn define(&mut self, map: &Map) {
        self.maps[map.target().index()].clone_from(map);
    }
}

/// Gives an attribute a value, and its alias too if it is one of `stand_ins`.
fn set(values: &mut AttributeValues, attribute: Attribute, value: Vec4, stand_ins: AttributeSet) {
    values[attribute.index()] = value;
    if let Some(alias) = attribute.alias().filter(|_| stand_ins.contains(attribute)) {
        values[alias.index()] = value;
    }
}

impl State {
    /// The attributes of the vertex at a point of the domain, if a map of positions is enabled. Those that no map
    /// gives have their current values. A vertex program has maps of its own, and normalises for itself.
    pub fn evaluate(
        &self,
        domain: Domain,
        at: Vec2,
        has_program: bool,
        stand_ins: AttributeSet,
    ) -> Option<AttributeValues> {
        let generic_map = |number| self.enabled_map(domain, &[Yield::Attribute(number)]).filter(|_| has_program);
        let position_map = generic_map(0).or_else(|| self.enabled_map(domain, POSITION_MAPS))?;
        let position = position_map.sample(at);
        let mut values = self.current.attributes;
        values[Attribute::Position.index()] = position.value;
        for (attribute, choices) in OTHER_MAPS {
            if let Some(map) = self.enabled_map(domain, choices) {
                set(&mut values, attribute, map.sample(at).value, stand_ins);
            }
        }
        for number in 1..VERTEX_ATTRIBS as u8 {
            if let Some(map) = generic_map(number) {
                set(&mut values, Attribute::Generic(number), map.sample(at).value, stand_ins);
            }
        }
        if domain == Domain::Surface && self.enables.has(Capability::AutoNormal) {
            let is_rational = position_map.target() != MapTarget::Map2Vertex3;
            let normal = if is_rational { position.rational_normal() } else { position.normal() };
            let normal = if has_program { normal } else { normal.normalize_or_zero() };
            set(&mut values, Attribute::Normal, normal.extend(1.0), stand_ins);
        }
        Some(values)
    }

    fn enabled_map(&self, domain: Domain, choices: &[Yield]) -> Option<&Map> {
        let mut targets = choices.iter().map(|&yields| MapTarget::new(domain, yields));
        let enabled = targets.find(|&target| self.enables.has(target.into()))?;
        Some(self.evaluators.map(enabled))
    }
}
