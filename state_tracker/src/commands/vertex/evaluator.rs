//! The commands of evaluators (section 5.1).

use afterglow_shader::Stage;
use bytemuck::Pod;
use glam::{Vec2, vec2};

use crate::base::client::Source;
use crate::base::{Listed, Number, Result, Value};
use crate::command;
use crate::commands::{Capture, Context};
use crate::state::{Domain, Map, MapAxis, MapQuery, MapTarget};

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

    /// Issues the vertex at a point of the domain. The current values stay as they are.
    pub(super) fn evaluate(&mut self, domain: Domain, at: Vec2) {
        if !self.immediate.is_open() {
            return;
        }
        let has_program = self.objects.programs.active.has(Stage::Vertex);
        let stand_ins = self.objects.programs.aliases(&self.state.enables).stand_ins;
        if let Some(attributes) = self.state.evaluate(domain, at, has_program, stand_ins) {
            self.immediate.add_vertex(&attributes, &self.state);
        }
    }

    /// `glMap1`, with control points of `f32` or `f64`.
    pub fn map1<T: Number + Pod>(&mut self, target: MapTarget, u: MapAxis, points: Source) -> Result<Listed> {
        if target.domain() != Domain::Curve {
            return Err(invalid_enum!("glMap1 cannot define a two-dimensional map"));
        }
        self.define_map(&Map::read::<T>(target, [u, MapAxis::CONSTANT], points)?)
    }

    /// `glMap2`, with control points of `f32` or `f64`.
    pub fn map2<T: Number + Pod>(&mut self, target: MapTarget, axes: [MapAxis; 2], points: Source) -> Result<Listed> {
        if target.domain() != Domain::Surface {
            return Err(invalid_enum!("glMap2 cannot define a one-dimensional map"));
        }
        self.define_map(&Map::read::<T>(target, axes, points)?)
    }

    #[command(listed)]
    fn define_map(&mut self, map: &Map) -> Result {
        if self.state.texturing.active.index() != 0 {
            return Err(invalid_operation!("a map can be defined only while texture unit 0 is active"));
        }
        self.state.evaluators.define(map);
        Ok(())
    }

    /// `glGetMap`
    #[command]
    pub fn get_map(&mut self, target: MapTarget, query: MapQuery) -> Result<Value> {
        Ok(self.state.evaluators.map(target).get(query))
    }
}

impl Capture for Map {
    type Kept = Self;

    fn capture(&self, _: &Context) -> Result<Self> {
        Ok(self.clone())
    }
}
