//! What an adapter is, and what it can do.

use afterglow_shader::{Capabilities, Compiler};

use super::Gpu;
use crate::format::DepthStorage;
use crate::{Format, MAX_COLOR_ATTACHMENTS};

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
                wgpu::Backend::BrowserWebGpu => "WebGPU",
                other => other.to_str(),
            },
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            vendor_id: info.vendor,
            device_id: info.device,
            is_software: info.device_type == wgpu::DeviceType::Cpu,
            // A browser may keep the name to itself.
            adapter: if info.name.is_empty() { "an unnamed adapter".into() } else { info.name },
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
    /// Colour attachments of one target.
    pub color_attachments: u32,
    /// The bytes of one mesh.
    pub mesh_bytes: u64,
}

impl Limits {
    pub(crate) fn of(gpu: &Gpu) -> Self {
        let limits = &gpu.limits;
        let sample_counts = gpu.format_features(Format::Rgba8).flags.supported_sample_counts();
        Self {
            texture_size: limits.max_texture_dimension_2d,
            texture_size_3d: limits.max_texture_dimension_3d,
            texture_layers: limits.max_texture_array_layers,
            samples: sample_counts.last().copied().unwrap_or(1),
            color_attachments: limits.max_color_attachments.min(MAX_COLOR_ATTACHMENTS as u32),
            mesh_bytes: limits.max_buffer_size,
        }
    }
}

/// Optional features, and faults of the driver, that callers have to know of.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// [`PipelineState::depth_clamp`](crate::PipelineState::depth_clamp) works.
    pub depth_clamp: bool,
    /// What shaders have to be linked for.
    pub shaders: Capabilities,
    /// [`Sampler::anisotropy`](crate::Sampler::anisotropy) has an effect.
    pub anisotropy: bool,
    /// Work costs what it does on a CPU: fragments and records are dear, and a [`Canvas`](crate::Canvas) is quicker than a
    /// swapchain. Baseline takes a GPU's paths instead.
    pub has_cpu_costs: bool,
    /// A 24-bit depth buffer holds floats, or may.
    pub float_depth: bool,
    /// In a fixed-point depth buffer, a unit of [`DepthBias`](crate::DepthBias) is two steps and not one.
    pub doubles_depth_bias: bool,

    /// The time that an anisotropic lookup takes grows with its footprint, without any limit.
    pub unbounded_anisotropy: bool,
    /// Its own lines are known to be exact rectangles, and it draws one much faster than two triangles. wgpu promises no
    /// shape, and a GPU has little to gain.
    pub exact_lines: bool,
}

impl Features {
    pub(crate) fn of(gpu: &Gpu) -> Self {
        let downlevel = gpu.adapter.as_ref().map(|adapter| adapter.raw.get_downlevel_capabilities().flags);
        let info = gpu.device.adapter_info();
        let is_lavapipe = is_lavapipe(&info);
        let mesa_version = mesa_major_version(&info);
        let is_nvidia_vulkan = info.backend == wgpu::Backend::Vulkan && info.vendor == vendor::NVIDIA;
        Self {
            shaders: shader_capabilities(gpu, is_lavapipe),
            float_depth: !has_fixed_point_depth(gpu),
            // Mesa 26 does not. For the versions between, a unit that is twice too large is the harmless mistake.
            doubles_depth_bias: is_nvidia_vulkan || (is_lavapipe && mesa_version == Some(22)),
            // Mesa 25 takes a bounded number of samples.
            unbounded_anisotropy: is_lavapipe && mesa_version.is_none_or(|version| version < 25),
            exact_lines: is_lavapipe && !gpu.options.baseline,
            depth_clamp: gpu.features.contains(wgpu::Features::DEPTH_CLIP_CONTROL),
            has_cpu_costs: Info::of(gpu).is_software && !gpu.options.baseline,
            anisotropy: downlevel.is_none_or(|flags| flags.contains(wgpu::DownlevelFlags::ANISOTROPIC_FILTERING)),
        }
    }
}

