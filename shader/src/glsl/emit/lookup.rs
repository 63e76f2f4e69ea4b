//! Texture lookups.

use super::{Emitter, Result};
use crate::glsl::builtin::{Access, Detail, Lookup};
use crate::glsl::link::ActiveSampler;
use crate::glsl::tree::Expr;
use crate::ir::{self, Lod, TEXEL_OFFSETS};
use crate::{SamplerId, SamplerTarget, Stage, Value};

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
        let result = self.b.local(ir::Type::new(lookup.result().stored_as(), lookup.width));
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
                self.b.level_size(id, target, arguments.first().map(|level| level.to_float()))
            }
        };
        Ok(result.truncate(lookup.width).convert(lookup.result().stored_as()))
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
        match offset_among(lookup, arguments) {
            None => {}
            Some(texels) if let Some(offset) = sampler_offset(texels, target) => sample.offset = offset,
            // An offset that no sampler takes is measured in the base level's texels, unless the call names a level.
            Some(texels) => {
                let level = (lookup.detail == Detail::Level).then(|| arguments[1].round());
                let mut shift = texels.to_float();
                if target != SamplerTarget::Rectangle {
                    shift /= self.b.level_size(id, target, level).truncate(target.axes());
                }
                sample = sample.at(sample.position() + sample.projector.map_or(shift, |projector| shift * projector));
            }
        }
        self.b.sample(sample)
    }

    /// A vertex has no derivatives, so its level of detail is the bias alone.
    fn biased(&self, bias: Value<'b>) -> Lod<Value<'b>> {
        if self.stage.stage == Stage::Vertex { Lod::Level(bias) } else { Lod::Bias(bias) }
    }

    fn texel(&self, lookup: Lookup, id: SamplerId, arguments: &[Value<'b>]) -> Value<'b> {
        let level = if lookup.detail == Detail::Level { arguments[1].to_float() } else { self.b.literal(0.0) };
        let fetch = ir::Lookup {
            lod: Lod::Texel(level),
            ..ir::Lookup::new(id, lookup.sampler.target, arguments[0].to_float())
        };
        let offset = offset_among(lookup, arguments);
        self.b.sample(offset.map_or(fetch, |offset| fetch.at(fetch.position() + offset.to_float())))
    }
}

/// A lookup's offset. `arguments` are those after the sampler.
fn offset_among<'b>(lookup: Lookup, arguments: &[Value<'b>]) -> Option<Value<'b>> {
    lookup.offset_argument().map(|at| arguments[at - 1])
}

/// An offset in the form that the IR has for it, if it is a constant within the range.
fn sampler_offset(texels: Value, target: SamplerTarget) -> Option<[i8; 3]> {
    // A rectangle's coordinates are texels already.
    let texels = texels.literal().filter(|_| target != SamplerTarget::Rectangle)?.ints();
    let in_range = |axis: usize| i8::try_from(texels[axis]).ok().filter(|offset| TEXEL_OFFSETS.contains(offset));
    Some([in_range(0)?, in_range(1)?, in_range(2)?])
}
