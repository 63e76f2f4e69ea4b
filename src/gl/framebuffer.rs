//! Framebuffer objects and renderbuffers.

pub use afterglow_state_tracker::objects::framebuffer::RenderbufferParameterName;
pub use afterglow_state_tracker::objects::framebuffer::AttachmentParameterName;
pub use afterglow_state_tracker::objects::framebuffer::FramebufferStatus;
pub use afterglow_state_tracker::objects::framebuffer::FramebufferTarget;
use afterglow_state_tracker::{AnyEnum, Enumerant, consts};
use afterglow_state_tracker::objects::framebuffer::RenderbufferTarget::Renderbuffer;

use super::table::Argument;
use super::{ClearMask, Filter, ImageTarget, InternalFormat, Value};

enums! {
    /// An attachment point. Those that start with `Default` are the default framebuffer's, which can only be queried.
    pub enum Attachment {
        Color0 = COLOR_ATTACHMENT0, Color1 = COLOR_ATTACHMENT1, Color2 = COLOR_ATTACHMENT2, Color3 = COLOR_ATTACHMENT3,
        Color4 = COLOR_ATTACHMENT4, Color5 = COLOR_ATTACHMENT5, Color6 = COLOR_ATTACHMENT6, Color7 = COLOR_ATTACHMENT7,
        Depth = DEPTH_ATTACHMENT, Stencil = STENCIL_ATTACHMENT, DepthStencil = DEPTH_STENCIL_ATTACHMENT,
        DefaultFront = FRONT_LEFT, DefaultBack = BACK_LEFT, DefaultDepth = DEPTH, DefaultStencil = STENCIL,
    }
}

commands! {
    /// It fills `names`.
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([1, 1], Config::default())?;
    /// let (target, image, mut names) = (FramebufferTarget::Framebuffer, ImageTarget::Texture2d, [0]);
    /// gl.bind_texture(TextureTarget::Texture2d, 1);
    /// gl.tex_image(image, 0, InternalFormat::Rgba8, [64, 64], 0, PixelFormat::Rgba, PixelType::UnsignedByte, Null);
    /// gl.gen_framebuffers(&mut names);
    /// gl.bind_framebuffer(target, names[0]);
    /// gl.framebuffer_texture_2d(target, Attachment::Color0, image, 1, 0);
    /// assert_eq!(gl.check_framebuffer_status(target), Some(FramebufferStatus::Complete));
    /// # Ok::<(), Error>(())
    /// ```
    "glGenFramebuffers" fn gen_framebuffers(names: &mut [u32]);
    "glDeleteFramebuffers" fn delete_framebuffers(names: &[u32]);
    "glIsFramebuffer" fn is_framebuffer(name: u32) -> bool;
    "glBindFramebuffer" fn bind_framebuffer(target: FramebufferTarget, name: u32);
    /// It also takes a name that was not generated.
    "glBindFramebufferEXT" fn bind_framebuffer_ext(target: FramebufferTarget, name: u32);
    /// It gives `None` if it is refused.
    "glCheckFramebufferStatus" fn check_framebuffer_status(target: FramebufferTarget) -> Option<FramebufferStatus>
        = |gl| Ok(FramebufferStatus::from_gl(gl.check_framebuffer_status(target)?.to_gl()));
    "glFramebufferRenderbuffer" fn framebuffer_renderbuffer(target: FramebufferTarget, point: Attachment, name: u32)
        = |gl| gl.framebuffer_renderbuffer(target, point.convert()?, AnyEnum(consts::RENDERBUFFER), name);
    "glFramebufferTexture1D"
    fn framebuffer_texture_1d(target: FramebufferTarget, point: Attachment, image: ImageTarget, name: u32, level: u8);
    "glFramebufferTexture2D"
    fn framebuffer_texture_2d(target: FramebufferTarget, point: Attachment, image: ImageTarget, name: u32, level: u8);
    "glFramebufferTexture3D" fn framebuffer_texture_3d(
        target: FramebufferTarget, point: Attachment, image: ImageTarget, name: u32, level: u8, layer: u32
    );
    "glFramebufferTextureLayer"
    fn framebuffer_texture_layer(target: FramebufferTarget, point: Attachment, name: u32, level: u8, layer: u32);
    "glGetFramebufferAttachmentParameter" fn get_framebuffer_attachment_parameter(
        target: FramebufferTarget, point: Attachment, name: AttachmentParameterName
    ) -> Value;
    /// Each rectangle is x0, y0, x1 and y1.
    "glBlitFramebuffer" fn blit_framebuffer(from: [i32; 4], to: [i32; 4], mask: ClearMask, filter: Filter) = |gl| {
        let [a, b, c, d] = from;
        let [e, f, g, h] = to;
        gl.blit_framebuffer(a, b, c, d, e, f, g, h, mask.retyped(), filter.convert()?)
    };

    /// It fills `names`. There is one target for renderbuffers, so their methods take none.
    "glGenRenderbuffers" fn gen_renderbuffers(names: &mut [u32]);
    "glDeleteRenderbuffers" fn delete_renderbuffers(names: &[u32]);
    "glIsRenderbuffer" fn is_renderbuffer(name: u32) -> bool;
    "glBindRenderbuffer" fn bind_renderbuffer(name: u32) = |gl| gl.bind_renderbuffer(Renderbuffer, name);
    /// It also takes a name that was not generated.
    "glBindRenderbufferEXT" fn bind_renderbuffer_ext(name: u32) = |gl| gl.bind_renderbuffer_ext(Renderbuffer, name);
    "glRenderbufferStorage" fn renderbuffer_storage(format: InternalFormat, size: [u32; 2])
        = |gl| gl.renderbuffer_storage(Renderbuffer, format.convert()?, size[0].convert()?, size[1].convert()?);
    "glRenderbufferStorageMultisample"
    fn renderbuffer_storage_multisample(samples: u32, format: InternalFormat, size: [u32; 2]) = |gl| {
        let width = size[0].convert()?;
        let height = size[1].convert()?;
        gl.renderbuffer_storage_multisample(Renderbuffer, samples.convert()?, format.convert()?, width, height)
    };
    "glGetRenderbufferParameter" fn get_renderbuffer_parameter(name: RenderbufferParameterName) -> Value
        = |gl| gl.get_renderbuffer_parameter(Renderbuffer, name);
}
