//! Blending and logic ops (sections 4.1.8 and 4.1.10): what the GPU's blender can do of them, and what the shader must.

use afterglow_renderer::{self as gpu, Blend, BlendEquation, BlendOp, Device, Target};
use afterglow_shader::{self as shader, BlendKey, LogicOp, Weight};
use glam::Vec4;

use super::Snapshot;
use crate::state::{BlendFactor, Capability, ColorBufferState};

/// How a fragment's colour meets the stored one: by blending, or by a logic op.
#[derive(Clone, Copy, Default)]
pub(super) struct ColorOperation {
    pub blend: Option<Blend>,
    /// A bit for each colour location that is left out of blending, whether the GPU's or the shader's.
    pub unblended: u8,
    /// The GPU's blend constant.
    pub constant: Vec4,
    /// The source's weight, where the shader applies it.
    pub source_scale: Option<Vec4>,
    /// The blend equations, where the shader applies them.
    pub shader_blend: Option<[BlendKey; 2]>,
    /// The logic op, where the shader applies it.
    pub logic_op: Option<shader::LogicOp>,
    /// The shader writes 1 in every channel, in place of the fragment's colour.
    pub writes_ones: bool,
}

impl ColorOperation {
    pub fn new(gl: &Snapshot, device: &Device) -> Self {
        let state = gl.state;
        let target = &gl.target().target;
        // A pass keeps an intensity buffer's value only in red, and copies it to alpha at the end. The renderer makes
        // other factors read red in place of the destination's alpha, but `GL_SRC_ALPHA_SATURATE` has no such form.
        let saturates = state.color_buffer.blend_rgb.contains(&BlendFactor::SrcAlphaSaturate);
        let can_blend = |color: &gpu::ColorAttachment| {
            let alpha_is_in_red = color.expansion[3] == gpu::Channel::Red;
            let reads_stale_alpha = saturates && alpha_is_in_red;
            device.can_blend(color.image.format()) && !reads_stale_alpha
        };
        // A logic op turns blending off (section 4.1.10).
        if state.enables.has(Capability::ColorLogicOp) {
            return Self::logic(state.color_buffer.logic_op, target, gl.has_pure_colors);
        }
        if !state.enables.has(Capability::Blend) {
            return Self::default();
        }
        let unblended = gl.target().unblended(state.enables.blended_buffers());
        if target.colors.iter().flatten().all(can_blend) {
            Self { unblended, ..Self::blending(&state.color_buffer, gl.blend_color()) }
        } else {
            let ColorBufferState { blend_rgb, blend_alpha, blend_equations: [color_op, alpha_op], .. } =
                state.color_buffer;
            let equation = |factors: [BlendFactor; 2], op| BlendKey { weights: factors.map(weight), op };
            Self {
                shader_blend: Some([equation(blend_rgb, color_op), equation(blend_alpha, alpha_op)]),
                unblended,
                ..Self::default()
            }
        }
    }

    /// Whether the shader reads a copy of the target.
    pub fn reads_target(&self) -> bool {
        self.logic_op.is_some() || self.shader_blend.is_some()
    }

    /// A logic op. The GPU's blender can do those that ignore the source, which spares the shader a copy of the target.
    ///
    /// It can do more for pure colours, whose channels are all zeros or all ones: a product with one is then an AND.
    fn logic(op: LogicOp, target: &Target, has_pure_colors: bool) -> Self {
        use gpu::BlendFactor::{One, OneMinusDestinationColor, OneMinusSourceColor, SourceColor, Zero};
        let blended = |source, destination| Self { blend: Some(Blend::add(source, destination)), ..Self::default() };
        // Logic ops leave a colour as it is if its buffer holds floats (ARB_color_buffer_float) or encodes it as sRGB
        // (EXT_framebuffer_sRGB), which only the shader knows to do.
        let is_fixed = |color: &gpu::ColorAttachment| !color.image.format().is_float() && !color.converts_srgb();
        let all_fixed = target.colors.iter().flatten().all(is_fixed);
        let can_multiply = all_fixed && has_pure_colors;
        match op {
            LogicOp::And if can_multiply => blended(Zero, SourceColor),
            LogicOp::AndInverted if can_multiply => blended(Zero, OneMinusSourceColor),
            LogicOp::AndReverse if can_multiply => blended(OneMinusDestinationColor, Zero),
            LogicOp::Or if can_multiply => blended(OneMinusDestinationColor, One),
            LogicOp::Xor if can_multiply => blended(OneMinusDestinationColor, OneMinusSourceColor),
            LogicOp::Copy => Self::default(),
            LogicOp::Clear if all_fixed => blended(Zero, Zero),
            LogicOp::Noop if all_fixed => blended(Zero, One),
            LogicOp::Invert if all_fixed => Self { writes_ones: true, ..blended(OneMinusDestinationColor, Zero) },
            LogicOp::Set if all_fixed => Self { writes_ones: true, ..Self::default() },
            op => Self { logic_op: Some(op), ..Self::default() },
        }
    }

