//! The commands of renderbuffer objects (ARB_framebuffer_object, section 4.4.2.1).

use std::sync::Arc;

use crate::base::{Result, Value, at_most};
use crate::command;
use crate::commands::Context;
use crate::objects::framebuffer::{Renderbuffer, RenderbufferParameterName, RenderbufferTarget};
use crate::pixel::InternalFormat;

/// The samples that a program can take for granted.
const USUAL_SAMPLES: i32 = 4;

impl Context {
    /// `glGenRenderbuffers`
    #[command]
    pub fn gen_renderbuffers(&mut self, names: &mut [u32]) -> Result {
        let mut renderbuffers = self.shared.renderbuffers.lock();
        names.fill_with(|| renderbuffers.generate());
        Ok(())
    }

    /// `glDeleteRenderbuffers`
    #[command]
    pub fn delete_renderbuffers(&mut self, names: &[u32]) -> Result {
        for &name in names {
            let Some(deleted) = self.shared.renderbuffers.lock().remove(name) else { continue };
            self.objects.framebuffers.detach_renderbuffer(&deleted);
        }
        Ok(())
    }

    /// `glIsRenderbuffer`
    #[command]
    pub fn is_renderbuffer(&mut self, name: u32) -> Result<bool> {
        Ok(self.shared.renderbuffers.lock().get(name).is_some())
    }

    /// `glBindRenderbuffer`. The extension refuses a name that was not generated, but Mesa takes any.
    pub fn bind_renderbuffer(&mut self, target: RenderbufferTarget, name: u32) -> Result {
        self.bind_renderbuffer_ext(target, name)
    }

    /// `glBindRenderbufferEXT`, which takes any name.
    #[command]
    pub fn bind_renderbuffer_ext(&mut self, _target: RenderbufferTarget, name: u32) -> Result {
        let create = || Renderbuffer::new(name);
        self.objects.framebuffers.renderbuffer =
            (name != 0).then(|| self.shared.renderbuffers.lock().get_or_create(name, create).clone());
        Ok(())
    }

    /// `glRenderbufferStorage`
    #[command]
    pub fn renderbuffer_storage(
        &mut self,
        target: RenderbufferTarget,
        format: InternalFormat,
        width: i32,
        height: i32,
    ) -> Result {
        self.renderbuffer_storage_multisample(target, 0, format, width, height)
    }

    /// `glRenderbufferStorageMultisample`
    #[command]
    pub fn renderbuffer_storage_multisample(
        &mut self,
        _target: RenderbufferTarget,
        samples: i32,
        format: InternalFormat,
        width: i32,
        height: i32,
    ) -> Result {
        let renderbuffer = self.bound_renderbuffer()?.clone();
        // Every GPU that old programs were tried on has four samples, so many ask for them without looking at the limit.
        // They get the error, but also an image with as many samples as there are, instead of a black picture.
        let most = self.device.limits().samples;
        let taken = if samples <= USUAL_SAMPLES { samples.min(most as i32) } else { samples };
        renderbuffer.define(self.drawer.recorder(), format, [width, height], taken)?;
        self.objects.framebuffers.invalidate_target();
        at_most("sample count", samples, most).map(drop)
    }

    /// `glGetRenderbufferParameteriv`
    #[command]
    pub fn get_renderbuffer_parameter(
        &mut self,
        _target: RenderbufferTarget,
        parameter: RenderbufferParameterName,
    ) -> Result<Value> {
        Ok(self.bound_renderbuffer()?.parameter(parameter, &self.device))
    }

    fn bound_renderbuffer(&self) -> Result<&Arc<Renderbuffer>> {
        self.objects.framebuffers.renderbuffer.as_ref().ok_or_else(|| invalid_operation!("no renderbuffer is bound"))
    }
}
