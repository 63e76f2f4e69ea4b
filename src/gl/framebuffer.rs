//! Framebuffer objects and renderbuffers.

use afterglow_state_tracker::objects::framebuffer::RenderbufferTarget::Renderbuffer;
pub use afterglow_state_tracker::objects::framebuffer::{
    AttachmentParameterName, FramebufferStatus, FramebufferTarget, RenderbufferParameterName,
};
use afterglow_state_tracker::{AnyEnum, consts};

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
    /// Fills `names` with unused names for framebuffer objects, through which draws go to textures.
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
    /// Deletes framebuffer objects, but not their images. If one is bound, the default framebuffer takes its place.
    "glDeleteFramebuffers" fn delete_framebuffers(names: &[u32]);
    /// Whether `name` is that of a framebuffer object which has been bound.
    "glIsFramebuffer" fn is_framebuffer(name: u32) -> bool;
    /// Chooses the framebuffer to draw to or to read from. 0 is the context's own. The viewport does not follow.
    "glBindFramebuffer" fn bind_framebuffer(target: FramebufferTarget, name: u32);
    /// [`bind_framebuffer`](Self::bind_framebuffer), under the name that `EXT_framebuffer_object` has for it.
    "glBindFramebufferEXT" fn bind_framebuffer_ext(target: FramebufferTarget, name: u32);
    /// Says whether the bound framebuffer can be drawn to, and if not, which rule its attachments break. It gives
    /// `None` if it is refused.
    "glCheckFramebufferStatus" fn check_framebuffer_status(target: FramebufferTarget) -> Option<FramebufferStatus>
        = |gl| gl.check_framebuffer_status(target).map(Some);
    /// Attaches a renderbuffer to the bound framebuffer object. 0 detaches what is there.
    "glFramebufferRenderbuffer" fn framebuffer_renderbuffer(target: FramebufferTarget, point: Attachment, name: u32)
        = |gl| gl.framebuffer_renderbuffer(target, point.convert()?, AnyEnum(consts::RENDERBUFFER), name);
    /// Attaches a level of a one-dimensional texture to the bound framebuffer object.
    "glFramebufferTexture1D"
    fn framebuffer_texture_1d(target: FramebufferTarget, point: Attachment, image: ImageTarget, name: u32, level: u8);
    /// Attaches a level of a two-dimensional texture, or of a cube map's face, to the bound framebuffer object. 0
    /// detaches what is there.
    "glFramebufferTexture2D"
    fn framebuffer_texture_2d(target: FramebufferTarget, point: Attachment, image: ImageTarget, name: u32, level: u8);
    /// Attaches a slice of a three-dimensional texture to the bound framebuffer object.
    "glFramebufferTexture3D" fn framebuffer_texture_3d(
        target: FramebufferTarget, point: Attachment, image: ImageTarget, name: u32, level: u8, layer: u32
    );
    /// Attaches a layer of an array texture, or a slice of a three-dimensional one, to the bound framebuffer object.
    "glFramebufferTextureLayer"
    fn framebuffer_texture_layer(target: FramebufferTarget, point: Attachment, name: u32, level: u8, layer: u32);
    /// Reads what is attached at a point of the bound framebuffer, or how many bits it has.
    "glGetFramebufferAttachmentParameter" fn get_framebuffer_attachment_parameter(
        target: FramebufferTarget, point: Attachment, name: AttachmentParameterName
    ) -> Value;
    /// Copies a rectangle of the read framebuffer to one of the draw framebuffer, scaled to fit, and resolves its
    /// samples. Each rectangle is x0, y0, x1 and y1.
    "glBlitFramebuffer" fn blit_framebuffer(from: [i32; 4], to: [i32; 4], mask: ClearMask, filter: Filter) = |gl| {
        let [a, b, c, d] = from;
        let [e, f, g, h] = to;
        gl.blit_framebuffer(a, b, c, d, e, f, g, h, mask.retyped(), filter.convert()?)
    };

    /// Fills `names` with unused names for renderbuffers: images that can be drawn to, and not sampled. There is one
    /// target for them, so their methods take none.
    "glGenRenderbuffers" fn gen_renderbuffers(names: &mut [u32]);
    /// Deletes renderbuffers, and detaches them from the bound framebuffers.
    "glDeleteRenderbuffers" fn delete_renderbuffers(names: &[u32]);
    /// Whether `name` is that of a renderbuffer which has been bound.
    "glIsRenderbuffer" fn is_renderbuffer(name: u32) -> bool;
    /// Chooses the renderbuffer that [`renderbuffer_storage`](Self::renderbuffer_storage) sets up.
    "glBindRenderbuffer" fn bind_renderbuffer(name: u32) = |gl| gl.bind_renderbuffer(Renderbuffer, name);
    /// [`bind_renderbuffer`](Self::bind_renderbuffer), under the name that `EXT_framebuffer_object` has for it.
    "glBindRenderbufferEXT" fn bind_renderbuffer_ext(name: u32) = |gl| gl.bind_renderbuffer_ext(Renderbuffer, name);
    /// Gives the bound renderbuffer a format and a size.
    "glRenderbufferStorage" fn renderbuffer_storage(format: InternalFormat, size: [u32; 2])
        = |gl| gl.renderbuffer_storage(Renderbuffer, format.convert()?, size[0].convert()?, size[1].convert()?);
    /// Gives the bound renderbuffer a format, a size, and at least `samples` samples for each pixel.
    "glRenderbufferStorageMultisample"
    fn renderbuffer_storage_multisample(samples: u32, format: InternalFormat, size: [u32; 2]) = |gl| {
        let width = size[0].convert()?;
        let height = size[1].convert()?;
        gl.renderbuffer_storage_multisample(Renderbuffer, samples.convert()?, format.convert()?, width, height)
    };
    /// Reads the bound renderbuffer's size, format or number of samples.
    "glGetRenderbufferParameter" fn get_renderbuffer_parameter(name: RenderbufferParameterName) -> Value
        = |gl| gl.get_renderbuffer_parameter(Renderbuffer, name);
}
