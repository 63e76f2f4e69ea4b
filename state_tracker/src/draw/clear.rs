//! Clearing buffers (section 4.2.3).

use afterglow_renderer::{Clear, Rect, Target};

use super::Drawer;
use crate::derive::Snapshot;
use crate::objects::LogicalBuffer;
use crate::objects::framebuffer::{Background, BufferMask};
use crate::state::{State, saturate};

impl Drawer {
    /// Clears the target's colour, depth and stencil buffers, as far as `mask` names them.
    pub fn clear(&mut self, gl: &Snapshot, mask: BufferMask) {
        let State { color_buffer, depth_buffer, stencil_buffer, .. } = gl.state;
        let target = gl.target();
        let clears_depth = mask.contains(BufferMask::DEPTH) && target.depth.is_some() && depth_buffer.mask;
        let clears_stencil = mask.contains(BufferMask::STENCIL) && target.stencil.is_some();
        let color_for = |buffer: &Option<LogicalBuffer>| {
            let is_float = buffer.as_ref().is_some_and(|buffer| buffer.format.is_float());
            let color = if is_float { color_buffer.clear } else { color_buffer.clear.map(saturate) };
            mask.contains(BufferMask::COLOR).then_some(color.into())
        };
        let clear = Clear {
            colors: target.colors.each_ref().map(color_for),
            color_masks: target.masks(color_buffer.masks),
            depth: clears_depth.then_some(depth_buffer.clear),
            stencil: clears_stencil.then_some(stencil_buffer.clear as u8),
            stencil_mask: stencil_buffer.faces[0].write_mask as u8,
            scissor: Some(target.texel_rect(gl.drawable_area())),
        };
        self.recorder().clear(&target.target, &clear);
        if let Some(drawable) = gl.objects.framebuffers.drawn_drawable()
            && gl.drawable_area() == Rect::sized(target.size)
        {
            let color = clear.colors[0].map(|color| (color, target.light));
            drawable.note_cleared(Background { color, depth: clear.depth, stencil: clear.stencil });
        }
    }

    pub fn clear_accumulation(&mut self, gl: &Snapshot, buffer: &LogicalBuffer) {
        let scissor = Some(buffer.texel_rect(gl.drawable_area()));
        let clear = Clear { scissor, ..Clear::color(gl.state.accum_clear.into()) };
        self.recorder().clear(&Target::of(&buffer.image), &clear);
    }
}
