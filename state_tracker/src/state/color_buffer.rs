//! The alpha test, blending, logic ops, and the colour buffer's mask and clear values (sections 4.1 and 4.2).

use afterglow_renderer::{BlendOp, Compare};
use afterglow_shader::LogicOp;
use glam::Vec4;

use super::{Dirty, saturate};
use crate::{Context, Result, command};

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

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ColorBuffer {
    pub alpha_func: Compare,
    pub alpha_reference: f32,
    pub blend_rgb: BlendFunc,
    pub blend_alpha: BlendFunc,
    /// For colour, then for alpha.
    pub blend_equations: [BlendOp; 2],
    pub blend_color: Vec4,
    pub logic_op: LogicOp,
    pub mask: [bool; 4],
    pub clear: Vec4,
    pub index_mask: u32,
    pub clear_index: f32,
}

impl Default for ColorBuffer {
    fn default() -> Self {
        Self {
            alpha_func: Compare::Always,
            alpha_reference: 0.0,
            blend_rgb: [BlendFactor::One, BlendFactor::Zero],
            blend_alpha: [BlendFactor::One, BlendFactor::Zero],
            blend_equations: [BlendOp::Add; 2],
            blend_color: Vec4::ZERO,
            logic_op: LogicOp::Copy,
            mask: [true; 4],
            clear: Vec4::ZERO,
            index_mask: u32::MAX,
            clear_index: 0.0,
        }
    }
}

impl Context {
    /// `glAlphaFunc`
    #[command(listed)]
    pub fn alpha_func(&mut self, func: Compare, reference: f32) -> Result {
        self.dirty.assign(&mut self.state.color_buffer.alpha_func, func, Dirty::COLOR_BUFFER);
        self.dirty.assign(&mut self.state.color_buffer.alpha_reference, saturate(reference), Dirty::COLOR_BUFFER);
        Ok(())
    }

    /// `glBlendFunc`
    #[command(listed)]
    pub fn blend_func(&mut self, source: BlendFactor, destination: BlendFactor) -> Result {
        self.blend_func_separate_now(source, destination, source, destination)
    }

    /// `glBlendFuncSeparate`. `GL_SRC_ALPHA_SATURATE` may weigh the destination too, as in OpenGL 3.3 and on Mesa.
    #[command(listed)]
    pub fn blend_func_separate(
        &mut self,
        source_rgb: BlendFactor,
        destination_rgb: BlendFactor,
        source_alpha: BlendFactor,
        destination_alpha: BlendFactor,
    ) -> Result {
        let buffer = &mut self.state.color_buffer;
        self.dirty.assign(&mut buffer.blend_rgb, [source_rgb, destination_rgb], Dirty::COLOR_BUFFER);
        self.dirty.assign(&mut buffer.blend_alpha, [source_alpha, destination_alpha], Dirty::COLOR_BUFFER);
        Ok(())
    }

    /// `glBlendEquation`
    #[command(listed)]
    pub fn blend_equation(&mut self, equation: BlendOp) -> Result {
        self.blend_equation_separate_now(equation, equation)
    }

    /// `glBlendEquationSeparate`
    #[command(listed)]
    pub fn blend_equation_separate(&mut self, rgb: BlendOp, alpha: BlendOp) -> Result {
        self.dirty.assign(&mut self.state.color_buffer.blend_equations, [rgb, alpha], Dirty::COLOR_BUFFER);
        Ok(())
    }

    /// `glBlendColor`
    #[command(listed)]
    pub fn blend_color(&mut self, red: f32, green: f32, blue: f32, alpha: f32) -> Result {
        let color = Vec4::new(red, green, blue, alpha).map(saturate);
        self.dirty.assign(&mut self.state.color_buffer.blend_color, color, Dirty::COLOR_BUFFER);
        Ok(())
    }

    /// `glLogicOp`
    #[command(listed)]
    pub fn logic_op(&mut self, op: LogicOp) -> Result {
        self.dirty.assign(&mut self.state.color_buffer.logic_op, op, Dirty::COLOR_BUFFER);
        Ok(())
    }

    /// `glColorMask`
    #[command(listed)]
    pub fn color_mask(&mut self, red: bool, green: bool, blue: bool, alpha: bool) -> Result {
        self.dirty.assign(&mut self.state.color_buffer.mask, [red, green, blue, alpha], Dirty::COLOR_BUFFER);
        Ok(())
    }

    /// `glIndexMask`
    #[command(listed)]
    pub fn index_mask(&mut self, mask: u32) -> Result {
        self.state.color_buffer.index_mask = mask;
        Ok(())
    }

    /// `glClearColor`
    #[command(listed)]
    pub fn clear_color(&mut self, red: f32, green: f32, blue: f32, alpha: f32) -> Result {
        self.state.color_buffer.clear = Vec4::new(red, green, blue, alpha).map(saturate);
        Ok(())
    }

    /// `glClearIndex`
    #[command(listed)]
    pub fn clear_index(&mut self, index: f32) -> Result {
        self.state.color_buffer.clear_index = index;
        Ok(())
    }

    /// `glClearAccum`
    #[command(listed)]
    pub fn clear_accum(&mut self, red: f32, green: f32, blue: f32, alpha: f32) -> Result {
        self.state.accum_clear = Vec4::new(red, green, blue, alpha).clamp(Vec4::NEG_ONE, Vec4::ONE);
        Ok(())
    }
}
