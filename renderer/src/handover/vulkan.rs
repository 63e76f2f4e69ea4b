//! SPIR-V, as `open` and `compile_stage` of wgpu-hal's Vulkan back end have it written.

use afterglow_shader::naga::back::spv::{self, Capability};
use afterglow_shader::naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};

use super::{Job, Result, Written};

/// Those that wgpu allows on every device, and the two that come with features that Afterglow asks for.
const CAPABILITIES: [Capability; 9] = [
    Capability::Shader,
    Capability::Matrix,
    Capability::Sampled1D,
    Capability::Image1D,
    Capability::ImageQuery,
    Capability::DerivativeControl,
    Capability::StorageImageExtendedFormats,
    Capability::SampleRateShading,
    Capability::ClipDistance,
];

/// `resources` is how accesses to buffers and images are checked.
pub(super) fn write(job: &Job<'_>, lang_version: (u8, u8), resources: BoundsCheckPolicy) -> Result<Written> {
    // Each group's bindings are numbered again, with no gaps.
    let mut binding_map = spv::BindingMap::new();
    for (descriptor_set, entries) in job.pipeline.groups() {
        for (binding, (original, _)) in (0..).zip(entries) {
            let target =
                spv::BindingInfo { descriptor_set, binding, binding_array_size: None, external_texture: false };
            binding_map.insert(original, target);
        }
    }
    let options = spv::Options {
        lang_version,
        flags: spv::WriterFlags::LABEL_VARYINGS | spv::WriterFlags::FORCE_POINT_SIZE,
        capabilities: Some(CAPABILITIES.into_iter().collect()),
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            buffer: resources,
            image_load: resources,
            binding_array: BoundsCheckPolicy::Unchecked,
        },
        force_loop_bounding: job.pipeline.bounds_loops,
        use_storage_input_output_16: false,
        fake_missing_bindings: false,
        binding_map,
        ..spv::Options::default()
    };
    let entry_point = job.entry_point.to_owned();
    let pipeline_options = spv::PipelineOptions { entry_point: entry_point.clone(), shader_stage: job.stage };
    let words = spv::write_vec(job.module, &job.info, &options, Some(&pipeline_options))?;
    Ok(Written { code: words.into_iter().flat_map(u32::to_le_bytes).collect(), entry_point })
}
