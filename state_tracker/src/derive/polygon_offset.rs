//! The polygon offset (section 3.5.5): the GPU's depth bias, and what the shaders add to that or do in its place.

use afterglow_renderer::{DepthBias, Device};
use afterglow_shader::PolygonOffset;
use arrayvec::ArrayVec;
use glam::Vec4;

use super::Snapshot;
use crate::objects::framebuffer::DrawTarget;
use crate::state::{Capability, State};

/// The depth biases that a context's pipelines have had.
///
/// Each needs pipelines of its own, and some programs give every decal another offset in every frame. So only the first
/// few are left to the GPU, and the fragment stage applies the rest. An offset keeps to the way that it first took, so
/// that two passes with the same one reach the same depths.
#[derive(Default)]
pub(crate) struct DepthBiases(ArrayVec<DepthBias, 8>);

impl DepthBiases {
    /// Whether `bias` is left to the GPU.
    fn admit(&mut self, bias: DepthBias) -> bool {
        bias == DepthBias::default() || self.0.contains(&bias) || self.0.try_push(bias).is_ok()
    }
}

/// The offset of filled polygons. The default is none.
#[derive(Clone, Copy, Default)]
pub(super) struct FillOffset {
    pub bias: DepthBias,
    pub in_shaders: PolygonOffset,
    /// `StateVar::PolygonOffset`.
    pub terms: Vec4,
}

impl FillOffset {
    pub fn new(
        state: &State,
        destination: &DrawTarget,
        device: &Device,
        emulates_depth_clamp: bool,
        biases: &mut DepthBiases,
    ) -> Self {
        let is_on = state.enables.has(Capability::PolygonOffsetFill);
        let Some(buffer) = destination.depth.as_ref().filter(|_| is_on) else { return Self::default() };
        let format = destination.target.tested_depth_format().unwrap_or(buffer.image.format());
        // A buffer that GL knows to hold floats has the GPU's own unit, which shrinks with the polygon's depth
        // (ARB_depth_buffer_float, equation 3.11). Other buffers may be stored as floats, but their unit is constant.
        let has_gpus_unit = buffer.format.is_float();
        let is_stored_as_floats = device.has_float_depth(format);

        // The GPU measures the slope across a texel, and GL across a pixel, which is `scale` texels wide.
        let factor = state.polygon.offset_factor * destination.scale as f32;
        let units = state.polygon.offset_units;
        let is_doubled_already = device.features().doubles_depth_bias && !is_stored_as_floats;
        let steps = if has_gpus_unit || is_doubled_already { units } else { units * DrawTarget::STEPS_IN_OFFSET_UNIT };
        // The GPU takes whole steps, and a fraction of one is still meant to separate two surfaces.
        let whole = |steps: f32| steps.abs().ceil().copysign(steps);
        let bias = DepthBias { factor: factor.into(), units: whole(steps) as i32 };

        // A fragment stage gives one depth to all of a pixel's samples, which would lose their antialiasing. Nor does it
        // know the depth of the whole polygon.
        let needs_gpu = destination.target.samples() > 1 || has_gpus_unit;
        let in_shaders = if emulates_depth_clamp || !(needs_gpu || biases.admit(bias)) {
            PolygonOffset::InShader
        } else if is_stored_as_floats && !has_gpus_unit && bias.units != 0 {
            PolygonOffset::ToppedUp
        } else {
            PolygonOffset::ByGpu
        };
        let step = destination.offset_unit() / DrawTarget::STEPS_IN_OFFSET_UNIT;
        // No depth is further than 1 from another, and the bound keeps infinities out of the shader.
        let constant = (whole(units * DrawTarget::STEPS_IN_OFFSET_UNIT) * step).clamp(-1.0, 1.0);
        let bias = if in_shaders == PolygonOffset::InShader { DepthBias::default() } else { bias };
        Self { bias, in_shaders, terms: Vec4::new(factor, constant, 0.0, 0.0) }
    }
}

/// `StateVar::OutlineOffset`.
pub(super) fn outline_offset(gl: &Snapshot) -> Vec4 {
    let [near, far] = gl.state.viewport.depth_range;
    let half_span = (far - near) / 2.0;
    if half_span == 0.0 {
        return Vec4::ZERO;
    }
    let polygon = &gl.state.polygon;
    let constant = (polygon.offset_units * gl.target().offset_unit()).clamp(-1.0, 1.0);
    Vec4::new(polygon.offset_factor * half_span.signum(), constant / half_span, 0.0, 0.0)
}
