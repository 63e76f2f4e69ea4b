//! Evaluators: vertices from polynomials (section 5.1).

mod bezier;
mod grid;
mod map;

use afterglow_shader::Attribute;
use glam::{Vec2, vec2};

pub use bezier::MAX_EVAL_ORDER;
pub(crate) use grid::Grids;
use map::{Domain, Map, Yield};
pub use map::{MapAxis, MapQuery};

use crate::state::Capability;
pub use crate::state::MapTarget;
use crate::{Context, Result, command};

/// The maps that can stand for each attribute, with the one that prevails first. An index is of no use in RGBA mode.
const POSITION_MAPS: &[Yield] = &[Yield::Vertex4, Yield::Vertex3];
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

impl Context {
    /// `glEvalCoord1`
    #[command(listed, inside)]
    pub fn eval_coord1(&mut self, u: f32) -> Result {
        self.evaluate(Domain::Curve, vec2(u, 0.0));
        Ok(())
    }

    /// `glEvalCoord2`
    #[command(listed, inside)]
    pub fn eval_coord2(&mut self, at: Vec2) -> Result {
        self.evaluate(Domain::Surface, at);
        Ok(())
    }

    fn enabled_map(&self, domain: Domain, choices: &[Yield]) -> Option<MapTarget> {
        let mut targets = choices.iter().map(|&yields| MapTarget::new(domain, yields));
        targets.find(|&target| self.state.enables.has(target.into()))
    }

    /// Issues the vertex at a point of the domain. The current values are as before afterwards.
    fn evaluate(&mut self, domain: Domain, at: Vec2) {
        let Some(vertex_map) = self.enabled_map(domain, POSITION_MAPS) else { return };
        let position = self.evaluators.maps[vertex_map as usize].sample(at);
        let saved = OTHER_MAPS.map(|(attribute, _)| (attribute, self.state.current.get(attribute)));
        for (attribute, choices) in OTHER_MAPS {
            if let Some(target) = self.enabled_map(domain, choices) {
                self.attribute_now(attribute, self.evaluators.maps[target as usize].sample(at).value);
            }
        }
        if domain == Domain::Surface && self.state.enables.has(Capability::AutoNormal) {
            let is_rational = vertex_map == MapTarget::Map2Vertex4;
            let normal = if is_rational { position.rational_normal() } else { position.normal() };
            let normal = if self.derived.has_vertex_program() { normal } else { normal.normalize_or_zero() };
            self.attribute_now(Attribute::Normal, normal.extend(1.0));
        }
        self.attribute_now(Attribute::Position, position.value);
        saved.into_iter().for_each(|(attribute, value)| self.attribute_now(attribute, value));
    }
}
