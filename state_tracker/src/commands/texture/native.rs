//! A picture of the window system's as a texture's image (`GLX_EXT_texture_from_pixmap`).

use super::{ImageIndex, TexelOrigin};
use crate::base::Result;
use crate::commands::Context;
use crate::objects::texture::{ImageShape, ImageTarget, TextureTarget};
use crate::pixel::{Encoding, Extent, ImageRef, InternalFormat, PixelTransfer};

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
}
