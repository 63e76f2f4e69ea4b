//! The pair of shaders that a draw runs: its two programs, lowered for the rest of the state.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Weak};

use afterglow_renderer::{Compare, Device, Shader, Topology};
use afterglow_shader::ir::Program;
use afterglow_shader::{AttributeSet, Capabilities, LinkKey, Lowered, PointKey, PointShape, Stage};

use super::Route;
use super::cache::SweptCache;
use super::constants::Dependencies;
use super::update::Shape;
use crate::state::{Capability, Dirty, ShadeModel, SpriteOrigin};
use crate::{Context, Options, Result};

/// A program by its identity. It does not keep the program, but no other can take its address.
#[derive(Clone)]
struct ProgramId(Weak<Program>);

impl ProgramId {
    fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl PartialEq for ProgramId {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for ProgramId {}

impl Hash for ProgramId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

type Key = ([ProgramId; 2], LinkKey);

/// A shader, and the state that its constants come from.
struct LinkedShader {
    shader: Shader,
    dependencies: Dependencies,
}

#[derive(Default)]
pub(super) struct Shaders {
    current: Option<(Key, Shader)>,
    /// Of the current shader.
    pub attributes: AttributeSet,
    pub dependencies: Dependencies,
    /// A failure is kept too, as the program will try again in every frame.
    by_key: SweptCache<Key, Result<Arc<LinkedShader>>, 8192>,
    /// Keys that differ only in state that the programs do not read lower to the same code, and share its pipelines.
    /// An entry dies with the last key that leads to it.
    by_code: SweptCache<Lowered, Arc<LinkedShader>, 2048>,
}

impl Shaders {
    pub fn current(&self) -> Option<&Shader> {
        self.current.as_ref().map(|(_, shader)| shader)
    }

    /// Lowers two programs under `key`, and finds or makes the shader that has that code.
    fn link(
        &mut self,
        device: &Device,
        options: &Options,
        [vertex, fragment]: [&Program; 2],
        key: &LinkKey,
    ) -> Result<Arc<LinkedShader>> {
        let lowered = Lowered::new(vertex, fragment, key).map_err(|error| invalid_operation!("{error}"))?;
        if let Some(known) = self.by_code.get(&lowered) {
            return Ok(known.clone());
        }
        for observer in &options.shader_observers {
            observer.linked(vertex, fragment, key);
        }
        let shader = device.create_shader(lowered.translate());
        let linked = Arc::new(LinkedShader { dependencies: Dependencies::of(shader.interface()), shader });
        self.by_code.insert(lowered, linked.clone(), |_, linked| Arc::strong_count(linked) > 1);
        Ok(linked)
    }
}

impl Context {
    pub(super) fn choose_shader(&mut self) -> Result {
        let link_key = self.link_key();
        let stages = &self.derived.stages;
        let shaders = &mut self.derived.shaders;
        let vertex = match self.derived.shape {
            Shape::Plain(_) if self.derived.flat_quads => {
                let stage = stages.get(Stage::Vertex);
                stage.for_flat_quads().program.as_ref().unwrap_or(&stage.program)
            }
            Shape::Plain(_) => &stages.get(Stage::Vertex).program,
            Shape::Expanded(_) | Shape::Pixels(_) => &stages.pass_through,
        };
        let fragment = &stages.get(Stage::Fragment).program;
        let key = ([vertex, fragment].map(|program| ProgramId(Arc::downgrade(program))), link_key);
        if shaders.current.as_ref().is_some_and(|(current, _)| *current == key) {
            return Ok(());
        }
        let linked = match shaders.by_key.get(&key) {
            Some(known) => known.clone(),
            None => {
                let linked = shaders.link(&self.device, &self.options, [vertex, fragment], &key.1);
                let is_alive = |(programs, _): &Key, _: &_| programs.iter().all(ProgramId::is_alive);
                shaders.by_key.insert(key.clone(), linked.clone(), is_alive);
                linked
            }
        }?;
        shaders.attributes = linked.shader.interface().attributes;
        shaders.dependencies = linked.dependencies;
        shaders.current = Some((key, linked.shader.clone()));
        self.dirty |= Dirty::SHADER;
        Ok(())
    }

    fn link_key(&self) -> LinkKey {
        let state = &self.state;
        let shape = self.derived.shape;
        let target = self.framebuffers.target();
        let on = |capability| state.enables.has(capability);
        let alpha_func = state.color_buffer.alpha_func;
        let mut key = LinkKey {
            capabilities: Capabilities {
                clip_distances: self.device.features().clip_distances,
                max_varyings: self.device.limits().inter_stage_vectors as u8,
                specializes_on_uniforms: self.device.features().specializes_on_uniforms,
            },
            facing: shape.facing(),
            points: if self.derived.route == Route::Squares { self.point_key() } else { None },
            point_list: shape.is_points(),
            fog: on(Capability::Fog).then_some(state.fog.mode),
            alpha_test: (on(Capability::AlphaTest) && state.color_buffer.alpha_func != Compare::Always)
                .then_some(alpha_func),
            samplers: self.derived.samplers.keys().collect(),
            targets: target.keys(),
            depth_buffer: target.depth.is_some(),
            scale: (target.scale > 1).then_some(target.scale as u8),
            ..LinkKey::default()
        };
        match shape {
            Shape::Plain(topology) => {
                key.clip_planes = self.clip_planes_in_force();
                key.multisample = key.clip_planes != 0 && self.is_multisampled();
                key.flat = state.lighting.shade_model == ShadeModel::Flat && topology != Topology::Points;
                key.two_sided = self.has_back_colors() && topology == Topology::Triangles;
                key.polygon_stipple = on(Capability::PolygonStipple) && topology == Topology::Triangles;
            }
            Shape::Expanded(expansion) => {
                key.coverage = expansion.coverage;
                key.polygon_stipple = expansion.polygon_stipple;
                key.extrapolated = self.needs_whole_pixels();
            }
            Shape::Pixels(source) => key.pixels = Some(source),
        }
        self.derived.output.complete(&mut key);
        key
    }

    /// How points are spread into squares, unless they are the GPU's own single pixels.
    pub(super) fn point_key(&self) -> Option<PointKey> {
        let point = &self.state.point;
        let multisample = self.is_multisampled();
        let on = |capability| self.state.enables.has(capability);
        let mut key = PointKey { multisample, whole_pixels: self.needs_whole_pixels(), ..PointKey::default() };
        key.program_size = match self.derived.stages.is_programmed(Stage::Vertex) {
            true => on(Capability::VertexProgramPointSize),
            false => point.is_attenuated() || self.arrays.has_point_sizes,
        };
        if on(Capability::PointSprite) {
            key.shape = PointShape::Sprite;
            key.coord_replace = point.coord_replace.iter().rev().fold(0, |bits, &on| bits << 1 | u8::from(on));
            key.lower_left = point.sprite_origin == SpriteOrigin::LowerLeft;
        } else if on(Capability::PointSmooth) && !multisample {
            key.shape = PointShape::Smooth;
        }
        let is_finer = self.framebuffers.target().oversampling() > 1;
        key.on_grid = is_finer && key.shape == PointShape::Aliased && !multisample;
        let is_pixel = point.size.min(point.size_max).max(point.size_min) < 1.5;
        (key != PointKey::default() || !is_pixel).then_some(key)
    }
}
