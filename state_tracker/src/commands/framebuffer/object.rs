//! The commands that name and bind framebuffer objects (ARB_framebuffer_object, section 4.4.1).

use std::sync::Arc;

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::objects::framebuffer::{FramebufferObject, FramebufferTarget, Role};

impl Context {
    /// `glGenFramebuffers`
    #[command]
    pub fn gen_framebuffers(&mut self, names: &mut [u32]) -> Result {
        let mut framebuffers = self.shared.framebuffers.lock();
        names.fill_with(|| framebuffers.generate());
        Ok(())
    }

    /// `glDeleteFramebuffers`
    #[command]
    pub fn delete_framebuffers(&mut self, names: &[u32]) -> Result {
        for &name in names {
            let Some(deleted) = self.shared.framebuffers.lock().remove(name) else { continue };
            for role in [Role::Draw, Role::Read] {
                if self.objects.framebuffers.object(role).is_some_and(|bound| Arc::ptr_eq(bound, &deleted)) {
                    self.objects.framebuffers.bind_object(role, None);
                }
            }
        }
        Ok(())
    }

    /// `glIsFramebuffer`
    #[command]
    pub fn is_framebuffer(&mut self, name: u32) -> Result<bool> {
        Ok(self.shared.framebuffers.lock().get(name).is_some())
    }

    /// `glBindFramebuffer`. The extension refuses a name that was not generated, but Mesa takes any.
    pub fn bind_framebuffer(&mut self, target: FramebufferTarget, name: u32) -> Result {
        self.bind_framebuffer_ext(target, name)
    }

    /// `glBindFramebufferEXT`, which takes any name.
    #[command]
    pub fn bind_framebuffer_ext(&mut self, target: FramebufferTarget, name: u32) -> Result {
        let create = || FramebufferObject::new(name);
        let object = (name != 0).then(|| self.shared.framebuffers.lock().get_or_create(name, create).clone());
        if target != FramebufferTarget::Read {
            self.objects.framebuffers.bind_object(Role::Draw, object.clone());
        }
        if target != FramebufferTarget::Draw {
            self.objects.framebuffers.bind_object(Role::Read, object);
        }
        Ok(())
    }
}
