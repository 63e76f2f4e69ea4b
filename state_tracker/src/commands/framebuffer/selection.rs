//! `glDrawBuffer` and `glReadBuffer` (sections 4.2.1 and 4.3.2).

use afterglow_shader::MAX_DRAW_BUFFERS;

use crate::base::{Enumerant, Result};
use crate::command;
use crate::commands::Context;
use crate::objects::framebuffer::{ColorBuffer, padded_with_none};

impl Context {
    /// `glDrawBuffer`
    #[command(listed)]
    pub fn draw_buffer(&mut self, buffer: ColorBuffer) -> Result {
        self.objects.framebuffers.select_draw(padded_with_none(&[buffer]))
    }

    /// `glDrawBuffers`
    #[command(listed)]
    pub fn draw_buffers(&mut self, buffers: &[ColorBuffer]) -> Result {
        if buffers.len() > MAX_DRAW_BUFFERS {
            return Err(invalid_value!("{} draw buffers are more than the {MAX_DRAW_BUFFERS} allowed", buffers.len()));
        }
        for (index, &buffer) in buffers.iter().enumerate() {
            if matches!(buffer, ColorBuffer::Window(buffer) if buffer.may_name_several()) {
                return Err(invalid_operation!("{} may name several buffers", buffer.name()));
            }
            if buffer != ColorBuffer::None && buffers[..index].contains(&buffer) {
                return Err(invalid_operation!("{} is listed twice", buffer.name()));
            }
        }
        self.objects.framebuffers.select_draw(padded_with_none(buffers))
    }

    /// `glReadBuffer`
    #[command(listed)]
    pub fn read_buffer(&mut self, buffer: ColorBuffer) -> Result {
        self.objects.framebuffers.select_read(buffer)
    }
}
