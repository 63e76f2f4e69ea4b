//! How shaders reach their constants: a table of records, one for each of GL's draws, and those that draws share.

use std::num::NonZero;

use afterglow_shader::{Interface, naga};

use super::Gpu;
use crate::Vec4;

impl Gpu {
    /// The layout of group 0, which every shader has.
    pub(crate) fn constants_layout(&self) -> wgpu::BindGroupLayout {
        let entry = |binding, visibility| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: true,
                min_binding_size: None,
            },
            count: None,
        };
        let entries = [
            entry(Interface::RECORD_BINDING, wgpu::ShaderStages::VERTEX),
            entry(Interface::SHARED_BINDING, wgpu::ShaderStages::VERTEX_FRAGMENT),
        ];
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    /// How many vec4s of the table of records one binding reaches.
    pub(crate) fn max_bound_records(&self) -> u32 {
        let most_bound = self.limits.max_uniform_buffer_binding_size / size_of::<Vec4>() as u64;
        most_bound.min(Interface::MAX_CONSTANTS.into()) as u32
    }

    /// Shortens a vertex stage's table of records, if the device cannot bind all of it.
    pub(crate) fn fit_records(&self, module: &mut naga::Module) {
        let Some(length) = NonZero::new(self.max_bound_records()).filter(|it| it.get() < Interface::MAX_CONSTANTS)
        else {
            return;
        };
        let binding = naga::ResourceBinding { group: Interface::CONSTANT_GROUP, binding: Interface::RECORD_BINDING };
        for (_, records) in module.global_variables.iter_mut().filter(|(_, global)| global.binding == Some(binding)) {
            let mut ty = module.types[records.ty].clone();
            if let naga::TypeInner::Array { size, .. } = &mut ty.inner {
                *size = naga::ArraySize::Constant(length);
            }
            records.ty = module.types.insert(ty, naga::Span::UNDEFINED);
        }
    }
}
