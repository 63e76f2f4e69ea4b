//! A pipeline's shaders as wgpu hands them to each graphics API, for dumps and for checks with that API's own compiler.
//!
//! wgpu does its own writing when it draws, and keeps its options private. Each file here repeats the choices of one
//! of wgpu-hal's `device.rs` files, and has to be compared with it again when wgpu is upgraded. Only the numbers of
//! registers can differ, since a resource that no stage names gets none here.

mod dx12;
mod metal;
mod vulkan;

use std::collections::BTreeMap;
use std::error::Error;

use afterglow_shader::naga::back::hlsl::ShaderModel;
use afterglow_shader::naga::proc::BoundsCheckPolicy;
use afterglow_shader::naga::valid::{self, ModuleInfo};
use afterglow_shader::naga::{AddressSpace, Module, ResourceBinding, ShaderStage, StorageAccess, TypeInner};
use afterglow_shader::{Capabilities, Interface, Linked};

use crate::gpu::compiler_of;
use crate::resource::{IndexedConstants, rebind, write_wgsl};

/// Who is given a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Recipient {
    /// The oldest Vulkan driver: SPIR-V 1.0, in which the shader checks every access itself.
    Vulkan10,
    /// A recent Vulkan driver: SPIR-V 1.6, with the driver's robust access.
    Vulkan13,
    /// DX12's older compiler, for shader model 5.1.
    Fxc,
    /// DX12's newer compiler, for shader model 6.0.
    Dxc,
    /// Metal's compiler.
    Metal,
    /// A browser's compiler of WGSL.
    WebGpu,
}

impl Recipient {
    /// All six.
    pub const ALL: [Self; 6] = [Self::Vulkan10, Self::Vulkan13, Self::Fxc, Self::Dxc, Self::Metal, Self::WebGpu];

    /// What a device with these capabilities would offer on this recipient's back end.
    pub fn adapt(self, capabilities: Capabilities) -> Capabilities {
        let backend = self.backend();
        Capabilities {
            clip_distances: capabilities.clip_distances && backend != wgpu::Backend::Dx12,
            point_size: capabilities.point_size && backend == wgpu::Backend::Vulkan,
            specializes_on_uniforms: capabilities.specializes_on_uniforms && backend == wgpu::Backend::Vulkan,
            min_and_max_pass_nan: capabilities.min_and_max_pass_nan && backend == wgpu::Backend::Vulkan,
            clipping_spoils_linear_varyings: capabilities.clipping_spoils_linear_varyings
                && backend == wgpu::Backend::Vulkan,
            loops_spoil_temporaries: capabilities.loops_spoil_temporaries && backend == wgpu::Backend::Vulkan,
            compiler: compiler_of(backend),
            ..capabilities
        }
    }

    fn backend(self) -> wgpu::Backend {
        match self {
            Self::Vulkan10 | Self::Vulkan13 => wgpu::Backend::Vulkan,
            Self::Fxc | Self::Dxc => wgpu::Backend::Dx12,
            Self::Metal => wgpu::Backend::Metal,
            Self::WebGpu => wgpu::Backend::BrowserWebGpu,
        }
    }
}

/// The stages of a pipeline and its layout, on their way to one recipient.
#[derive(Clone, Debug)]
pub struct Pipeline {
    recipient: Recipient,
    stages: Vec<Module>,
    layout: BTreeMap<ResourceBinding, LayoutEntry>,
    /// Whether wgpu adds a counter to each loop, as it does unless they are [trusted](crate::Loops).
    pub bounds_loops: bool,
}

#[derive(Clone, Debug)]
struct LayoutEntry {
    kind: ResourceKind,
    has_dynamic_offset: bool,
    visibility: Vec<ShaderStage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ResourceKind {
    Uniform,
    Storage { is_writable: bool },
    Texture,
    Sampler,
}

/// A stage in its recipient's language.
#[derive(Clone, Debug)]
pub struct Written {
    /// UTF-8, unless it is SPIR-V.
    pub code: Vec<u8>,
    /// The name that the entry point has there.
    pub entry_point: String,
}

/// What each back end's writer is given.
struct Job<'a> {
    pipeline: &'a Pipeline,
    module: &'a Module,
    info: ModuleInfo,
    stage: ShaderStage,
    entry_point: &'a str,
}

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

