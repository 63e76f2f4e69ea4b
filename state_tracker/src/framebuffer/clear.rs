//! `glClear` (section 4.2.3).

use afterglow_renderer::{Clear, Target};

use super::Role;
use crate::{Context, Result, command, consts};

bitflags::bitflags! {
    /// A set of a framebuffer's logical buffers.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct BufferMask: u32 {
        /// `GL_COLOR_BUFFER_BIT`
        const COLOR = consts::COLOR_BUFFER_BIT;
        /// `GL_DEPTH_BUFFER_BIT`
        const DEPTH = consts::DEPTH_BUFFER_BIT;
        /// `GL_STENCIL_BUFFER_BIT`
        const STENCIL = consts::STENCIL_BUFFER_BIT;
        /// `GL_ACCUM_BUFFER_BIT`
        const ACCUMULATION = consts::ACCUM_BUFFER_BIT;
    }
}

impl BufferMask {
    pub(super) fn require_within(self, allowed: Self) -> Result {
        match self.difference(allowed).bits() {
            0 => Ok(()),
            stray => Err(invalid_value!("the mask has bits that this command does not take, {stray:#x}")),
        }
    }
}

impl Context {
    /// `glClear`
    #[command(listed)]
    pub fn clear(&mut self, mask: BufferMask) -> Result {
        mask.require_within(BufferMask::all())?;
        if !self.cpu.is_rendering() {
            return self.complete_framebuffer(Role::Draw).map(drop);
        }
        let color_mask = self.state.color_buffer.mask;
        self.update_target_to_fill(mask.contains(BufferMask::COLOR) && color_mask == [true; 4])?;

        let draw = self.framebuffers.target();
        let state = &self.state;
        let area = self.scissored(draw.size);
        let clear = Clear {
            colors: [mask.contains(BufferMask::COLOR).then_some(state.color_buffer.clear.into()); _],
            color_mask: color_mask.into(),
            depth: (mask.contains(BufferMask::DEPTH) && draw.depth.is_some() && state.depth_buffer.mask)
                .then_some(state.depth_buffer.clear),
            stencil: (mask.contains(BufferMask::STENCIL) && draw.stencil.is_some())
                .then_some(state.stencil_buffer.clear as u8),
            stencil_mask: state.stencil_buffer.faces[0].write_mask as u8,
            scissor: Some(draw.texel_rect(area)),
        };
        self.recorder.clear(&draw.target, &clear);

        if mask.contains(BufferMask::ACCUMULATION)
            && let Some(buffer) = self.accumulation_buffer()?
        {
            let clear = Clear { scissor: Some(buffer.texel_rect(area)), ..Clear::color(self.state.accum_clear.into()) };
            self.recorder.clear(&Target::of(&buffer.image), &clear);
        }
        Ok(())
    }
}
