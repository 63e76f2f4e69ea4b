//! A pair of shaders as wgpu has them, and the making of a pipeline from them.

use std::sync::atomic::AtomicBool;

use afterglow_shader::{Interface, SampleKind, SamplerBinding, ViewDimension, naga};
use serde::{Deserialize, Serialize};

use super::vertex_inputs::VertexBuffer;
use super::{PipelineKey, VertexInputs, rebind};
use crate::format::DepthStorage;
use crate::gpu::{Gpu, Loops};
use crate::{ColorMask, Dimension, Error};

/// All of a shader that its pipelines depend on. The fields are [`afterglow_shader::Linked`]'s.
#[derive(Serialize, Deserialize)]
pub(crate) struct Source {
    pub vertex: naga::Module,
    pub fragment: naga::Module,
    pub inputs: VertexInputs,
    pub samplers: Vec<SamplerBinding>,
    pub targets: u8,
}

#[derive(Debug)]
pub(crate) struct Code {
    vertex: wgpu::ShaderModule,
    fragment: wgpu::ShaderModule,
    inputs: VertexInputs,
    targets: u8,
    /// The device's.
    depths: DepthStorage,
    pub textures: wgpu::BindGroupLayout,
    /// `None` if it has no sampler.
    pub samplers: Option<wgpu::BindGroupLayout>,
    layout: wgpu::PipelineLayout,
    /// The log has said that the back end refuses one of its pipelines.
    pub was_refused: AtomicBool,
}

impl Code {
    pub fn new(gpu: &Gpu, source: Source) -> Self {
        let device = &gpu.device;
        let Source { mut vertex, mut fragment, inputs, samplers: bindings, targets } = source;
        rebind(&mut vertex, gpu.indexed_constants());
        rebind(&mut fragment, gpu.indexed_constants());
        let group_layout =
            |entries: &[_]| device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let texture_entries = Vec::from_iter(bindings.iter().filter_map(texture_entry));
        let sampler_entries = Vec::from_iter(bindings.iter().filter(|it| it.has_sampler).map(sampler_entry));
        let constants = gpu.constants_layout();
        let textures = group_layout(&texture_entries);
        let samplers = (!sampler_entries.is_empty()).then(|| group_layout(&sampler_entries));
        let vertices = (!inputs.pulled.is_empty()).then(|| gpu.vertices_layout());
        let mut groups =
            vec![Some(&constants), (!bindings.is_empty()).then_some(&textures), samplers.as_ref(), vertices.as_ref()];
        while groups.pop_if(|last| last.is_none()).is_some() {}
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        });
        Self {
            vertex: compile(device, vertex, gpu.options.loops),
            fragment: compile(device, fragment, gpu.options.loops),
            inputs,
            targets,
            depths: gpu.depths,
            textures,
            samplers,
            layout,
            was_refused: AtomicBool::new(false),
        }
    }

    /// A pipeline that a draw is waiting for.
    pub fn pipeline_for_draw(&self, gpu: &Gpu, key: &PipelineKey) -> Result<wgpu::RenderPipeline, Error> {
        gpu.counters.lock().pipelines += 1;
        gpu.compiled(&self.was_refused, |device| self.pipeline(device, key, None))
    }

    pub fn pipeline(
        &self,
        device: &wgpu::Device,
        key: &PipelineKey,
        cache: Option<&wgpu::PipelineCache>,
    ) -> wgpu::RenderPipeline {
        let writes = |location: u8| self.targets >> location & 1 != 0;
        let PipelineKey { state, layout, vertices } = key;
        let buffers = self.inputs.buffers(*vertices);
        let buffers: Vec<_> = buffers
            .iter()
            .map(|&VertexBuffer { array_stride, step_mode, ref attributes }| {
                Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
            })
            .collect();
        let targets = layout.color_targets(|slot| match slot as u8 {
            slot if !writes(slot) => (None, ColorMask::empty()),
            slot if layout.counter == Some(slot) => state.counting(),
            _ => (state.blend.filter(|_| state.unblended >> slot & 1 == 0), state.color_masks.get(slot)),
        });
        let entry_point = Some(Interface::ENTRY_POINT);
        let options = wgpu::PipelineCompilationOptions::default;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.vertex,
                entry_point,
                compilation_options: options(),
                buffers: &buffers,
            },
            primitive: state.primitive(),
            depth_stencil: layout.depth_stencil(state, self.depths),
            multisample: layout.multisample(state.alpha_to_coverage && writes(0) && layout.colors[0].is_some()),
            fragment: Some(wgpu::FragmentState {
                module: &self.fragment,
                entry_point,
                compilation_options: options(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache,
        })
    }
}

