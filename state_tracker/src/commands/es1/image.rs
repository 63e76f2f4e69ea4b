//! Texture images and read-back, which convert nothing and have fewer formats (sections 3.7 and 4.3).

use crate::base::client::{Sink, Source};
use crate::base::{AnyEnum, Enumerant, Listed, Result, consts};
use crate::commands::{Context, TexLevelParameterName};
use crate::objects::texture::ImageTarget;
use crate::pixel::{Encoding, Extent, InternalFormat, PixelFormat, PixelType, Pixels, PixelsMut};
use crate::state::TextureUnit;

/// What `glReadPixels` takes besides RGBA bytes, by `OES_read_format`.
pub(super) const OTHER_READ_ENCODING: (PixelFormat, PixelType) = (PixelFormat::Rgb, PixelType::UnsignedByte);

/// A pair of a format and a type that OpenGL ES allows (table 3.4).
fn encoding(format: PixelFormat, ty: PixelType) -> Result<Encoding> {
    use consts::{UNSIGNED_BYTE, UNSIGNED_SHORT_4_4_4_4, UNSIGNED_SHORT_5_5_5_1, UNSIGNED_SHORT_5_6_5};
    match ty.to_gl() {
        UNSIGNED_BYTE | UNSIGNED_SHORT_5_6_5 | UNSIGNED_SHORT_4_4_4_4 | UNSIGNED_SHORT_5_5_5_1 => {
            Encoding::new(format, ty)
        }
        _ => Err(invalid_enum!("{} is not a type of pixels in OpenGL ES", ty.name())),
    }
}

/// One of the five base formats, which are the only internal formats of OpenGL ES (table 3.8).
fn base_format(name: u32) -> Option<InternalFormat> {
    InternalFormat::from_gl(name).filter(|_| (consts::ALPHA..=consts::LUMINANCE_ALPHA).contains(&name))
}

fn require_base_format(name: u32) -> Result<InternalFormat> {
    base_format(name).ok_or_else(|| invalid_value!("{} is not an internal format in OpenGL ES", AnyEnum(name)))
}

fn require_match(internal_format: u32, format: PixelFormat) -> Result {
    if internal_format != format.to_gl() {
        return Err(invalid_operation!("OpenGL ES cannot store {} as {}", format.name(), AnyEnum(internal_format)));
    }
    Ok(())
}

/// The size of a new image (section 3.7.1).
pub(super) fn new_image_extent(width: u32, height: u32, border: i32) -> Result<Extent> {
    if border != 0 {
        return Err(invalid_value!("an image has no border in OpenGL ES"));
    }
    if width.count_ones() > 1 || height.count_ones() > 1 {
        return Err(invalid_value!("an image's sides are powers of two in OpenGL ES, not {width}x{height}"));
    }
    Ok(Extent::new(width, height, 1))
}

#[allow(clippy::too_many_arguments, reason = "GL chose the signatures")]
impl Context {
    /// `glTexImage2D`
    pub fn es_tex_image_2d(
        &mut self,
        target: ImageTarget,
        level: i32,
        internal_format: u32,
        width: u32,
        height: u32,
        border: i32,
        format: AnyEnum,
        ty: PixelType,
        source: Source,
    ) -> Result<Listed> {
        let stored = require_base_format(internal_format)?;
        let format = PixelFormat::parse(format.0)?;
        let pixels = Pixels::new(encoding(format, ty)?, new_image_extent(width, height, border)?, source);
        require_match(internal_format, format)?;
        self.tex_image(target, level, stored, 0, &pixels)
    }

    /// `glTexSubImage2D`
    pub fn es_tex_sub_image_2d(
        &mut self,
        target: ImageTarget,
        level: i32,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        format: PixelFormat,
        ty: PixelType,
        source: Source,
    ) -> Result<Listed> {
        let pixels = Pixels::new(encoding(format, ty)?, Extent::new(width, height, 1), source);
        require_match(self.editable_format(target, level)?.to_gl(), format)?;
        self.tex_sub_image(target, level, [x, y, 0], &pixels)
    }

    /// `glCopyTexImage2D`. Every config has alpha, so table 3.9 allows each format.
    pub fn es_copy_tex_image_2d(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: AnyEnum,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        border: i32,
    ) -> Result<Listed> {
        new_image_extent(width, height, border)?;
        self.copy_tex_image_2d(target, level, require_base_format(format.0)?, x, y, width, height, 0)
    }

    /// `glCopyTexSubImage2D`
    pub fn es_copy_tex_sub_image_2d(
        &mut self,
        target: ImageTarget,
        level: i32,
        x_offset: i32,
        y_offset: i32,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
    ) -> Result<Listed> {
        self.editable_format(target, level)?;
        self.copy_tex_sub_image_2d(target, level, x_offset, y_offset, x, y, width, height)
    }

    /// The format of an image, if the subimage commands may change it. They may not change a paletted image or a
    /// pbuffer's, which are the only ones that are stored with a sized format.
    fn editable_format(&mut self, target: ImageTarget, level: i32) -> Result<InternalFormat> {
        let name = self.get_tex_level_parameter(target, level, TexLevelParameterName::InternalFormat)?;
        let format = name.converted().next().and_then(base_format);
        format.ok_or_else(|| invalid_operation!("level {level} is undefined, paletted or a pbuffer"))
    }

    /// `glReadPixels`
    pub fn es_read_pixels(
        &mut self,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        format: PixelFormat,
        ty: PixelType,
        sink: Sink,
    ) -> Result {
        let encoding = encoding(format, ty)?;
        if encoding != Encoding::RGBA8 && (format, ty) != OTHER_READ_ENCODING {
            return Err(invalid_operation!("OpenGL ES cannot read {} as {}", format.name(), ty.name()));
        }
        self.read_pixels(x, y, PixelsMut::new(encoding, Extent::new(width, height, 1), sink))
    }

    /// `glActiveTexture`. Every unit is one of fixed function's.
    pub fn es_active_texture(&mut self, unit: TextureUnit) -> Result<Listed> {
        self.active_texture(Enumerant::parse(unit.to_gl())?)
    }
}