/// Whether it is Mesa's software Vulkan driver, which goes by the name of its rasteriser.
pub(super) fn is_lavapipe(info: &wgpu::AdapterInfo) -> bool {
    info.driver == "llvmpipe"
}

/// The 22 of a driver that calls itself "Mesa 22.3.6".
fn mesa_major_version(info: &wgpu::AdapterInfo) -> Option<u32> {
    let (major, _) = info.driver_info.strip_prefix("Mesa ")?.split_once('.')?;
    major.parse().ok()
}

fn shader_capabilities(gpu: &Gpu, is_lavapipe: bool) -> Capabilities {
    let limits = &gpu.limits;
    let small = |limit: u32| u8::try_from(limit).unwrap_or(u8::MAX);
    let info = gpu.device.adapter_info();
    let is_swiftshader = info.vendor == vendor::GOOGLE;
    // SwiftShader tests each fragment's distance, with no fill rule for the pixels that lie exactly on a plane.
    let clips_like_an_edge = !is_swiftshader;
    Capabilities {
        clip_distances: gpu.features.contains(wgpu::Features::CLIP_DISTANCES) && clips_like_an_edge,
        // wgpu does not ask Vulkan for large points, which lavapipe draws all the same.
        point_size: is_lavapipe && !gpu.options.baseline,
        max_varyings: small(limits.max_inter_stage_shader_variables),
        max_vertex_inputs: Some(small(limits.max_vertex_attributes)),
        max_textures: Some(small(limits.max_sampled_textures_per_shader_stage)),
        max_bound_constants: gpu.bank_len() as u16,
        specializes_on_uniforms: is_lavapipe,
        min_and_max_pass_nan: is_lavapipe || is_swiftshader,
        clipping_spoils_linear_varyings: is_lavapipe,
        // Mesa 25 does not. For the versions between, a needless exit costs little.
        loops_spoil_temporaries: is_lavapipe && mesa_major_version(&info).is_none_or(|version| version < 25),
        compiler: if gpu.options.baseline { Compiler::default() } else { compiler_of(info.backend) },
    }
}

/// wgpu falls back to floats where there is no 24-bit format, and does not say when it has. Taking a fixed-point buffer
/// for a float one does little harm: polygon offset is then up to twice as large near the eye.
fn has_fixed_point_depth(gpu: &Gpu) -> bool {
    let info = gpu.device.adapter_info();
    let has_24_bits = match info.backend {
        wgpu::Backend::Dx12 => true,
        wgpu::Backend::Vulkan => matches!(info.vendor, vendor::NVIDIA | vendor::INTEL | vendor::MESA),
        _ => false,
    };
    has_24_bits && gpu.depths == DepthStorage::Native
}

/// The makers of Vulkan drivers, by the numbers that they report.
pub(crate) mod vendor {
    /// SwiftShader.
    pub const GOOGLE: u32 = 0x1AE0;
    pub const INTEL: u32 = 0x8086;
    /// lavapipe. Mesa's other drivers report their GPU's maker.
    pub const MESA: u32 = 0x10005;
    pub const NVIDIA: u32 = 0x10DE;
}

/// What a back end's shader compilers can all be relied on for.
pub(crate) fn compiler_of(backend: wgpu::Backend) -> Compiler {
    match backend {
        // SPIR-V lets a discarded fragment run on. On NVIDIA's GPUs, a loop that only a discard ends hangs the device.
        wgpu::Backend::Vulkan => Compiler { discard_terminates: false, ..Compiler::IDEAL },
        // wgpu leaves Metal's fast maths on.
        wgpu::Backend::Metal => Compiler { discard_terminates: false, keeps_infinities: false, ..Compiler::IDEAL },
        // wgpu does not say whether DX12 has FXC or DXC, and a browser may have any of these compilers behind it.
        _ => Compiler::default(),
    }
}
