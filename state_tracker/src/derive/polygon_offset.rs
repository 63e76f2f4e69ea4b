//! The polygon offset (section 3.5.5) of filled polygons: the GPU's depth bias, and what the shaders add to that.

use afterglow_renderer::{DepthBias, Device};
use afterglow_shader::PolygonOffset;
use glam::Vec4;

use crate::objects::framebuffer::DrawTarget;
use crate::state::{Capability, State};

/// The offset in force. The default is none.
#[derive(Clone, Copy, Default)]
pub(super) struct FillOffset {
    pub bias: DepthBias,
    pub in_shaders: PolygonOffset,
    /// `StateVar::PolygonOffset`.
    pub terms: Vec4,
}

impl FillOffset {
    pub fn new(state: &State, destination: &DrawTarget, device: &Device, emulates_depth_clamp: bool) -> Self {
        let is_on = state.enables.has(Capability::PolygonOffsetFill);
        let Some(buffer) = destination.depth.as_ref().filter(|_| is_on) else { return Self::default() };
        let format = destination.target.tested_depth_format().unwrap_or(buffer.image.format());
        let is_float = device.has_float_depth(format);

        // The GPU measures the slope across a texel, and GL across a pixel, which is `scale` texels wide.
        let factor = state.polygon.offset_factor * destination.scale as f32;
        let units = state.polygon.offset_units;
        let is_doubled_already = device.features().doubles_depth_bias && !is_float;
        let steps = if is_doubled_already { units } else { units * DrawTarget::STEPS_IN_OFFSET_UNIT };
        // The GPU takes whole steps, and a fraction of one is still meant to separate two surfaces.
        let bias = DepthBias { factor: factor.into(), units: steps.abs().ceil().copysign(steps) as i32 };

        let in_shaders = if emulates_depth_clamp {
            PolygonOffset::InShader
        } else if is_float && bias.units != 0 {
            PolygonOffset::ToppedUp
        } else {
            PolygonOffset::ByGpu
        };
        // No depth is further than 1 from another, and the bound keeps infinities out of the shader.
        let constant = (units * destination.offset_unit()).clamp(-1.0, 1.0);
        Self { bias, in_shaders, terms: Vec4::new(factor, constant, 0.0, 0.0) }
    }
}
