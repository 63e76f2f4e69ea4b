//! `glTexImage`, `glTexSubImage` and `glGenerateMipmap` (sections 3.8.1 and 3.8.2).

use afterglow_renderer::Recorder;

use super::binding::TexelOrigin;
use super::image::Image;
use super::shape::{Region, Shape};
use super::target::{ImageTarget, TargetRules, TextureTarget};
use crate::pixel::{BaseFormat, Extent, InternalFormat, PixelClass, PixelTransfer, Pixels};
use crate::{Context, Enumerant, Listed, Result, command};

/// An image of the texture that is bound, whose target and level have been checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub target: ImageTarget,
    pub level: u32,
}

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
        let (place, shape) = self.check_tex_image(target, level, format, border, pixels)?;
        self.define_proxy(place, shape);
        Ok(Listed)
    }

    #[command(listed)]
    fn tex_image_texels(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: InternalFormat,
        border: i32,
        pixels: &Pixels,
    ) -> Result {
        let (place, shape) = self.check_tex_image(target, level, format, border, pixels)?;
        shape.require_room(target.texture, place.level, &self.device)?;
        let source = self.unpack(pixels)?;
        self.define_image(place, shape, TexelOrigin::Memory, source.is_some(), |image, recorder, transfer| {
            source.map_or(Ok(()), |source| image.write(recorder, shape.whole(), source.image(), transfer))
        })
    }

    fn check_tex_image(
        &self,
        target: ImageTarget,
        level: i32,
        format: InternalFormat,
        border: i32,
        pixels: &Pixels,
    ) -> Result<(Place, Shape)> {
        let place = self.place(target, level, pixels.dimensions())?;
        let shape = Shape::new(target, format, pixels.extent(), border)?;
        shape.require_class(pixels.encoding().class())?;
        if target.texture == TextureTarget::Rectangle && pixels.encoding().class() == PixelClass::ColorIndex {
            return Err(invalid_enum!("a rectangle texture takes no colour indices"));
        }
        Ok((place, shape))
    }

    /// `glTexSubImage1D`, `glTexSubImage2D` or `glTexSubImage3D`, by the dimensions of `pixels`.
    #[command(listed)]
    pub fn tex_sub_image(&mut self, target: ImageTarget, level: i32, offset: [i32; 3], pixels: &Pixels) -> Result {
        let place = self.place(target, level, pixels.dimensions())?;
        let (shape, region) = self.region(place, offset, pixels.extent())?;
        shape.require_class(pixels.encoding().class())?;
        let Some(source) = self.unpack(pixels)? else { return Ok(()) };
        self.edit_image(place, TexelOrigin::Memory, |image, recorder, transfer| {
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
            match texture.levels.common_shape(texture.parameters.base_level) {
                Some(base) if base.format.base() == BaseFormat::DepthStencil => {
                    Err(invalid_operation!("the stencil indices of {} cannot be averaged", base.format.name()))
                }
                None if target == TextureTarget::Cube => Err(invalid_operation!("the cube map is not cube complete")),
                _ => texture.generate_mipmap(recorder, 0..target.faces()),
            }
        })
    }

    /// Checks the target and the level of a command for images of `dimensions` dimensions.
    pub(super) fn place(&self, target: ImageTarget, level: i32, dimensions: usize) -> Result<Place> {
        target.require_dimensions(dimensions)?;
        Ok(Place { target, level: target.check_level(level, &self.device)? })
    }

    /// The shape of an image or a proxy, if it is defined.
    pub(super) fn shape(&self, Place { target, level }: Place) -> Option<Shape> {
        match target.proxy {
            true => self.textures.proxies.get(&(target.texture, level)).copied(),
            false => Some(self.bound_texture(target.texture).lock().levels.get(target.face, level)?.shape),
        }
    }

    /// Checks the region of a subimage command against the image that it is to change.
    pub(super) fn region(&self, place: Place, offset: [i32; 3], size: Extent) -> Result<(Shape, Region)> {
        place.target.require_texels()?;
        let undefined = || invalid_operation!("level {} of {} is not defined", place.level, place.target.name());
        let shape = self.shape(place).ok_or_else(undefined)?;
        let region = shape.region(offset, size)?;
        // Texels that start at the corner may end inside a block, whose other texels become undefined.
        if offset[..2] != [0; 2] {
            shape.require_blocks(region)?;
        }
        Ok((shape, region))
    }

    /// A proxy that is too large is no error: it loses its shape (section 3.8.11).
    pub(super) fn define_proxy(&mut self, Place { target, level }: Place, shape: Shape) {
        match shape.require_room(target.texture, level, &self.device) {
            Ok(()) => self.textures.proxies.insert((target.texture, level), shape),
            Err(_) => self.textures.proxies.remove(&(target.texture, level)),
        };
    }

    /// Defines an image and runs `write` on it, which either `fills` all of it or needs it blank.
    pub(super) fn define_image(
        &mut self,
        Place { target, level }: Place,
        shape: Shape,
        origin: TexelOrigin,
        fills: bool,
        write: impl FnOnce(&mut Image, &mut Recorder, &PixelTransfer) -> Result,
    ) -> Result {
        self.edit_texels(target.texture, origin, |texture, recorder, transfer| {
            let is_new = texture.define(recorder, target.face, level, shape)?;
            texture.levels.edit(target.face, level, |image| {
                if is_new && !fills {
                    image.blank(recorder);
                }
                write(image, recorder, transfer)
            })?;
            texture.texels_changed(recorder, target.face, level)
        })
    }

    /// Runs `write` on an image that is defined.
    pub(super) fn edit_image(
        &mut self,
        Place { target, level }: Place,
        origin: TexelOrigin,
        write: impl FnOnce(&mut Image, &mut Recorder, &PixelTransfer) -> Result,
    ) -> Result {
        self.edit_texels(target.texture, origin, |texture, recorder, transfer| {
            texture.levels.edit(target.face, level, |image| write(image, recorder, transfer))?;
            texture.texels_changed(recorder, target.face, level)
        })
    }
}