    /// Blending by the GPU.
    ///
    /// GL's factors can name the constant colour or its alpha, but the GPU has only one constant. If the colour
    /// equation names both, the destination's factor gets the constant, and the shader multiplies the source by its
    /// own.
    fn blending(buffer: &ColorBufferState, blend_color: Vec4) -> Self {
        let uses_factors = |op| !matches!(op, BlendOp::Min | BlendOp::Max);
        let [color_op, alpha_op] = buffer.blend_equations;
        let [source, destination] = if uses_factors(color_op) { buffer.blend_rgb } else { [BlendFactor::One; 2] };
        let alpha = if uses_factors(alpha_op) { buffer.blend_alpha } else { [BlendFactor::One; 2] };
        let constant_of = |factor| match factor {
            BlendFactor::ConstantColor | BlendFactor::OneMinusConstantColor => Some(blend_color),
            BlendFactor::ConstantAlpha | BlendFactor::OneMinusConstantAlpha => Some(Vec4::splat(blend_color.w)),
            _ => None,
        };
        let constant = [destination, source, alpha[0], alpha[1]].into_iter().find_map(constant_of).unwrap_or_default();
        let is_inverted = blend_factor(source) == gpu::BlendFactor::OneMinusConstant;
        let source_scale = constant_of(source).filter(|&own| own != constant);
        let source_scale = source_scale.map(|own| if is_inverted { 1.0 - own } else { own });
        let equation = |[source, destination]: [BlendFactor; 2], op| BlendEquation {
            source: blend_factor(source),
            destination: blend_factor(destination),
            op,
        };
        let source = if source_scale.is_some() { BlendFactor::One } else { source };
        let color = equation([source, destination], color_op);
        Self {
            blend: Some(Blend { color, alpha: equation(alpha, alpha_op) }),
            constant,
            source_scale,
            ..Self::default()
        }
    }
}

fn blend_factor(factor: BlendFactor) -> gpu::BlendFactor {
    use gpu::BlendFactor as Gpu;
    match factor {
        BlendFactor::Zero => Gpu::Zero,
        BlendFactor::One => Gpu::One,
        BlendFactor::SrcColor => Gpu::SourceColor,
        BlendFactor::OneMinusSrcColor => Gpu::OneMinusSourceColor,
        BlendFactor::DstColor => Gpu::DestinationColor,
        BlendFactor::OneMinusDstColor => Gpu::OneMinusDestinationColor,
        BlendFactor::SrcAlpha => Gpu::SourceAlpha,
        BlendFactor::OneMinusSrcAlpha => Gpu::OneMinusSourceAlpha,
        BlendFactor::DstAlpha => Gpu::DestinationAlpha,
        BlendFactor::OneMinusDstAlpha => Gpu::OneMinusDestinationAlpha,
        BlendFactor::ConstantColor | BlendFactor::ConstantAlpha => Gpu::Constant,
        BlendFactor::OneMinusConstantColor | BlendFactor::OneMinusConstantAlpha => Gpu::OneMinusConstant,
        BlendFactor::SrcAlphaSaturate => Gpu::SourceAlphaSaturate,
    }
}

/// What a factor is made from, and whether it is 1 minus that.
fn weight(factor: BlendFactor) -> (Weight, bool) {
    use BlendFactor::*;
    match factor {
        Zero | One => (Weight::Zero, factor == One),
        SrcColor | OneMinusSrcColor => (Weight::SourceColor, factor != SrcColor),
        DstColor | OneMinusDstColor => (Weight::DestinationColor, factor != DstColor),
        SrcAlpha | OneMinusSrcAlpha => (Weight::SourceAlpha, factor != SrcAlpha),
        DstAlpha | OneMinusDstAlpha => (Weight::DestinationAlpha, factor != DstAlpha),
        ConstantColor | OneMinusConstantColor => (Weight::ConstantColor, factor != ConstantColor),
        ConstantAlpha | OneMinusConstantAlpha => (Weight::ConstantAlpha, factor != ConstantAlpha),
        SrcAlphaSaturate => (Weight::SourceAlphaSaturate, false),
    }
}
