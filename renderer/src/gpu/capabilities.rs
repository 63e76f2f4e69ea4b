//! What an adapter is, and what it can do.

use super::Gpu;
use crate::Format;

/// Which adapter a device runs on.
#[derive(Clone, Debug)]
pub struct Info {
    /// The adapter's name.
    pub adapter: String,
    /// The API underneath, such as "Vulkan".
    pub backend: &'static str,
    /// The driver's name and version.
    pub driver: String,
    /// The PCI vendor.
    pub vendor_id: u32,
    /// The PCI device.
    pub device_id: u32,
    /// Whether the CPU does the drawing.
    pub is_software: bool,
}

impl Info {
    pub(crate) fn of(gpu: &Gpu) -> Self {
        let info = gpu.device.adapter_info();
        Self {
            backend: match info.backend {
                wgpu::Backend::Vulkan => "Vulkan",
                wgpu::Backend::Metal => "Metal",
                wgpu::Backend::Dx12 => "DX12",
                other => other.to_str(),
            },
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            vendor_id: info.vendor,
            device_id: info.device,
            is_software: info.device_type == wgpu::DeviceType::Cpu,
            adapter: info.name,
        }
    }
}

/// The greatest sizes and counts.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// A side of a 2D or cube texture, an attachment or a viewport.
    pub texture_size: u32,
    /// A side of a 3D texture.
    pub texture_size_3d: u32,
    /// Layers of an array texture.
    pub texture_layers: u32,
    /// Samples for each pixel.
    pub samples: u32,
    /// Vectors between the two stages.
    pub inter_stage_vectors: u32,
}

impl Limits {
    pub(crate) fn of(gpu: &Gpu) -> Self {
        let limits = &gpu.limits;
        let most_samples = |format| gpu.format_features(format).flags.supported_sample_counts().pop().unwrap_or(1);
        Self {
            texture_size: limits.max_texture_dimension_2d,
            texture_size_3d: limits.max_texture_dimension_3d,
            texture_layers: limits.max_texture_array_layers,
            samples: most_samples(Format::Rgba8).min(most_samples(Format::Depth24Stencil8)),
            inter_stage_vectors: limits.max_inter_stage_shader_variables,
        }
    }
}

/// Optional features, and faults of the driver, that callers have to know of.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// [`PipelineState::depth_clamp`](crate::PipelineState::depth_clamp) works.
    pub depth_clamp: bool,
    /// A vertex stage may write clip distances.
    pub clip_distances: bool,
    /// [`Sampler::anisotropy`](crate::Sampler::anisotropy) has an effect.
    pub anisotropy: bool,
    /// The CPU draws, so a [`Canvas`](crate::Canvas) is quicker than a swapchain.
    pub quick_canvas: bool,
    /// See [`afterglow_shader::Capabilities::specializes_on_uniforms`].
    pub specializes_on_uniforms: bool,
    /// The time that an anisotropic lookup takes grows with its footprint, without any limit.
    pub unbounded_anisotropy: bool,
}

impl Features {
    pub(crate) fn of(gpu: &Gpu) -> Self {
        let downlevel = gpu.adapter.as_ref().map(|adapter| adapter.raw.get_downlevel_capabilities().flags);
        let is_lavapipe = gpu.device.adapter_info().driver == "llvmpipe";
        Self {
            specializes_on_uniforms: is_lavapipe,
            unbounded_anisotropy: is_lavapipe,
            depth_clamp: gpu.features.contains(wgpu::Features::DEPTH_CLIP_CONTROL),
            quick_canvas: Info::of(gpu).is_software && !gpu.options.baseline,
            clip_distances: gpu.features.contains(wgpu::Features::CLIP_DISTANCES),
            anisotropy: downlevel.is_none_or(|flags| flags.contains(wgpu::DownlevelFlags::ANISOTROPIC_FILTERING)),
        }
    }
}
