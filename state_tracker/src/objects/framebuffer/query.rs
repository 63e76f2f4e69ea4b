//! What can be asked about a framebuffer (ARB_framebuffer_object, sections 4.4.5 and 6.1.15).

use afterglow_renderer::Device;

use super::{Attachment, AttachmentPoint, DrawableConfig, FramebufferTarget, Framebuffers, Role, WindowBuffer};
use crate::base::{AnyEnum, Enumerant, Result, Value, consts};
use crate::objects::texture::TextureTarget;
use crate::pixel::{BaseFormat, ComponentSizes, InternalFormat};

numbered_gl_enum! {
    /// A parameter of an attachment.
    pub enum AttachmentParameterName {
        ObjectType = FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
        ObjectName = FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
        TextureLevel = FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL,
        TextureCubeMapFace = FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE,
        TextureLayer = FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER,
        ColorEncoding = FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING,
        ComponentType = FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE,
        RedSize = FRAMEBUFFER_ATTACHMENT_RED_SIZE,
        GreenSize = FRAMEBUFFER_ATTACHMENT_GREEN_SIZE,
        BlueSize = FRAMEBUFFER_ATTACHMENT_BLUE_SIZE,
        AlphaSize = FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE,
        DepthSize = FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE,
        StencilSize = FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE,
    }
}

/// The values that depend on the draw framebuffer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Visual {
    pub bits: ComponentSizes,
    pub accumulation_bits: u8,
    /// 0 without a multisample buffer.
    pub samples: u32,
    pub double_buffered: bool,
    /// Whether `GL_FRAMEBUFFER_SRGB` has an effect on any colour buffer.
    pub srgb_capable: bool,
    /// Whether any colour buffer holds floats.
    pub has_floats: bool,
}

impl Framebuffers {
    /// Describes the draw framebuffer, complete or not.
    pub fn visual(&self, device: &Device) -> Visual {
        let sizes = |format: Option<InternalFormat>| format.map(|it| it.sizes(device)).unwrap_or_default();
        let bits = |color, depth, stencil| ComponentSizes {
            depth: sizes(depth).depth,
            stencil: sizes(stencil).stencil,
            ..sizes(color)
        };
        if let Some(object) = self.object(Role::Draw) {
            let object = object.lock();
            let format = |attachment: &Option<Attachment>| Some(attachment.as_ref()?.buffer()?.format);
            return Visual {
                bits: bits(object.colors.iter().find_map(format), format(&object.depth), format(&object.stencil)),
                samples: object.attachments().next().map_or(0, Attachment::samples),
                srgb_capable: object.colors.iter().filter_map(format).any(InternalFormat::is_srgb),
                has_floats: object.colors.iter().filter_map(format).any(InternalFormat::is_float),
                ..Visual::default()
            };
        }
        let Some(drawable) = self.drawable(Role::Draw) else { return Visual::default() };
        let config = drawable.config();
        Visual {
            bits: bits(Some(config.color_format()), config.depth_stencil.format(), config.depth_stencil.format()),
            accumulation_bits: if config.accumulation { 16 } else { 0 },
            samples: config.samples,
            double_buffered: config.double_buffered,
            srgb_capable: config.color_format().is_srgb(),
            has_floats: config.color_format().is_float(),
        }
    }

    /// What `glGetFramebufferAttachmentParameter` returns.
    pub fn attachment_parameter(
        &self,
        target: FramebufferTarget,
        point: AnyEnum,
        parameter: AttachmentParameterName,
        device: &Device,
    ) -> Result<Value> {
        use AttachmentParameterName::*;
        let (attachment, format) = match self.object(target.role()) {
            Some(object) => {
                let attachment = object.lock().attached(AttachmentPoint::parse(point.0)?)?.cloned();
                let format = attachment.as_ref().and_then(Attachment::buffer).map(|buffer| buffer.format);
                (attachment, format)
            }
            None => (None, drawable_format(self.drawable(target.role()).map(|it| it.config()), point)?),
        };
        let bits = format.map(|format| format.sizes(device)).unwrap_or_default();
        let is_index = matches!(point.0, consts::STENCIL | consts::STENCIL_ATTACHMENT)
            || format.is_some_and(|format| format.base() == BaseFormat::Stencil);
        let value = match (parameter, &attachment) {
            (ObjectType, Some(Attachment::Renderbuffer(_))) => consts::RENDERBUFFER,
            (ObjectType, Some(Attachment::Texture { .. })) => consts::TEXTURE,
            (ObjectType, None) if format.is_some() => consts::FRAMEBUFFER_DEFAULT,
            (ObjectType | ObjectName, None) if format.is_none() => consts::NONE,
            (_, None) if format.is_none() => return Err(invalid_operation!("{} has no image", point.name())),

            (ObjectName, Some(Attachment::Renderbuffer(renderbuffer))) => renderbuffer.name(),
            (ObjectName, Some(Attachment::Texture { texture, .. })) => texture.name(),
            (TextureLevel, Some(Attachment::Texture { level, .. })) => *level,
            (TextureCubeMapFace | TextureLayer, Some(Attachment::Texture { texture, layer, .. })) => {
                match (parameter, texture.target() == TextureTarget::Cube) {
                    (TextureCubeMapFace, true) => consts::TEXTURE_CUBE_MAP_POSITIVE_X + layer,
                    (TextureLayer, false) => *layer,
                    _ => 0,
                }
            }

            (ColorEncoding, _) if format.is_some_and(InternalFormat::is_srgb) => consts::SRGB,
            (ColorEncoding, _) => consts::LINEAR,
            (ComponentType, _) if is_index => consts::INDEX,
            (ComponentType, _) if format.is_some_and(InternalFormat::is_float) => consts::FLOAT,
            (ComponentType, _) => consts::UNSIGNED_NORMALIZED,
            (RedSize, _) => bits.red.into(),
            (GreenSize, _) => bits.green.into(),
            (BlueSize, _) => bits.blue.into(),
            (AlphaSize, _) => bits.alpha.into(),
            (DepthSize, _) => bits.depth.into(),
            (StencilSize, _) => bits.stencil.into(),
            _ => return Err(invalid_enum!("the image at {} has no {}", point.name(), parameter.name())),
        };
        Ok(value.into())
    }
}

/// The format of one of the default framebuffer's buffers, if it has that buffer.
fn drawable_format(config: Option<DrawableConfig>, point: AnyEnum) -> Result<Option<InternalFormat>> {
    let depth_stencil = config.and_then(|config| config.depth_stencil.format());
    Ok(match (point.0, WindowBuffer::from_gl(point.0)) {
        (consts::DEPTH, _) => depth_stencil,
        (consts::STENCIL, _) => depth_stencil.filter(|format| format.base().has_stencil()),
        (_, Some(buffer)) if !buffer.may_name_several() => {
            config.filter(|&config| !buffer.sides(config).is_empty()).map(|config| config.color_format())
        }
        _ => return Err(invalid_enum!("{} is not one buffer of the default framebuffer", point.name())),
    })
}
