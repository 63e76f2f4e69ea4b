//! Whether a program can draw in the present state (section 2.15.4).

use afterglow_shader::SamplerTarget;

use super::Executable;
use crate::base::Result;
use crate::base::limits::{TEXTURE_IMAGE_UNITS, TEXTURE_UNITS};
use crate::state::{Capability, Enables};

impl Executable {
    /// Refuses samplers of two types on one unit.
    fn check_samplers(&self) -> Result {
        let mut types = [None; TEXTURE_IMAGE_UNITS];
        for sampler in &self.samplers {
            let unit = self.unit(sampler);
            if let Some(other) = types[unit]
                && other != sampler.ty
            {
                return Err(invalid_operation!(
                    "a `{other}` and a `{}` are both set to texture unit {unit}",
                    sampler.ty
                ));
            }
            types[unit] = Some(sampler.ty);
        }
        Ok(())
    }

    /// The target that each unit applies in a fixed-function fragment stage, if that runs beside the program's
    /// samplers.
    fn fixed_targets(&self, enables: &Enables) -> [Option<SamplerTarget>; TEXTURE_UNITS] {
        let has_fragment_program = self.fragment.is_some()
            || enables.has(Capability::FragmentProgram)
            || enables.has(Capability::FragmentShaderAti);
        if has_fragment_program || self.samplers.is_empty() {
            return [None; _];
        }
        std::array::from_fn(|unit| enables.texture_target(unit))
    }

    /// Refuses a vertex shader's samplers where they clash with a fixed-function fragment stage.
    fn check_fixed_texturing(&self, enables: &Enables) -> Result {
        let targets = self.fixed_targets(enables);
        for sampler in &self.samplers {
            let unit = self.unit(sampler);
            if targets.get(unit).copied().flatten().is_some_and(|target| target != sampler.ty.target) {
                return Err(invalid_operation!(
                    "a `{}` is set to unit {unit}, which has another target enabled",
                    sampler.ty
                ));
            }
        }
        Ok(())
    }

    /// Refuses more textures than one draw can have.
    pub(super) fn check_texture_count(&self, enables: &Enables) -> Result {
        if self.samplers.len() + self.fixed_targets(enables).iter().flatten().count() > TEXTURE_IMAGE_UNITS {
            return Err(invalid_operation!("the samplers and the enabled units are more than {TEXTURE_IMAGE_UNITS}"));
        }
        Ok(())
    }

    pub fn validate(&self, enables: &Enables) -> Result {
        self.check_samplers()?;
        self.check_fixed_texturing(enables)?;
        self.check_texture_count(enables)
    }
}
