//! The commands of the alpha test, blending, logic ops, and the colour buffer's mask and clear values (sections 4.1 and 4.2).

use afterglow_renderer::{BlendOp, ColorMask, Compare};
use afterglow_shader::LogicOp;
use glam::Vec4;

use crate::base::{Profile, Result};
use crate::command;
use crate::commands::{Context, es1};
use crate::state::{BlendFactor, ClampMode, ClampTarget, Dirty, saturate};

impl Context {
    /// `glAlphaFunc`
    #[command(listed)]
    pub fn alpha_func(&mut self, func: Compare, reference: f32) -> Result {
        self.dirty.assign(&mut self.state.color_buffer.alpha_func, func, Dirty::COLOR_BUFFER);
        self.dirty.assign(&mut self.state.color_buffer.alpha_reference, reference, Dirty::COLOR_BUFFER);
        Ok(())
    }

    /// `glBlendFunc`
    #[command(listed)]
    pub fn blend_func(&mut self, source: BlendFactor, destination: BlendFactor) -> Result {
        if self.profile() == Profile::OpenGlEs1 {
            es1::check_blend_func(source, destination)?;
        }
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
        let color = Vec4::new(red, green, blue, alpha);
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
        let mask = ColorMask::from([red, green, blue, alpha]);
        self.dirty.assign(&mut self.state.color_buffer.masks, mask.into(), Dirty::COLOR_BUFFER);
        Ok(())
    }

    /// `glClampColorARB`
    #[command(listed)]
    pub fn clamp_color(&mut self, target: ClampTarget, mode: ClampMode) -> Result {
        self.dirty |= self.state.clamps.set(target, mode);
        Ok(())
    }

    /// Whether the draw framebuffer has a colour buffer of floats.
    pub(crate) fn draws_to_floats(&self) -> bool {
        self.objects.framebuffers.visual(&self.device).has_floats
    }

    /// A constant colour as a query returns it, which is as fragments would see it.
    pub(crate) fn queried_color(&self, color: Vec4) -> Vec4 {
        let is_clamped = self.state.clamps.fragment.applies(self.draws_to_floats());
        if is_clamped { color.map(saturate) } else { color }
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
        self.state.color_buffer.clear = Vec4::new(red, green, blue, alpha);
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