impl Pipeline {
    /// A linked pair, bound as the renderer binds it.
    pub fn linked(recipient: Recipient, linked: Linked) -> Self {
        let is_dx12 = recipient.backend() == wgpu::Backend::Dx12;
        let indexed = if is_dx12 { IndexedConstants::Storage } else { IndexedConstants::Uniform };
        let mut stages = vec![linked.vertex, linked.fragment];
        stages.iter_mut().for_each(|stage| rebind(stage, indexed));
        let mut pipeline = Self::new(recipient, stages);
        for (binding, entry) in &mut pipeline.layout {
            entry.has_dynamic_offset = binding.group == Interface::CONSTANT_GROUP;
        }
        pipeline
    }

    /// Any stages, in the layout that wgpu derives from them. Each module has one entry point, and no overrides.
    pub fn new(recipient: Recipient, stages: Vec<Module>) -> Self {
        let mut layout = BTreeMap::new();
        for module in &stages {
            for (_, global) in module.global_variables.iter() {
                let Some(binding) = global.binding else { continue };
                let kind = match (global.space, &module.types[global.ty].inner) {
                    (AddressSpace::Uniform, _) => ResourceKind::Uniform,
                    (AddressSpace::Storage { access }, _) => {
                        ResourceKind::Storage { is_writable: access.contains(StorageAccess::STORE) }
                    }
                    (_, TypeInner::Sampler { .. }) => ResourceKind::Sampler,
                    _ => ResourceKind::Texture,
                };
                let unseen = LayoutEntry { kind, has_dynamic_offset: false, visibility: Vec::new() };
                layout.entry(binding).or_insert(unseen).visibility.push(module.entry_points[0].stage);
            }
        }
        Self { recipient, stages, layout, bounds_loops: true }
    }

    /// Validates one of its stages, and writes it.
    pub fn write(&self, stage: ShaderStage) -> Result<Written> {
        let module = self.stage(stage).ok_or("the pipeline has no such stage")?;
        let capabilities = valid::Capabilities::default()
            | valid::Capabilities::CLIP_DISTANCES
            | valid::Capabilities::LINEAR_INTERPOLATION;
        let info = valid::Validator::new(valid::ValidationFlags::all(), capabilities).validate(module)?;
        let job = Job { pipeline: self, module, info, stage, entry_point: &module.entry_points[0].name };
        match self.recipient {
            Recipient::Vulkan10 => vulkan::write(&job, (1, 0), BoundsCheckPolicy::Restrict),
            Recipient::Vulkan13 => vulkan::write(&job, (1, 6), BoundsCheckPolicy::Unchecked),
            Recipient::Fxc => dx12::write(&job, ShaderModel::V5_1),
            Recipient::Dxc => dx12::write(&job, ShaderModel::V6_0),
            Recipient::Metal => metal::write(&job),
            Recipient::WebGpu => {
                Ok(Written { code: write_wgsl(module, &job.info)?.into(), entry_point: job.entry_point.into() })
            }
        }
    }

    fn stage(&self, stage: ShaderStage) -> Option<&Module> {
        self.stages.iter().find(|module| module.entry_points[0].stage == stage)
    }

    /// The entries of each bind group, by its number.
    fn groups(&self) -> BTreeMap<u32, Vec<(ResourceBinding, &LayoutEntry)>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (&binding, entry) in &self.layout {
            groups.entry(binding.group).or_default().push((binding, entry));
        }
        groups
    }
}

/// Hands out the numbers of one kind of register or slot, from 0.
#[derive(Default)]
struct Counter(u32);

impl Counter {
    fn take(&mut self) -> u32 {
        self.0 += 1;
        self.0 - 1
    }
}
