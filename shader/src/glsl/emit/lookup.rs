//! Texture lookups.

use super::{Emitter, Result};
use crate::glsl::builtin::{Access, Detail, Lookup};
use crate::glsl::link::ActiveSampler;
use crate::glsl::tree::Expr;
use crate::ir::{self, Lod, Scalar};
use crate::{SamplerId, SamplerTarget, Stage, StateVar, Value};

impl<'b> Emitter<'b> {
    pub(super) fn lookup(&mut self, lookup: Lookup, arguments: &'b [Expr]) -> Result<Value<'b>> {
        let sampler = self.vector(&arguments[0])?;
        let arguments = arguments[1..].iter().map(|argument| self.vector(argument)).collect::<Result<Vec<_>>>()?;
        // A sampler variable that was never assigned holds a slot that may be no such sampler's.
        let known = sampler.literal().map(|slot| slot.ints()[0] as u16);
        if let Some(slot) = known.filter(|&slot| self.samplers.at(slot) == Some(lookup.sampler)) {
            return self.access(lookup, slot, &arguments);
        }
        // The sampler is chosen at run time, so try each one that it could be.
        let scalar = if lookup.access == Access::Size { Scalar::Int } else { Scalar::Float };
        let result = self.b.local(ir::Type::new(scalar, lookup.width));
        for slot in self.samplers_read.clone() {
            self.spend(1)?;
            if self.samplers.at(slot) == Some(lookup.sampler) {
                self.b.begin_if(sampler.equal(i32::from(slot)));
                self.block(|emitter| {
                    emitter.access(lookup, slot, &arguments).map(|texel| emitter.b.store(result, texel))
                })?;
            }
        }
        Ok(self.b.load(result))
    }

    /// `arguments` are those after the sampler.
    fn access(&mut self, lookup: Lookup, slot: u16, arguments: &[Value<'b>]) -> Result<Value<'b>> {
        let id = self.samplers.id(ActiveSampler { slot, ty: lookup.sampler })?;
        let result = match lookup.access {
            Access::Filtered => self.sample(lookup, id, arguments),
            Access::Texel => self.texel(lookup, id, arguments),
            Access::Size => {
                // A draw finds the textures that a program samples. Lowering drops this lookup, as nothing reads it.
                let target = lookup.sampler.target;
                self.b.sample(ir::Lookup::new(id, target, self.b.literal(0.0).splat(target.coordinates())));
                self.level_size(lookup, id, arguments.first().map(|level| level.to_float())).to_int()
            }
        };
        Ok(result.truncate(lookup.width))
    }

    fn sample(&self, lookup: Lookup, id: SamplerId, arguments: &[Value<'b>]) -> Value<'b> {
        let target = lookup.sampler.target;
        let position = arguments[0];
        let last = arguments[arguments.len() - 1];
        let lod = match lookup.detail {
            Detail::Automatic => Lod::Implicit,
            Detail::Bias => self.biased(last),
            Detail::BiasInW => self.biased(position.w()),
            Detail::Level => Lod::Level(arguments[1]),
            Detail::LevelInW => Lod::Level(position.w()),
            Detail::Gradients => Lod::Gradients(arguments[1], arguments[2]),
        };
        let mut sample = ir::Lookup {
            projector: lookup.projective.then(|| position.component(position.ty().width - 1)),
            reference: lookup.reference_component().map(|component| position.component(component)),
            lod,
            ..ir::Lookup::new(id, target, position.truncate(target.coordinates()))
        };
        if lookup.has_offset {
            let texels = if lookup.detail == Detail::Bias { arguments[1] } else { last };
            // Where the GPU chooses the level, the offset is measured in the base level's texels.
            let level = (lookup.detail == Detail::Level).then(|| arguments[1].round());
            let shift = self.normalized(lookup, id, texels.to_float(), level);
            sample = sample.at(sample.position() + sample.projector.map_or(shift, |projector| shift * projector));
        }
        self.b.sample(sample)
    }

    /// A vertex has no derivatives, so its level of detail is the bias alone.
    fn biased(&self, bias: Value<'b>) -> Lod<Value<'b>> {
        if self.stage.stage == Stage::Vertex { Lod::Level(bias) } else { Lod::Bias(bias) }
    }

    /// At the centre of a texel, every filter gives that texel alone.
    fn texel(&self, lookup: Lookup, id: SamplerId, arguments: &[Value<'b>]) -> Value<'b> {
        let level = (lookup.detail == Detail::Level).then(|| arguments[1].to_float());
        let sample = ir::Lookup::new(id, lookup.sampler.target, arguments[0].to_float());
        let mut centre = sample.position() + 0.5;
        if lookup.has_offset {
            centre += arguments[arguments.len() - 1].to_float();
        }
        let lod = level.map_or(Lod::Implicit, Lod::Level);
        self.b.sample(ir::Lookup { lod, ..sample.at(self.normalized(lookup, id, centre, level)) })
    }

    /// A distance in a level's texels, as texture coordinates.
    fn normalized(&self, lookup: Lookup, id: SamplerId, texels: Value<'b>, level: Option<Value<'b>>) -> Value<'b> {
        match lookup.sampler.target {
            SamplerTarget::Rectangle => texels,
            target => texels / self.level_size(lookup, id, level).truncate(target.axes()),
        }
    }

    /// The extent along each axis, and then the number of layers. With no level, it is the base level's.
    fn level_size(&self, lookup: Lookup, id: SamplerId, level: Option<Value<'b>>) -> Value<'b> {
        let target = lookup.sampler.target;
        let base = self.b.load(StateVar::SamplerSize(id));
        let mut size = base.truncate(target.axes());
        if let Some(level) = level {
            size = (size.to_int() >> level.clamp(0.0, base.w()).to_int()).max(1).to_float();
        }
        if target.is_array() { size.extend(base.z()) } else { size }
    }
}
