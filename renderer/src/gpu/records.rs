//! How shaders reach their constants: a table of records, one for each of GL's draws, and those that draws share.

use std::num::NonZero;
use std::ops::Range;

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
        let records = entry(Interface::RECORD_BINDING, wgpu::ShaderStages::VERTEX);
        let banks =
            self.banks().map(|bank| entry(Interface::shared_binding(bank), wgpu::ShaderStages::VERTEX_FRAGMENT));
        let entries: Vec<_> = banks.chain([records]).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    /// The layout of the group through which a vertex stage [pulls](Interface::pulled) attributes.
    pub(crate) fn vertices_layout(&self) -> wgpu::BindGroupLayout {
        let entry = wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: true },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[entry] })
    }

    /// How many shared constants one binding reaches. It is a power of two.
    pub(crate) fn bank_len(&self) -> u32 {
        let most_bound = self.limits.max_uniform_buffer_binding_size / size_of::<Vec4>() as u64;
        1 << most_bound.min(Interface::MAX_CONSTANTS.into()).ilog2()
    }

    /// The [banks](Interface::shared_binding) that it takes to reach as many shared constants as a shader can have.
    pub(crate) fn banks(&self) -> Range<u32> {
        0..Interface::MAX_CONSTANTS / self.bank_len()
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
