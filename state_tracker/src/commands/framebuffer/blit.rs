//! `glBlitFramebuffer` (ARB_framebuffer_object, section 4.3.3).

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::objects::framebuffer::{BlitFilter, BufferMask, FramebufferBlit};

impl Context {
    /// `glBlitFramebuffer`
    #[command]
    pub fn blit_framebuffer(
        &mut self,
        from_x0: i32,
        from_y0: i32,
        from_x1: i32,
        from_y1: i32,
        to_x0: i32,
        to_y0: i32,
        to_x1: i32,
        to_y1: i32,
        mask: BufferMask,
        filter: BlitFilter,
    ) -> Result {
        let blit = FramebufferBlit {
            from: [from_x0, from_y0, from_x1, from_y1],
            to: [to_x0, to_y0, to_x1, to_y1],
            mask,
            filter,
            scissor: self.state.scissor_box(),
            light: self.state.framebuffer_light(),
        };
        blit.run(&self.objects.framebuffers, self.drawer.recorder())
    }
}
