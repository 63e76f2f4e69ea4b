//! The texture behind each sampler that the stages read.

use std::sync::Arc;

use afterglow_renderer::{Aspect, Format, Sampler, Texture, TextureBinding, TextureDescription};
use afterglow_shader::{SamplerId, SamplerKey, SamplerTarget, Stage};
use smallvec::SmallVec;

use crate::limits::TEXTURE_UNITS;
use crate::state::Dirty;
use crate::texture::Sampled;
use crate::{Context, Result};

/// A sampler whose texture is complete.
pub(super) struct BoundSampler {
    id: SamplerId,
    target: SamplerTarget,
    pub unit: usize,
    key: SamplerKey,
    pub texture: Arc<Sampled>,
}

impl BoundSampler {
    /// All of it that a shader depends on.
    fn shape(&self) -> impl PartialEq + use<> {
        (self.id, self.target, self.key, self.texture.env_format())
    }
}

#[derive(Default)]
pub(super) struct Samplers {
    slots: Vec<BoundSampler>,
    /// The slots before the last change, kept for their room.
    previous: Vec<BoundSampler>,
    pub rectangle: Option<Texture>,
    /// Made when a draw first needs it.
    stipple: Option<Texture>,
}

impl Samplers {
    pub fn slot(&self, id: SamplerId) -> Option<&BoundSampler> {
        self.slots.iter().find(|slot| slot.id == id)
    }

    /// The texture of each unit that applies one.
    pub fn units(&self) -> impl Iterator<Item = (usize, SamplerTarget, &Sampled)> {
        let units = self.slots.iter().filter(|slot| matches!(slot.id, SamplerId::Unit(_)));
        units.map(|slot| (slot.unit, slot.target, &*slot.texture))
    }

    /// The keys that ask something of the shader.
    pub fn keys(&self) -> impl Iterator<Item = (SamplerId, SamplerKey)> {
        self.slots.iter().filter(|slot| slot.key != SamplerKey::default()).map(|slot| (slot.id, slot.key))
    }
}

impl Context {
    pub(super) fn choose_textures(&mut self) -> Result {
        let state = &self.state;
        let stages = &self.derived.stages;
        let samplers = &mut self.derived.samplers;
        std::mem::swap(&mut samplers.slots, &mut samplers.previous);
        let mut failure = Ok(());
        let mut add = |id, target, unit: usize| match self.textures.sampled(unit, target, &mut self.recorder) {
            Ok(None) => {}
            Ok(Some(texture)) => {
                let key = texture.key(state.texturing.lod_bias[unit]);
                samplers.slots.push(BoundSampler { id, target, unit, key, texture });
            }
            Err(error) => failure = Err(error),
        };
        for program in [Stage::Vertex, Stage::Fragment].into_iter().filter_map(|stage| stages.programmed(stage)) {
            for &(id, target) in &*program.samplers {
                match id {
                    SamplerId::Unit(unit) => add(id, target, unit.into()),
                    SamplerId::Uniform(nth) => add(id, target, self.glsl.sampler_unit(nth)),
                    _ => {}
                }
            }
        }
        if !stages.is_programmed(Stage::Fragment) {
            for unit in 0..TEXTURE_UNITS {
                if let Some(target) = state.enables.texture_target(unit) {
                    add(SamplerId::Unit(unit as u8), target, unit);
                }
            }
        }
        if !samplers.slots.iter().map(BoundSampler::shape).eq(samplers.previous.iter().map(BoundSampler::shape)) {
            self.dirty |= Dirty::SAMPLER_KEYS;
        }
        samplers.previous.clear();
        self.dirty |= Dirty::BINDINGS;
        failure?;
        // Making a texture complete may have moved an image that is attached.
        self.update_draw_target()
    }

    pub(super) fn forget_stipple(&mut self) -> Result {
        self.derived.samplers.stipple = None;
        Ok(())
    }

    pub(super) fn bind_textures(&mut self) -> Result {
        let Some(shader) = self.derived.shaders.current() else { return Ok(()) };
        let wanted = &shader.interface().samplers;
        let samplers = &mut self.derived.samplers;
        if samplers.stipple.is_none() && wanted.iter().any(|sampler| sampler.id == SamplerId::Stipple) {
            let texture = self.device.create_texture(&TextureDescription::flat(Format::R8, [32, 32]))?;
            let image = texture.image(0, 0);
            self.recorder.write_texture(&image, Aspect::Color, image.rect(), &self.state.polygon_stipple.texels());
            samplers.stipple = Some(image.texture);
        }
        let plain = |texture| TextureBinding::new(texture, Sampler::NEAREST);
        let bindings = wanted.iter().map(|sampler| match sampler.id {
            SamplerId::PixelRectangle => samplers.rectangle.as_ref().map(plain),
            SamplerId::Stipple => samplers.stipple.as_ref().map(plain),
            SamplerId::UnitBorder(_) | SamplerId::UniformBorder(_) => {
                let slot = samplers.slots.iter().find(|slot| slot.id.border() == sampler.id);
                slot.and_then(|slot| slot.texture.border_table()).map(plain)
            }
            id => samplers.slot(id).map(|slot| slot.texture.binding()),
        });
        self.recorder.set_textures(&bindings.collect::<SmallVec<[_; 4]>>());
        Ok(())
    }
}
