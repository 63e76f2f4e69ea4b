//! The images that are attached to framebuffer objects (ARB_framebuffer_object, section 4.4.2).

use std::sync::Arc;

use afterglow_renderer::MAX_COLOR_ATTACHMENTS;

use super::{Attachments, ColorPoint, FramebufferTarget, Framebuffers, Renderbuffer, Role};
use crate::base::{Enumerant, Nth, Result, consts};
use crate::objects::LogicalBuffer;
use crate::objects::texture::TextureObject;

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
pub(crate) enum Attachment {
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

impl Attachments {
    /// What is attached at `point`. Asking about depth and stencil together is an error unless they have one object.
    pub fn attached(&self, point: AttachmentPoint) -> Result<Option<&Attachment>> {
        match point {
            AttachmentPoint::Color(at) => Ok(self.colors.get(at.index()).and_then(Option::as_ref)),
            AttachmentPoint::Depth => Ok(self.depth.as_ref()),
            AttachmentPoint::Stencil => Ok(self.stencil.as_ref()),
            AttachmentPoint::DepthStencil => match (&self.depth, &self.stencil) {
                (None, None) => Ok(None),
                (Some(depth), Some(stencil)) if depth.is_same_object(stencil) => Ok(Some(depth)),
                _ => Err(invalid_operation!("depth and stencil have different objects attached")),
            },
        }
    }
}

impl Framebuffers {
    pub fn attach(
        &mut self,
        target: FramebufferTarget,
        point: AttachmentPoint,
        attachment: Option<Attachment>,
    ) -> Result {
        let Some(object) = self.object(target.role()) else {
            return Err(invalid_operation!("the default framebuffer takes no attachments"));
        };
        let mut state = object.lock();
        match point {
            AttachmentPoint::Color(at) => {
                let missing = || invalid_enum!("there is no {}", at.name());
                *state.colors.get_mut(at.index()).ok_or_else(missing)? = attachment;
            }
            AttachmentPoint::Depth => state.depth = attachment,
            AttachmentPoint::Stencil => state.stencil = attachment,
            AttachmentPoint::DepthStencil => {
                state.depth = attachment.clone();
                state.stencil = attachment;
            }
        }
        drop(state);
        self.invalidate_target();
        Ok(())
    }

    /// Takes a deleted object's images out of the bound framebuffers. Others keep them.
    fn detach(&mut self, is_gone: impl Fn(&Attachment) -> bool) {
        for object in [Role::Draw, Role::Read].into_iter().filter_map(|role| self.object(role)) {
            object.lock().detach(&is_gone);
        }
        self.invalidate_target();
    }

    pub fn detach_texture(&mut self, deleted: &Arc<TextureObject>) {
        self.detach(|attachment| attachment.texture().is_some_and(|texture| Arc::ptr_eq(texture, deleted)));
    }

    /// Detaches a deleted renderbuffer from the bound framebuffers, and unbinds it.
    pub fn detach_renderbuffer(&mut self, deleted: &Arc<Renderbuffer>) {
        self.renderbuffer.take_if(|bound| Arc::ptr_eq(bound, deleted));
        self.detach(
            |attachment| matches!(attachment, Attachment::Renderbuffer(attached) if Arc::ptr_eq(attached, deleted)),
        );
    }
}