impl From<ViewDimension> for Dimension {
    fn from(dimension: ViewDimension) -> Self {
        match dimension {
            ViewDimension::D2 => Self::D2,
            ViewDimension::D2Array => Self::D2Array,
            ViewDimension::D3 => Self::D3,
            ViewDimension::Cube => Self::Cube,
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn source_of(module: naga::Module) -> wgpu::ShaderSource<'static> {
    wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(module))
}

/// If naga fails, the text is empty, and the browser refuses its pipelines.
#[cfg(target_family = "wasm")]
fn source_of(module: naga::Module) -> wgpu::ShaderSource<'static> {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let write = || -> Result<String, Box<dyn std::error::Error>> {
        // The browser validates the text. naga's writer needs only the types that its validator works out.
        let info = Validator::new(ValidationFlags::empty(), Capabilities::all()).validate(&module)?;
        Ok(super::write_wgsl(&module, &info)?)
    };
    let text = write().inspect_err(|error| log::error!("a shader cannot be written as WGSL: {error}"));
    wgpu::ShaderSource::Wgsl(text.unwrap_or_default().into())
}

fn compile(device: &wgpu::Device, module: naga::Module, loops: Loops) -> wgpu::ShaderModule {
    let descriptor = wgpu::ShaderModuleDescriptor { label: None, source: source_of(module) };
    if !loops.are_trusted() {
        return device.create_shader_module(descriptor);
    }
    let checks = wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..wgpu::ShaderRuntimeChecks::checked() };
    // SAFETY: every access stays bounds-checked, and the caller of `Loops::trusted` vouched for the loops.
    unsafe { device.create_shader_module_trusted(descriptor, checks) }
}

/// The one storage texture for all of a shader's spilled images.
const SPILL_ENTRY: wgpu::BindGroupLayoutEntry = wgpu::BindGroupLayoutEntry {
    binding: Interface::SPILL_BINDING,
    visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
    ty: wgpu::BindingType::StorageTexture {
        access: wgpu::StorageTextureAccess::ReadOnly,
        format: wgpu::TextureFormat::Rgba32Float,
        view_dimension: wgpu::TextureViewDimension::D2Array,
    },
    count: None,
};

/// `None` for a spilled image that is not the first.
fn texture_entry(binding: &SamplerBinding) -> Option<wgpu::BindGroupLayoutEntry> {
    if let Some(layer) = binding.spill_layer {
        return (layer == 0).then_some(SPILL_ENTRY);
    }
    let sample_type = match binding.kind {
        SampleKind::Filtering => wgpu::TextureSampleType::Float { filterable: true },
        SampleKind::Comparison => wgpu::TextureSampleType::Depth,
        SampleKind::Nearest => wgpu::TextureSampleType::Float { filterable: false },
    };
    let view_dimension = Dimension::from(binding.target.dimension()).into();
    let ty = wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: binding.multisampled };
    let visibility = visibility(binding);
    Some(wgpu::BindGroupLayoutEntry { binding: binding.texture_binding, visibility, ty, count: None })
}

fn sampler_entry(binding: &SamplerBinding) -> wgpu::BindGroupLayoutEntry {
    let ty = wgpu::BindingType::Sampler(match binding.kind {
        SampleKind::Filtering => wgpu::SamplerBindingType::Filtering,
        SampleKind::Comparison => wgpu::SamplerBindingType::Comparison,
        SampleKind::Nearest => wgpu::SamplerBindingType::NonFiltering,
    });
    wgpu::BindGroupLayoutEntry { binding: binding.sampler_binding, visibility: visibility(binding), ty, count: None }
}

fn visibility(binding: &SamplerBinding) -> wgpu::ShaderStages {
    let mut visibility = wgpu::ShaderStages::NONE;
    visibility.set(wgpu::ShaderStages::VERTEX, binding.vertex);
    visibility.set(wgpu::ShaderStages::FRAGMENT, binding.fragment);
    visibility
}
