//! Drawing on a device that the program made, and handing pictures to its textures.

use std::num::NonZero;
use std::sync::Arc;

use afterglow_shader::{Interface, naga};
use wgpu::{TextureDimension, TextureSampleType, TextureUsages};

use super::formats::FormatTable;
use super::gpu::OPTIONAL_FEATURES;
use super::{Device, Gpu, catching};
use crate::builtin::COUNT_WORKGROUP;
use crate::{Error, Image, Loops, Vec4};

impl Device {
    /// A device that draws with the program's `device`, and with those of its features that it has a use for.
    ///
    /// The program's handlers stay in place. Work is submitted by the thread that flushes it, so it is in order with
    /// that thread's own submissions.
    pub fn borrow(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Arc<Self>, Error> {
        // Only a native device can be asked for its queue.
        if let Some((device, queue)) = device.as_core().zip(queue.as_core())
            && !device.get_queue().is_some_and(|own| Arc::ptr_eq(&own, &queue))
        {
            return Err(Error::Device("the queue is another device's".into()));
        }
        let mut limits = device.limits();
        let mut lacking = Vec::new();
        wgpu::Limits::downlevel_webgl2_defaults().check_limits_with_fail_fn(&limits, false, |name, needed, has| {
            lacking.push(format!("{name} is {has}, and {needed} is needed"));
        });
        if !lacking.is_empty() {
            return Err(Error::Device(format!("its limits are too low: {}", lacking.join("; "))));
        }
        // Clears are written for four attachments and for eight.
        limits.max_color_attachments = if limits.max_color_attachments < 8 { 4 } else { 8 };
        let computes = limits.max_storage_buffers_per_shader_stage > 0
            && limits.max_compute_workgroup_size_x.min(limits.max_compute_invocations_per_workgroup) >= COUNT_WORKGROUP;
        let features = device.features() & OPTIONAL_FEATURES;
        let borrowed = Self::new(Gpu {
            own: None,
            device: device.clone(),
            queue: queue.clone(),
            features,
            limits,
            baseline: false,
            loops: Loops::BOUNDED,
            formats: FormatTable::new(None, features),
            fills: Default::default(),
            made_bytes: Default::default(),
            counters: Default::default(),
            ahead: Default::default(),
            failures: Default::default(),
            exit: Default::default(),
        })?;
        if !computes {
            // Samples cannot be added up, so wgpu's own count has to do.
            borrowed.counts_natively.get_or_init(|| true);
        }
        Ok(borrowed)
    }

    /// Whether it is the program's device.
    pub fn is_borrowed(&self) -> bool {
        self.gpu.own.is_none()
    }

    /// Submits a draw of `image`, whose own work has been flushed, over level 0 and layer 0 of the program's `texture`.
    pub fn deliver(&self, image: &Image, texture: &wgpu::Texture) -> Result<(), Error> {
        if let Some(reason) = Self::objection(texture) {
            return Err(Error::Texture(reason));
        }
        // Only wgpu can tell that a texture is destroyed, or is another device's.
        let ((), error) = catching(&self.gpu.device, || {
            let mut commands = self.gpu.device.create_command_encoder(&Default::default());
            self.builtins.show(&mut commands, image, texture);
            self.gpu.queue.submit([commands.finish()]);
        });
        self.gpu.require_device()?;
        error.map_or(Ok(()), |error| Err(Error::Texture(error.to_string())))
    }

    fn objection(texture: &wgpu::Texture) -> Option<String> {
        let format = texture.format();
        let holds_colors = format.has_color_aspect()
            && matches!(format.sample_type(None, None), Some(TextureSampleType::Float { .. }));
        Some(if !texture.usage().contains(TextureUsages::RENDER_ATTACHMENT) {
            "its usage lacks RENDER_ATTACHMENT".into()
        } else if texture.dimension() != TextureDimension::D2 {
            "it is not two-dimensional".into()
        } else if texture.sample_count() != 1 {
            format!("it has {} samples, and must have one", texture.sample_count())
        } else if !holds_colors {
            format!("{format:?} is not a normalised or floating-point colour format")
        } else {
            return None;
        })
    }
}

impl Gpu {
    /// The vec4s of the table of records that one binding reaches.
    pub fn record_window(&self) -> u32 {
        (self.limits.max_uniform_buffer_binding_size / size_of::<Vec4>() as u64).min(Interface::WINDOW.into()) as u32
    }

    /// Shortens a vertex stage's table of records, if the device cannot bind all of it.
    pub(super) fn fit_records(&self, naga::Module { types, global_variables, .. }: &mut naga::Module) {
        let Some(window) = NonZero::new(self.record_window()).filter(|it| it.get() < Interface::WINDOW) else { return };
        let binding = naga::ResourceBinding { group: Interface::CONSTANT_GROUP, binding: Interface::RECORD_BINDING };
        for (_, records) in global_variables.iter_mut().filter(|(_, global)| global.binding == Some(binding)) {
            let mut ty = types[records.ty].clone();
            if let naga::TypeInner::Array { size, .. } = &mut ty.inner {
                *size = naga::ArraySize::Constant(window);
            }
            records.ty = types.insert(ty, naga::Span::UNDEFINED);
        }
    }
}
