//! MSL, as `create_pipeline_layout` and `load_shader` of wgpu-hal's Metal back end have it written.

use afterglow_shader::naga::back::msl;
use afterglow_shader::naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use afterglow_shader::naga::{Binding, ShaderStage, TypeInner};

use super::{Counter, Job, ResourceKind, Result, Written};

/// The language of macOS 11, which is the first to keep positions invariant.
const LANGUAGE: (u8, u8) = (2, 3);

/// Vertex buffers take the last of Metal's slots, from here down.
const FIRST_VERTEX_BUFFER: u32 = 30;

pub(super) fn write(job: &Job<'_>) -> Result<Written> {
    let options = msl::Options {
        lang_version: LANGUAGE,
        fake_missing_bindings: false,
        per_entry_point_map: [(job.entry_point.to_owned(), resources(job))].into(),
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            buffer: BoundsCheckPolicy::Restrict,
            image_load: BoundsCheckPolicy::Restrict,
            binding_array: BoundsCheckPolicy::Unchecked,
        },
        force_loop_bounding: job.pipeline.bounds_loops,
        ..msl::Options::default()
    };
    let pipeline_options = msl::PipelineOptions {
        entry_point: Some((job.stage, job.entry_point.to_owned())),
        vertex_pulling_transform: true,
        vertex_buffer_mappings: Vec::from_iter(vertex_buffer(job)),
        ..msl::PipelineOptions::default()
    };
    let (text, mut translation) = msl::write_string(job.module, &job.info, &options, &pipeline_options)?;
    Ok(Written { code: text.into(), entry_point: translation.entry_point_names.remove(0)? })
}

/// Gives a slot to each resource that the stage can see.
fn resources(job: &Job<'_>) -> msl::EntryPointResources {
    let mut resources = msl::EntryPointResources::default();
    let mut buffers = Counter::default();
    let mut textures = Counter::default();
    let mut samplers = Counter::default();
    let mut needs_sizes = job.stage == ShaderStage::Vertex;
    for (&binding, entry) in job.pipeline.layout.iter().filter(|(_, it)| it.visibility.contains(&job.stage)) {
        let mut target = msl::BindTarget::default();
        match entry.kind {
            ResourceKind::Uniform => target.buffer = Some(buffers.take() as u8),
            ResourceKind::Storage { is_writable } => {
                target.buffer = Some(buffers.take() as u8);
                target.mutable = is_writable;
                needs_sizes = true;
            }
            ResourceKind::Texture => target.texture = Some(textures.take() as u8),
            ResourceKind::Sampler => target.sampler = Some(msl::BindSamplerTarget::Resource(samplers.take() as u8)),
        }
        resources.resources.insert(binding, target);
    }
    resources.sizes_buffer = needs_sizes.then(|| buffers.take() as u8);
    resources
}

/// On Metal a vertex shader reads its own vertices. These are streamed ones: every input in turn, in one buffer.
fn vertex_buffer(job: &Job<'_>) -> Option<msl::VertexBufferMapping> {
    let vertex = job.module.entry_points.iter().find(|it| it.stage == ShaderStage::Vertex)?;
    let mut attributes = Vec::new();
    let mut stride = 0;
    for argument in &vertex.function.arguments {
        let Some(Binding::Location { location, .. }) = argument.binding else { continue };
        let ty = &job.module.types[argument.ty].inner;
        let is_word = matches!(ty, TypeInner::Scalar(_));
        let format = if is_word { wgpu::VertexFormat::Uint32 } else { wgpu::VertexFormat::Float32x4 };
        attributes.push(msl::AttributeMapping { shader_location: location, offset: stride, format });
        stride += ty.size(job.module.to_ctx());
    }
    let step_mode = msl::VertexBufferStepMode::ByVertex;
    (stride > 0).then_some(msl::VertexBufferMapping { id: FIRST_VERTEX_BUFFER, stride, step_mode, attributes })
}
