//! What extensions add to framebuffers: `EXT_draw_buffers` and `EXT_discard_framebuffer`.

use afterglow_shader::MAX_DRAW_BUFFERS;

use crate::base::consts::{
    BACK, COLOR_ATTACHMENT0, COLOR_EXT, DEPTH_ATTACHMENT, DEPTH_EXT, NONE, STENCIL_ATTACHMENT, STENCIL_EXT,
};
use crate::base::{AnyEnum, Enumerant, Listed, Result};
use crate::commands::Context;
use crate::objects::framebuffer::{ColorBuffer, FramebufferTarget, Role};

impl Context {
    /// `glDrawBuffersEXT`. Each output goes to the buffer of its own number, or nowhere.
    pub fn es2_draw_buffers(&mut self, names: &[u32]) -> Result<Listed> {
        if self.objects.framebuffers.object(Role::Draw).is_none() {
            return match names {
                &[name @ (BACK | NONE)] => self.draw_buffer(ColorBuffer::parse(name)?),
                _ => Err(invalid_operation!("a surface has one draw buffer, which is GL_BACK or GL_NONE")),
            };
        }
        if names.len() > MAX_DRAW_BUFFERS {
            return Err(invalid_value!("{} draw buffers are more than the {MAX_DRAW_BUFFERS} allowed", names.len()));
        }
        let buffers = names.iter().map(|&name| ColorBuffer::parse(name)).collect::<Result<Vec<_>>>()?;
        let is_in_place = |(&name, own): (&u32, u32)| name == NONE || name == own;
        if !names.iter().zip(COLOR_ATTACHMENT0..).all(is_in_place) {
            return Err(invalid_operation!("draw buffer n must be GL_COLOR_ATTACHMENTn or GL_NONE"));
        }
        self.draw_buffers(&buffers)
    }

    /// `glDiscardFramebufferEXT`. The images' contents become undefined, which they also are if they stay as they were.
    pub fn discard_framebuffer(&mut self, target: FramebufferTarget, attachments: &[u32]) -> Result {
        if target != FramebufferTarget::Framebuffer {
            return Err(invalid_enum!("only GL_FRAMEBUFFER can be discarded, not {}", target.name()));
        }
        let is_object = self.objects.framebuffers.object(Role::Draw).is_some();
        let is_known = |&name: &u32| match name {
            COLOR_EXT | DEPTH_EXT | STENCIL_EXT => !is_object,
            DEPTH_ATTACHMENT | STENCIL_ATTACHMENT => is_object,
            _ => is_object && matches!(ColorBuffer::from_gl(name), Some(ColorBuffer::Attachment(_))),
        };
        match attachments.iter().find(|name| !is_known(name)) {
            Some(&name) => Err(invalid_enum!("the bound framebuffer has no {}", AnyEnum(name))),
            None => Ok(()),
        }
    }
}
