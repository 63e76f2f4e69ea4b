//! The alpha test, blending, logic ops, and the colour buffer's mask and clear values (sections 4.1 and 4.2).

use afterglow_renderer::{BlendOp, ColorMask, ColorMasks, Compare};
use afterglow_shader::LogicOp;
use glam::Vec4;

use crate::base::Value;

gl_enum! {
    /// A weight in the blend equation (table 4.2).
    pub enum BlendFactor {
        Zero = ZERO,
        One = ONE,
        SrcColor = SRC_COLOR,
        OneMinusSrcColor = ONE_MINUS_SRC_COLOR,
        DstColor = DST_COLOR,
        OneMinusDstColor = ONE_MINUS_DST_COLOR,
        SrcAlpha = SRC_ALPHA,
        OneMinusSrcAlpha = ONE_MINUS_SRC_ALPHA,
        DstAlpha = DST_ALPHA,
        OneMinusDstAlpha = ONE_MINUS_DST_ALPHA,
        ConstantColor = CONSTANT_COLOR,
        OneMinusConstantColor = ONE_MINUS_CONSTANT_COLOR,
        ConstantAlpha = CONSTANT_ALPHA,
        OneMinusConstantAlpha = ONE_MINUS_CONSTANT_ALPHA,
        SrcAlphaSaturate = SRC_ALPHA_SATURATE,
    }
}

gl_enum! {
    impl BlendOp { Add = FUNC_ADD, Subtract = FUNC_SUBTRACT, ReverseSubtract = FUNC_REVERSE_SUBTRACT, Min = MIN, Max = MAX }

    impl LogicOp {
        Clear = CLEAR, And = AND, AndReverse = AND_REVERSE, Copy = COPY, AndInverted = AND_INVERTED, Noop = NOOP,
        Xor = XOR, Or = OR, Nor = NOR, Equiv = EQUIV, Invert = INVERT, OrReverse = OR_REVERSE,
        CopyInverted = COPY_INVERTED, OrInverted = OR_INVERTED, Nand = NAND, Set = SET,
    }
}

/// The source's weight, then the destination's.
pub(crate) type BlendFunc = [BlendFactor; 2];

/// Its colours and its reference are kept as they were given, since a buffer of floats takes them unclamped.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ColorBufferState {
    pub alpha_func: Compare,
    pub alpha_reference: f32,
    pub blend_rgb: BlendFunc,
    pub blend_alpha: BlendFunc,
    /// For colour, then for alpha.
    pub blend_equations: [BlendOp; 2],
    pub blend_color: Vec4,
    pub logic_op: LogicOp,
    /// For each draw buffer.
    pub masks: ColorMasks,
    pub clear: Vec4,
    pub index_mask: u32,
    pub clear_index: f32,
}

impl Default for ColorBufferState {
    fn default() -> Self {
        Self {
            alpha_func: Compare::Always,
            alpha_reference: 0.0,
            blend_rgb: [BlendFactor::One, BlendFactor::Zero],
            blend_alpha: [BlendFactor::One, BlendFactor::Zero],
            blend_equations: [BlendOp::Add; 2],
            blend_color: Vec4::ZERO,
            logic_op: LogicOp::Copy,
            masks: ColorMasks::default(),
            clear: Vec4::ZERO,
            index_mask: u32::MAX,
            clear_index: 0.0,
        }
    }
}

/// A colour mask as a query returns it.
pub(crate) fn mask_value(mask: ColorMask) -> Value {
    [ColorMask::RED, ColorMask::GREEN, ColorMask::BLUE, ColorMask::ALPHA]
        .map(|channel| u8::from(mask.contains(channel)))
        .into()
}
