//! `glTexImage`, `glTexSubImage` and `glGenerateMipmap` (sections 3.8.1 and 3.8.2).

use super::{ImageIndex, TexelOrigin};
use crate::base::{Enumerant, Listed, Result};
use crate::command;
use crate::commands::Context;
use crate::objects::texture::{ImageShape, ImageTarget, TargetRules, TextureTarget};
use crate::pixel::{BaseFormat, InternalFormat, PixelClass, Pixels};

impl Context {
    /// `glTexImage1D`, `glTexImage2D` or `glTexImage3D`, by the dimensions of `pixels`.
    pub fn tex_image(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: InternalFormat,
        border: i32,
        pixels: &Pixels,
    ) -> Result<Listed> {
        if !target.proxy {
            return self.tex_image_texels(target, level, format, border, pixels);
        }
        // Display lists do not record a proxy's definition (section 5.4).
        self.require_outside_begin()?;
        let (index, shape) = self.check_tex_image(target, level, format, border, pixels)?;
        self.define_proxy(index, shape);
        Ok(Listed)
    }

    /// [`Self::tex_image`], for a target that is not a proxy.
    #[command(listed)]
    fn tex_image_texels(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: InternalFormat,
        border: i32,
        pixels: &Pixels,
    ) -> Result {
        let (index, shape) = self.check_tex_image(target, level, format, border, pixels)?;
        shape.require_room(target.texture, index.level, &self.device)?;
        let source = self.unpack(pixels)?;
        let fills = source.is_some();
        self.define_image(index, shape, TexelOrigin::Memory, fills, |image, recorder, transfer| {
            let Some(source) = source else { return Ok(()) };
            image.write(recorder, shape.whole(), source.image(), transfer)
        })
    }

    fn check_tex_image(
        &self,
        target: ImageTarget,
        level: i32,
        format: InternalFormat,
        border: i32,
        pixels: &Pixels,
    ) -> Result<(ImageIndex, ImageShape)> {
        let index = self.image_index(target, level, pixels.dimensions())?;
        let shape = ImageShape::new(target, format, pixels.extent(), border)?;
        shape.require_format(pixels.encoding().format())?;
        if target.texture == TextureTarget::Rectangle && pixels.encoding().class() == PixelClass::ColorIndex {
            return Err(invalid_enum!("a rectangle texture takes no colour indices"));
        }
        Ok((index, shape))
    }

    /// `glTexSubImage1D`, `glTexSubImage2D` or `glTexSubImage3D`, by the dimensions of `pixels`.
    #[command(listed)]
    pub fn tex_sub_image(&mut self, target: ImageTarget, level: i32, offset: [i32; 3], pixels: &Pixels) -> Result {
        let index = self.image_index(target, level, pixels.dimensions())?;
        let (shape, region) = self.region(index, offset, pixels.extent())?;
        shape.require_format(pixels.encoding().format())?;
        let Some(source) = self.unpack(pixels)? else { return Ok(()) };
        self.edit_image(index, TexelOrigin::Memory, |image, recorder, transfer| {
            image.write(recorder, region, source.image(), transfer)
        })
    }

    /// `glGenerateMipmap`
    #[command]
    pub fn generate_mipmap(&mut self, target: TextureTarget) -> Result {
        if target == TextureTarget::Rectangle {
            return Err(invalid_enum!("a rectangle texture has no mipmaps"));
        }
        self.edit_texels(target, TexelOrigin::BaseLevel, |texture, recorder, _| {
            match texture.levels.common_shape(texture.effective_parameters().base_level) {
                Some(base) if base.format.base() == BaseFormat::DepthStencil => {
                    Err(invalid_operation!("the stencil indices of {} cannot be averaged", base.format.name()))
                }
                None if target == TextureTarget::Cube => Err(invalid_operation!("the cube map is not cube complete")),
                _ => texture.generate_mipmap(recorder, 0..target.faces()),
            }
        })
    }
}
