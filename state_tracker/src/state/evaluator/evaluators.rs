//! A context's maps and grids, and the vertex that they give at a point.

use afterglow_shader::Attribute;
use glam::Vec2;

use super::{Domain, Grids, Map, Yield};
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

impl State {
    /// The attributes of the vertex at a point of the domain, if a map of positions is enabled. Those that no map
    /// gives have their current values. `normalizes` says whether an automatic normal gets unit length.
    pub fn evaluate(&self, domain: Domain, at: Vec2, normalizes: bool) -> Option<AttributeValues> {
        let position_map = self.enabled_map(domain, POSITION_MAPS)?;
        let position = position_map.sample(at);
        let mut values = self.current.attributes;
        values[Attribute::Position.index()] = position.value;
        for (attribute, choices) in OTHER_MAPS {
            if let Some(map) = self.enabled_map(domain, choices) {
                values[attribute.index()] = map.sample(at).value;
            }
        }
        if domain == Domain::Surface && self.enables.has(Capability::AutoNormal) {
            let is_rational = position_map.target() == MapTarget::Map2Vertex4;
            let normal = if is_rational { position.rational_normal() } else { position.normal() };
            let normal = if normalizes { normal.normalize_or_zero() } else { normal };
            values[Attribute::Normal.index()] = normal.extend(1.0);
        }
        Some(values)
    }

    fn enabled_map(&self, domain: Domain, choices: &[Yield]) -> Option<&Map> {
        let mut targets = choices.iter().map(|&yields| MapTarget::new(domain, yields));
        let enabled = targets.find(|&target| self.enables.has(target.into()))?;
        Some(self.evaluators.map(enabled))
    }
}
