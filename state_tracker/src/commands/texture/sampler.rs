//! The commands of sampler objects (`ARB_sampler_objects`).

use std::sync::Arc;

use crate::base::limits::TEXTURE_IMAGE_UNITS;
use crate::base::{Listed, Params, Result, Value};
use crate::command;
use crate::commands::Context;
use crate::objects::texture::{SamplerObject, TexParam, TextureParameters};

impl Context {
    fn sampler_named(&self, name: u32) -> Result<Arc<SamplerObject>> {
        let sampler = self.shared.samplers.lock().get(name).cloned();
        sampler.ok_or_else(|| invalid_operation!("{name} is not the name of a sampler"))
    }

    /// `glGenSamplers`
    #[command]
    pub fn gen_samplers(&mut self, names: &mut [u32]) -> Result {
        let mut samplers = self.shared.samplers.lock();
        for name in names {
            *name = samplers.generate();
            samplers.insert(*name, SamplerObject::new(*name));
        }
        Ok(())
    }

    /// `glDeleteSamplers`
    #[command]
    pub fn delete_samplers(&mut self, names: &[u32]) -> Result {
        for &name in names {
            let Some(sampler) = self.shared.samplers.lock().remove(name) else { continue };
            for unit in self.objects.textures.units_with(&sampler) {
                self.dirty |= self.objects.textures.bind_sampler(unit, None);
            }
        }
        Ok(())
    }

    /// `glIsSampler`
    #[command]
    pub fn is_sampler(&mut self, name: u32) -> Result<bool> {
        Ok(self.shared.samplers.lock().get(name).is_some())
    }

    /// `glBindSampler`
    #[command(listed)]
    pub fn bind_sampler(&mut self, unit: u32, name: u32) -> Result {
        if unit as usize >= TEXTURE_IMAGE_UNITS {
            return Err(invalid_value!("there are {TEXTURE_IMAGE_UNITS} texture units, so none is number {unit}"));
        }
        let sampler = (name != 0).then(|| self.sampler_named(name)).transpose()?;
        self.dirty |= self.objects.textures.bind_sampler(unit as usize, sampler);
        Ok(())
    }

    /// `glSamplerParameter`
    #[command(listed)]
    pub fn sampler_parameter(&mut self, sampler: u32, name: TexParam, value: Params) -> Result {
        let sampler = self.sampler_named(sampler)?;
        sampler.set(name, value)?;
        for unit in self.objects.textures.units_with(&sampler) {
            self.dirty |= self.objects.textures.bind_sampler(unit, Some(sampler.clone()));
        }
        Ok(())
    }

    /// `glSamplerParameterI`, which keeps a border colour's integers as the numbers that they are.
    pub fn sampler_parameter_i(&mut self, sampler: u32, name: TexParam, value: Params) -> Result<Listed> {
        let value = if name == TexParam::BorderColor { Params::new(value.vector().to_array()) } else { value };
        self.sampler_parameter(sampler, name, value)
    }

    /// `glGetSamplerParameter`
    #[command]
    pub fn get_sampler_parameter(&mut self, sampler: u32, name: TexParam) -> Result<Value> {
        let parameters = self.sampler_named(sampler)?.parameters();
        name.require_of_sampler()?;
        let border_color = self.queried_color(parameters.border_color);
        Ok(TextureParameters { border_color, ..parameters }.get(name))
    }

    /// `glGetSamplerParameterI`
    pub fn get_sampler_parameter_i(&mut self, sampler: u32, name: TexParam) -> Result<Value> {
        let value = self.get_sampler_parameter(sampler, name)?;
        if name != TexParam::BorderColor {
            return Ok(value);
        }
        Ok(self.sampler_named(sampler)?.parameters().border_color.into())
    }
}
