//! Attaching images to framebuffer objects (ARB_framebuffer_object, section 4.4.2).

use std::sync::Arc;

use super::buffer::LogicalBuffer;
use super::object::{FramebufferTarget, ObjectState};
use super::renderbuffer::{Renderbuffer, RenderbufferTarget};
use super::{ColorPoint, Framebuffers, MAX_COLOR_ATTACHMENTS, Role};
use crate::texture::{ImageTarget, TargetRules, TextureObject, TextureTarget};
use crate::{AnyEnum, Context, Enumerant, Nth, Result, command, consts};

/// Where in a framebuffer object an image is attached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttachmentPoint {
    /// `GL_COLOR_ATTACHMENTi`
    Color(ColorPoint),
    /// `GL_DEPTH_ATTACHMENT`
    Depth,
    /// `GL_STENCIL_ATTACHMENT`
    Stencil,
    /// `GL_DEPTH_STENCIL_ATTACHMENT`, which is both.
    DepthStencil,
}

impl Enumerant for AttachmentPoint {
    fn from_gl(value: u32) -> Option<Self> {
        match value {
            consts::DEPTH_ATTACHMENT => Some(Self::Depth),
            consts::STENCIL_ATTACHMENT => Some(Self::Stencil),
            consts::DEPTH_STENCIL_ATTACHMENT => Some(Self::DepthStencil),
            _ => Nth::from_gl(value).filter(|at| at.index() < MAX_COLOR_ATTACHMENTS).map(Self::Color),
        }
    }

    fn to_gl(self) -> u32 {
        match self {
            Self::Color(point) => point.to_gl(),
            Self::Depth => consts::DEPTH_ATTACHMENT,
            Self::Stencil => consts::STENCIL_ATTACHMENT,
            Self::DepthStencil => consts::DEPTH_STENCIL_ATTACHMENT,
        }
    }
}

/// What an attachment point names. The image itself may be redefined, or not exist.
#[derive(Clone)]
pub(super) enum Attachment {
    Renderbuffer(Arc<Renderbuffer>),
    /// `layer` is a slice, an array's layer or a cube map's face.
    Texture {
        texture: Arc<TextureObject>,
        level: u32,
        layer: u32,
    },
}

impl Attachment {
    /// The image, unless it is missing or empty.
    pub fn buffer(&self) -> Option<LogicalBuffer> {
        match self {
            Self::Renderbuffer(renderbuffer) => renderbuffer.store().buffer,
            Self::Texture { texture, level, layer } => texture.attachment(*level, *layer),
        }
    }

    pub fn samples(&self) -> u32 {
        match self {
            Self::Renderbuffer(renderbuffer) => renderbuffer.store().samples,
            Self::Texture { .. } => 0,
        }
    }

    pub fn texture(&self) -> Option<&Arc<TextureObject>> {
        match self {
            Self::Renderbuffer(_) => None,
            Self::Texture { texture, .. } => Some(texture),
        }
    }

    fn is_same_object(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Renderbuffer(a), Self::Renderbuffer(b)) => Arc::ptr_eq(a, b),
            (Self::Texture { texture: a, .. }, Self::Texture { texture: b, .. }) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl ObjectState {
    pub fn attached(&self, point: AttachmentPoint) -> Result<Option<&Attachment>> {
        match (point, self.depth.as_ref(), self.stencil.as_ref()) {
            (AttachmentPoint::Color(at), ..) => Ok(self.colors.get(at.index()).and_then(Option::as_ref)),
            (AttachmentPoint::Depth, attached, _) | (AttachmentPoint::Stencil, _, attached) => Ok(attached),
            (_, None, None) => Ok(None),
            (_, Some(depth), Some(stencil)) if depth.is_same_object(stencil) => Ok(Some(depth)),
            _ => Err(invalid_operation!("depth and stencil have different objects attached")),
        }
    }
}

impl Framebuffers {
    fn attach(&mut self, target: FramebufferTarget, point: AttachmentPoint, attachment: Option<Attachment>) -> Result {
        let object = self.object(target.role());
        let mut state =
            object.ok_or_else(|| invalid_operation!("the default framebuffer takes no attachments"))?.lock();
        match point {
            AttachmentPoint::Color(at) => {
                let missing = || invalid_enum!("there is no {}", at.name());
                *state.colors.get_mut(at.index()).ok_or_else(missing)? = attachment;
            }
            AttachmentPoint::Depth => state.depth = attachment,
            AttachmentPoint::Stencil => state.stencil = attachment,
            AttachmentPoint::DepthStencil => (state.depth, state.stencil) = (attachment.clone(), attachment),
        }
        drop(state);
        self.invalidate_target();
        Ok(())
    }

    /// Takes a deleted object's images out of the bound framebuffers. Others keep them.
    pub(super) fn detach(&mut self, is_gone: impl Fn(&Attachment) -> bool) {
        for object in [Role::Draw, Role::Read].into_iter().filter_map(|role| self.object(role)) {
            object.lock().detach(&is_gone);
        }
        self.invalidate_target();
    }
}

impl Context {
    /// Takes a deleted texture out of the bound framebuffers.
    pub(crate) fn detach_texture(&mut self, deleted: &Arc<TextureObject>) {
        self.framebuffers.detach(|attachment| attachment.texture().is_some_and(|it| Arc::ptr_eq(it, deleted)));
    }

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
            return self.framebuffers.attach(target, point, None);
        }
        RenderbufferTarget::parse(renderbuffer_target.0)?;
        let renderbuffer = self.shared.framebuffers.renderbuffers.lock().get(name).cloned();
        let renderbuffer = renderbuffer.ok_or_else(|| invalid_operation!("there is no renderbuffer {name}"))?;
        self.framebuffers.attach(target, point, Some(Attachment::Renderbuffer(renderbuffer)))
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
        self.framebuffers.attach(target, point, attachment)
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
        self.framebuffers.attach(target, point, attachment)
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
        self.framebuffers.attach(target, point, attachment)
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
        self.framebuffers.attach(target, point, attachment)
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
        let face = image.map_or(Ok(0), |image| {
            let target = ImageTarget::from_gl(image.0).filter(|image| image.texture() == kind && !image.is_proxy());
            target.map(ImageTarget::face).ok_or_else(|| invalid_operation!("texture {name} has no {image}"))
        })?;
        let limits = self.device.limits();
        let layers = if kind == TextureTarget::D3 { limits.texture_size_3d } else { limits.texture_layers };
        let level = super::at_most("level", level, kind.max_levels(&self.device) - 1)?;
        let layer = super::at_most("layer", layer, layers - 1)? + face;
        Ok(Some(Attachment::Texture { texture, level, layer }))
    }
}
