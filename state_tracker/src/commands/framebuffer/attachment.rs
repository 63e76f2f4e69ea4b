//! The commands that attach images to framebuffer objects (ARB_framebuffer_object, section 4.4.2).

use crate::base::{AnyEnum, Enumerant, Result, at_most};
use crate::command;
use crate::commands::Context;
use crate::objects::framebuffer::{Attachment, AttachmentPoint, FramebufferTarget, RenderbufferTarget};
use crate::objects::texture::{ImageTarget, TargetRules, TextureTarget};

impl Context {
    /// `glFramebufferRenderbuffer`. With no renderbuffer, its target may be anything.
    #[command]
    pub fn framebuffer_renderbuffer(
        &mut self,
        target: FramebufferTarget,
        point: AttachmentPoint,
        renderbuffer_target: AnyEnum,
        name: u32,
    ) -> Result {
        if name == 0 {
            return self.objects.framebuffers.attach(target, point, None);
        }
        RenderbufferTarget::parse(renderbuffer_target.0)?;
        let renderbuffer = self.shared.renderbuffers.lock().get(name).cloned();
        let renderbuffer = renderbuffer.ok_or_else(|| invalid_operation!("there is no renderbuffer {name}"))?;
        self.objects.framebuffers.attach(target, point, Some(Attachment::Renderbuffer(renderbuffer)))
    }

    /// `glFramebufferTexture1D`
    #[command]
    pub fn framebuffer_texture_1d(
        &mut self,
        target: FramebufferTarget,
        point: AttachmentPoint,
        image: AnyEnum,
        name: u32,
        level: i32,
    ) -> Result {
        let attachment = self.texture_image(name, &[TextureTarget::D1], Some(image), level, 0)?;
        self.objects.framebuffers.attach(target, point, attachment)
    }

    /// `glFramebufferTexture2D`
    #[command]
    pub fn framebuffer_texture_2d(
        &mut self,
        target: FramebufferTarget,
        point: AttachmentPoint,
        image: AnyEnum,
        name: u32,
        level: i32,
    ) -> Result {
        let kinds = [TextureTarget::D2, TextureTarget::Rectangle, TextureTarget::Cube];
        let attachment = self.texture_image(name, &kinds, Some(image), level, 0)?;
        self.objects.framebuffers.attach(target, point, attachment)
    }

    /// `glFramebufferTexture3D`
    #[command]
    pub fn framebuffer_texture_3d(
        &mut self,
        target: FramebufferTarget,
        point: AttachmentPoint,
        image: AnyEnum,
        name: u32,
        level: i32,
        layer: i32,
    ) -> Result {
        let attachment = self.texture_image(name, &[TextureTarget::D3], Some(image), level, layer)?;
        self.objects.framebuffers.attach(target, point, attachment)
    }

    /// `glFramebufferTextureLayer`
    #[command]
    pub fn framebuffer_texture_layer(
        &mut self,
        target: FramebufferTarget,
        point: AttachmentPoint,
        name: u32,
        level: i32,
        layer: i32,
    ) -> Result {
        let kinds = [TextureTarget::D3, TextureTarget::D1Array, TextureTarget::D2Array];
        let attachment = self.texture_image(name, &kinds, None, level, layer)?;
        self.objects.framebuffers.attach(target, point, attachment)
    }

    /// An image of a texture of one of `kinds`. With name 0 there is none, and the other arguments are ignored.
    fn texture_image(
        &self,
        name: u32,
        kinds: &[TextureTarget],
        image: Option<AnyEnum>,
        level: i32,
        layer: i32,
    ) -> Result<Option<Attachment>> {
        if name == 0 {
            return Ok(None);
        }
        let texture = self.texture_named(name).ok_or_else(|| invalid_operation!("there is no texture {name}"))?;
        let kind = texture.target();
        if !kinds.contains(&kind) {
            return Err(invalid_operation!("texture {name} is a {}, which this command does not attach", kind.name()));
        }
        let face = match image {
            None => 0,
            Some(image) => match ImageTarget::from_gl(image.0) {
                Some(target) if target.texture() == kind && !target.is_proxy() => target.face(),
                _ => return Err(invalid_operation!("texture {name} has no {image}")),
            },
        };
        let limits = self.device.limits();
        let layers = if kind == TextureTarget::D3 { limits.texture_size_3d } else { limits.texture_layers };
        let level = at_most("level", level, kind.max_levels(&self.device) - 1)?;
        let layer = at_most("layer", layer, layers - 1)? + face;
        texture.edit(|contents| contents.levels.expect_drawing());
        Ok(Some(Attachment::Texture { texture, level, layer }))
    }
}
