//! The buffers that `glClear` and `glBlitFramebuffer` act on, and what `glAccum` does to one.

use crate::base::{Result, consts};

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
    pub(crate) fn require_within(self, allowed: Self) -> Result {
        match self.difference(allowed).bits() {
            0 => Ok(()),
            stray => Err(invalid_value!("the mask has bits that this command does not take, {stray:#x}")),
        }
    }
}

numbered_gl_enum! {
    /// An operation on the accumulation buffer.
    pub enum AccumOp {
        Accum = ACCUM,
        Load = LOAD,
        Return = RETURN,
        Mult = MULT,
        Add = ADD,
    }
}
