//! HLSL, as `create_pipeline_layout` and `load_shader` of wgpu-hal's DX12 back end have it written.

use afterglow_shader::naga::ShaderStage;
use afterglow_shader::naga::back::hlsl::{self, BindTarget};

use super::{Counter, Job, Pipeline, ResourceKind, Result, Written};

/// The samplers in each half of the heap: the ordinary ones, and then those that compare.
const HEAP_SAMPLERS: u32 = 2048;

/// A sampler has no register of its own. This space marks the number as an index into its group's table of samplers.
const SAMPLER_SPACE: u8 = 255;

pub(super) fn write(job: &Job<'_>, shader_model: hlsl::ShaderModel) -> Result<Written> {
    let pipeline = job.pipeline;
    let options = hlsl::Options { shader_model, force_loop_bounding: pipeline.bounds_loops, ..registers(pipeline) };
    let entry_point = Some((job.stage, job.entry_point.to_owned()));
    let pipeline_options = hlsl::PipelineOptions { entry_point, multisampled: false };
    // The vertex stage leaves out what the fragment stage does not read, since Direct3D matches them by position.
    let fragment = pipeline.stage(ShaderStage::Fragment).filter(|_| job.stage == ShaderStage::Vertex);
    let fragment = fragment.and_then(|module| hlsl::FragmentEntryPoint::new(module, &module.entry_points[0].name));

    let mut text = String::new();
    let mut writer = hlsl::Writer::new(&mut text, &options, &pipeline_options);
    let mut reflection = writer.write(job.module, &job.info, fragment.as_ref())?;
    Ok(Written { code: text.into(), entry_point: reflection.entry_point_names.remove(0)? })
}

/// The options that give each resource its register.
fn registers(pipeline: &Pipeline) -> hlsl::Options {
    let at = |register| BindTarget { register, ..BindTarget::default() };
    let mut options = hlsl::Options { fake_missing_bindings: false, ..hlsl::Options::default() };
    let mut constant_buffers = Counter::default();
    let mut read_views = Counter::default();
    let mut write_views = Counter::default();
    for (group, entries) in pipeline.groups() {
        let mut samplers = Counter::default();
        let mut offsets = Counter::default();
        for (binding, entry) in entries {
            let target = match entry.kind {
                // A dynamic one is a root descriptor, whose bounds the GPU does not know.
                ResourceKind::Uniform => {
                    BindTarget { restrict_indexing: entry.has_dynamic_offset, ..at(constant_buffers.take()) }
                }
                ResourceKind::Storage { is_writable } => BindTarget {
                    dynamic_storage_buffer_offsets_index: entry.has_dynamic_offset.then(|| offsets.take()),
                    ..at(if is_writable { write_views.take() } else { read_views.take() })
                },
                ResourceKind::Texture => at(read_views.take()),
                ResourceKind::Sampler => BindTarget { space: SAMPLER_SPACE, ..at(samplers.take()) },
            };
            options.binding_map.insert(binding, target);
        }
        if samplers.0 > 0 {
            options.sampler_buffer_binding_map.insert(hlsl::SamplerIndexBufferKey { group }, at(read_views.take()));
        }
        if offsets.0 > 0 {
            let target = hlsl::OffsetsBindTarget { space: 0, register: constant_buffers.take(), size: offsets.0 };
            options.dynamic_storage_buffer_offsets_targets.insert(group, target);
        }
    }
    options.sampler_heap_target =
        hlsl::SamplerHeapBindTargets { standard_samplers: at(0), comparison_samplers: at(HEAP_SAMPLERS) };
    options.special_constants_binding = Some(at(constant_buffers.take()));
    options
}
