//! A linked pair of shaders, and the pipelines made from it.

use std::borrow::Cow;
use std::sync::Arc;

use afterglow_shader::{AttributeSet, Interface, Linked, SampleKind, SamplerBinding, SamplerId, ViewDimension, naga};
use parking_lot::Mutex;

use super::{PipelineKey, VertexSource};
use crate::cache::Cache;
use crate::device::Gpu;
use crate::submit::constants_layout;
use crate::{Blend, BlendFactor, ColorMask, Dimension, Vec4};

/// How many pipelines one shader keeps for certain.
const PIPELINES: usize = 256;

/// A vertex and a fragment stage. Compares by identity.
#[derive(Clone, Debug)]
pub struct Shader(Arc<Stages>);

#[derive(Debug)]
struct Stages {
    interface: Interface,
    /// `None` if the device refused them.
    compiled: Option<Compiled>,
    pipelines: Mutex<Cache<PipelineKey, Option<wgpu::RenderPipeline>>>,
}

#[derive(Debug)]
struct Compiled {
    vertex: wgpu::ShaderModule,
    fragment: wgpu::ShaderModule,
    textures: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
}

impl Shader {
    pub(crate) fn new(gpu: &Gpu, Linked { vertex, fragment, interface }: Linked) -> Self {
        let compiled = gpu.checked(|device| {
            let entries: Vec<_> = interface.samplers.iter().flat_map(layout_entries).collect();
            let textures =
                device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
            let groups = [Some(&constants_layout(device)), Some(&textures)];
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups[..if entries.is_empty() { 1 } else { 2 }],
                ..Default::default()
            });
            Compiled { vertex: compile(device, vertex), fragment: compile(device, fragment), textures, layout }
        });
        let pipelines = Mutex::new(Cache::new(PIPELINES));
        Self(Arc::new(Stages { interface, compiled: compiled.ok(), pipelines }))
    }

    /// What it needs from a draw.
    #[inline]
    pub fn interface(&self) -> &Interface {
        &self.0.interface
    }

    pub(crate) fn writes(&self, location: u8) -> bool {
        self.interface().targets >> location & 1 != 0
    }

    /// The colour attachments that it reads copies of.
    pub(crate) fn destinations(&self) -> impl Iterator<Item = u8> {
        self.interface().samplers.iter().filter_map(|sampler| match sampler.id {
            SamplerId::Destination(slot) => Some(slot),
            _ => None,
        })
    }

    pub(crate) fn texture_layout(&self) -> Option<&wgpu::BindGroupLayout> {
        self.0.compiled.as_ref().map(|compiled| &compiled.textures)
    }

    /// `None` if the device refuses it.
    pub(crate) fn pipeline(&self, gpu: &Gpu, key: &PipelineKey) -> Option<wgpu::RenderPipeline> {
        self.0.pipelines.lock().get_or_make(key, || self.create_pipeline(gpu, key))
    }

    fn create_pipeline(&self, gpu: &Gpu, key: &PipelineKey) -> Option<wgpu::RenderPipeline> {
        let Compiled { vertex, fragment, layout: pipeline_layout, .. } = self.0.compiled.as_ref()?;
        let PipelineKey { state, layout, source } = key;
        let buffers = vertex_buffers(self.interface().attributes, *source);
        let buffers: Vec<_> = buffers
            .iter()
            .map(|&(array_stride, ref attributes)| {
                Some(wgpu::VertexBufferLayout { array_stride, step_mode: wgpu::VertexStepMode::Vertex, attributes })
            })
            .collect();
        let targets = layout.color_targets(|slot| match slot as u8 {
            slot if !self.writes(slot) => (None, ColorMask::empty()),
            slot if layout.counter == Some(slot) => {
                (Some(Blend::add(BlendFactor::One, BlendFactor::One)), ColorMask::all())
            }
            _ => (state.blend, state.color_mask),
        });
        let entry_point = Some(Interface::ENTRY_POINT);
        let options = wgpu::PipelineCompilationOptions::default;
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(pipeline_layout),
            vertex: wgpu::VertexState {
                module: vertex,
                entry_point,
                compilation_options: options(),
                buffers: &buffers,
            },
            primitive: state.primitive(),
            depth_stencil: layout.depth_stencil(state),
            multisample: layout.multisample(state.alpha_to_coverage && self.writes(0)),
            fragment: Some(wgpu::FragmentState {
                module: fragment,
                entry_point,
                compilation_options: options(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        };
        gpu.counters.lock().pipelines += 1;
        gpu.checked(|device| device.create_render_pipeline(&descriptor)).ok()
    }
}

impl PartialEq for Shader {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Shader {}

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

fn compile(device: &wgpu::Device, module: naga::Module) -> wgpu::ShaderModule {
    let descriptor = wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Naga(Cow::Owned(module)) };
    // Bounding halves the speed of loops.
    let checks = wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..wgpu::ShaderRuntimeChecks::checked() };
    // SAFETY: every access stays bounds-checked. What remains is a loop that never ends, whose effect OpenGL leaves
    // undefined too, and which only the host program, already trusted with this process, can supply.
    unsafe { device.create_shader_module_trusted(descriptor, checks) }
}

fn layout_entries(binding: &SamplerBinding) -> [wgpu::BindGroupLayoutEntry; 2] {
    use wgpu::{SamplerBindingType as Sampler, TextureSampleType as Texture};
    let mut visibility = wgpu::ShaderStages::NONE;
    visibility.set(wgpu::ShaderStages::VERTEX, binding.vertex);
    visibility.set(wgpu::ShaderStages::FRAGMENT, binding.fragment);
    let (sample_type, sampler) = match binding.kind {
        SampleKind::Filtering => (Texture::Float { filterable: true }, Sampler::Filtering),
        SampleKind::Comparison => (Texture::Depth, Sampler::Comparison),
        SampleKind::Nearest => (Texture::Float { filterable: false }, Sampler::NonFiltering),
    };
    let view_dimension = Dimension::from(binding.target.dimension()).into();
    [
        (binding.texture_binding, wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }),
        (binding.sampler_binding, wgpu::BindingType::Sampler(sampler)),
    ]
    .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
}

/// The stride and the attributes of each vertex buffer.
fn vertex_buffers(read: AttributeSet, source: VertexSource) -> Vec<(u64, Vec<wgpu::VertexAttribute>)> {
    const VEC4: u64 = size_of::<Vec4>() as u64;
    let record_word = wgpu::VertexAttribute {
        format: wgpu::VertexFormat::Uint32,
        offset: 0,
        shader_location: Interface::RECORD_LOCATION,
    };
    // The attributes that the shader reads, out of those that a buffer holds from `start` on.
    let among = |held: AttributeSet, start: u64| {
        read.iter().zip(Interface::FIRST_ATTRIBUTE_LOCATION..).filter_map(move |(attribute, shader_location)| {
            let offset = start + held.position(attribute)? as u64 * VEC4;
            Some(wgpu::VertexAttribute { format: wgpu::VertexFormat::Float32x4, offset, shader_location })
        })
    };
    let with_record = |held, start| [record_word].into_iter().chain(among(held, start)).collect();
    match source {
        VertexSource::Stream => vec![(4 + read.len() as u64 * VEC4, with_record(read, 4))],
        VertexSource::Mesh(held) => {
            vec![(held.len() as u64 * VEC4, among(held, 0).collect()), (0, with_record(read - held, VEC4))]
        }
    }
}
