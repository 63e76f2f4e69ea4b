//! How shaders reach their constants: a table of records, one for each of GL's draws, and those that draws share.

use std::num::NonZero;
use std::ops::Range;

use afterglow_shader::{Interface, naga};

use super::Gpu;
use crate::Vec4;
use crate::resource::{IndexedConstants, SHARED_STORAGE_BINDING};

/// The records, the shared constants and the vertices that are pulled.
const MOST_STORAGE_BUFFERS: u32 = 3;

impl Gpu {
    /// The kind of buffer that this device's shaders index.
    pub(crate) fn indexed_constants(&self) -> IndexedConstants {
        // Every DX12 adapter has the room, but a program may have asked for less on its own device.
        let has_room = self.banks().len() == 1
            && self.limits.max_storage_buffers_per_shader_stage >= MOST_STORAGE_BUFFERS
            && self.limits.max_dynamic_storage_buffers_per_pipeline_layout >= MOST_STORAGE_BUFFERS;
        if self.backend == wgpu::Backend::Dx12 && has_room {
            IndexedConstants::Storage
        } else {
            IndexedConstants::Uniform
        }
    }

    /// The layout of group 0, which every shader has.
    pub(crate) fn constants_layout(&self) -> wgpu::BindGroupLayout {
        use wgpu::ShaderStages as Stages;
        let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: true, min_binding_size: None },
            count: None,
        };
        let uniform = wgpu::BufferBindingType::Uniform;
        let storage = wgpu::BufferBindingType::Storage { read_only: true };
        let banks = self.banks().map(|bank| entry(Interface::shared_binding(bank), Stages::VERTEX_FRAGMENT, uniform));
        let mut entries = Vec::from_iter(banks);
        match self.indexed_constants() {
            IndexedConstants::Uniform => entries.push(entry(Interface::RECORD_BINDING, Stages::VERTEX, uniform)),
            IndexedConstants::Storage => {
                entries.push(entry(Interface::RECORD_BINDING, Stages::VERTEX, storage));
                entries.push(entry(SHARED_STORAGE_BINDING, Stages::VERTEX_FRAGMENT, storage));
            }
        }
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
