//! `glCheckFramebufferStatus` and `glGetFramebufferAttachmentParameter` (ARB_framebuffer_object, section 6.1.15).

use crate::base::{AnyEnum, Result, Value};
use crate::command;
use crate::commands::Context;
use crate::objects::framebuffer::{AttachmentParameterName, FramebufferStatus, FramebufferTarget};

impl Context {
    /// `glGetFramebufferAttachmentParameteriv`. What `point` may be depends on the framebuffer that is bound.
    #[command]
    pub fn get_framebuffer_attachment_parameter(
        &mut self,
        target: FramebufferTarget,
        point: AnyEnum,
        parameter: AttachmentParameterName,
    ) -> Result<Value> {
        self.objects.framebuffers.attachment_parameter(target, point, parameter, &self.device)
    }

    /// `glCheckFramebufferStatus`
    #[command]
    pub fn check_framebuffer_status(&mut self, target: FramebufferTarget) -> Result<FramebufferStatus> {
        Ok(self.objects.framebuffers.status(target.role(), &self.device))
    }
}
