//! A picture of the window system's as a texture's image (`GLX_EXT_texture_from_pixmap`, `WGL_ARB_render_texture`).

use std::sync::Arc;

use afterglow_renderer::{Aspect, Format, Image};

use super::{ImageIndex, TexelOrigin};
use crate::base::Result;
use crate::commands::Context;
use crate::objects::LogicalBuffer;
use crate::objects::framebuffer::{ColorSide, Drawable};
use crate::objects::texture::{
    CopiedImages, DrawableSource, FramebufferArea, ImageShape, ImageTarget, TargetRules, TextureTarget,
};
use crate::pixel::{Encoding, Extent, ImageRef, InternalFormat, PixelTransfer};
use crate::state::Dirty;

impl Context {
    /// Makes `rgba`, which has four bytes for each pixel of `size`, level 0 of the active unit's texture.
    ///
    /// Unlike `glTexImage2D`, it is not recorded in a display list, and no unpacking or transfer state bears on it.
    pub fn load_tex_image(
        &mut self,
        target: TextureTarget,
        format: InternalFormat,
        [width, height]: [u32; 2],
        rgba: &[u8],
    ) -> Result {
        self.require_outside_begin()?;
        let index = ImageIndex { target: ImageTarget { texture: target, face: 0, proxy: false }, level: 0 };
        let extent = Extent::new(width, height, 1);
        let shape = ImageShape::new(index.target, format, extent, 0)?;
        shape.require_room(target, index.level, &self.device)?;
        let pixels = ImageRef::tight(rgba, Encoding::RGBA8, extent);
        self.define_image(index, shape, TexelOrigin::Memory, true, |image, recorder, _| {
            image.write(recorder, shape.whole(), pixels, &PixelTransfer::default())
        })
    }

    /// Replaces the images of the active unit's texture with copies of the `source` of `drawables`, which are in order of
    /// level, and within a level in order of face.
    pub fn copy_drawables_to_texture(
        &mut self,
        target: TextureTarget,
        drawables: &[Arc<Drawable>],
        source: DrawableSource,
    ) -> Result<CopiedImages> {
        self.require_outside_begin()?;
        self.edit_texture(target, |texture, _, _| {
            texture.levels.clear();
            Ok(())
        })?;
        // Level 0 comes last, since `GL_GENERATE_MIPMAP` then replaces the others.
        for (nth, drawable) in drawables.iter().enumerate().rev() {
            let face = nth as u32 % target.faces();
            let level = nth as u32 / target.faces();
            let index = ImageIndex { target: ImageTarget { texture: target, face, proxy: false }, level };
            self.copy_drawable(index, drawable, source)?;
        }
        Ok(CopiedImages::of(self.bound_texture(target).clone()))
    }

    /// Makes a copy of `image`, which is RGBA, level 0 of `target` in the active unit's texture.
    ///
    /// Like [`Self::load_tex_image`], it is not recorded in a display list, and no transfer state bears on it.
    pub fn copy_image_to_texture(&mut self, target: ImageTarget, image: Image) -> Result {
        self.require_outside_begin()?;
        let index = self.image_index(target, 0, 2)?;
        target.require_texels()?;
        let format = match image.format() {
            Format::Rgba16Float => InternalFormat::RGBA16F,
            Format::Rgba32Float => InternalFormat::RGBA32F,
            _ => InternalFormat::RGBA8,
        };
        let buffer = LogicalBuffer { size: image.size(), image, format, scale: 1 };
        self.copy_whole_buffer(index, Aspect::Color, format, buffer)
    }

    /// Says that the window system has changed a texture that may be bound.
    pub fn note_textures_changed(&mut self) {
        self.dirty |= Dirty::TEXTURES;
    }

    fn copy_drawable(&mut self, index: ImageIndex, drawable: &Drawable, source: DrawableSource) -> Result {
        let recorder = self.drawer.recorder();
        let color = |with_alpha| if with_alpha { InternalFormat::RGBA8 } else { InternalFormat::RGB8 };
        let (aspect, format, buffer) = match source {
            DrawableSource::Front { with_alpha } => {
                (Aspect::Color, color(with_alpha), drawable.color_to_read(recorder, ColorSide::Front)?)
            }
            DrawableSource::Back { with_alpha } => (Aspect::Color, color(with_alpha), drawable.back_buffer(recorder)?),
            DrawableSource::Depth => {
                let buffer =
                    drawable.depth_stencil(recorder)?.ok_or_else(|| invalid_operation!("there is no depth buffer"))?;
                let has_16_bits = buffer.format == InternalFormat::DEPTH16;
                (Aspect::Depth, if has_16_bits { InternalFormat::DEPTH16 } else { InternalFormat::DEPTH24 }, buffer)
            }
        };
        self.copy_whole_buffer(index, aspect, format, buffer)
    }

    fn copy_whole_buffer(
        &mut self,
        index: ImageIndex,
        aspect: Aspect,
        format: InternalFormat,
        buffer: LogicalBuffer,
    ) -> Result {
        let whole = buffer.rect();
        let shape = ImageShape::new(index.target, format, Extent::new(whole.width, whole.height, 1), 0)?;
        shape.require_room(index.target.texture, index.level, &self.device)?;
        let recorder = self.drawer.recorder();
        let unchanged = PixelTransfer::default();
        let pixels =
            FramebufferArea::new(recorder, [(aspect, buffer)].into_iter().collect(), whole, shape, &unchanged)?;
        self.define_image(index, shape, TexelOrigin::Framebuffer, true, |image, recorder, _| {
            pixels.copy_to(image, index.target.texture, shape.whole(), recorder)
        })
    }
}
