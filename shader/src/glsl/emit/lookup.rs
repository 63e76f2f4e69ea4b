//! Texture lookups.

use super::{Emitter, Result};
use crate::Value;
use crate::glsl::builtin::{Detail, Lookup};
use crate::glsl::link::ActiveSampler;
use crate::glsl::tree::Expr;
use crate::ir::{self, Lod};

impl<'b> Emitter<'b> {
    pub(super) fn lookup(&mut self, lookup: Lookup, arguments: &'b [Expr]) -> Result<Value<'b>> {
        let arguments = arguments.iter().map(|argument| self.vector(argument)).collect::<Result<Vec<_>>>()?;
        let sampler = arguments[0];
        if let Some(slot) = sampler.literal() {
            return self.sample(lookup, slot.ints()[0] as u16, &arguments);
        }
        // The sampler is chosen at run time, so try each one that it could be.
        let result = self.b.local(ir::Type::VEC4);
        for slot in self.samplers_read.clone() {
            self.spend(1)?;
            if self.samplers.at(slot) == Some(lookup.sampler) {
                self.b.begin_if(sampler.equal(i32::from(slot)));
                self.block(|emitter| {
                    emitter.sample(lookup, slot, &arguments).map(|texel| emitter.b.store(result, texel))
                })?;
            }
        }
        Ok(self.b.load(result))
    }

    fn sample(&mut self, lookup: Lookup, slot: u16, arguments: &[Value<'b>]) -> Result<Value<'b>> {
        let (target, position) = (lookup.sampler.target, arguments[1]);
        let id = self.samplers.id(ActiveSampler { slot, ty: lookup.sampler })?;
        Ok(self.b.sample(ir::Lookup {
            projector: lookup.projective.then(|| position.component(position.ty().width - 1)),
            reference: lookup.reference_component().map(|component| position.component(component)),
            lod: match lookup.detail {
                Detail::Automatic => Lod::Implicit,
                Detail::Bias => Lod::Bias(arguments[2]),
                Detail::Level => Lod::Level(arguments[2]),
                Detail::Gradients => Lod::Gradients(arguments[2], arguments[3]),
            },
            ..ir::Lookup::new(id, target, position.truncate(target.coordinates()))
        }))
    }
}
