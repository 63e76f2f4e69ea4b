//! Texture images and read-back (sections 3.7 and 4.3). An image's format comes from that of its first pixels.

use crate::base::client::{Sink, Source};
use crate::base::{AnyEnum, Enumerant, Listed, Result, consts};
use crate::commands::Context;
use crate::objects::texture::ImageTarget;
use crate::pixel::{
    BaseFormat, Encoding, Extent, InternalFormat, PixelClass, PixelFormat, PixelType, Pixels, PixelsMut,
};

/// The encoding of a command's pixels, and the components that they have.
fn encoding(format: AnyEnum, ty: PixelType) -> Result<(Encoding, BaseFormat)> {
    let (format, base) = match format.0 {
        consts::SRGB => (PixelFormat::Rgb, BaseFormat::Rgb),
        consts::SRGB_ALPHA => (PixelFormat::Rgba, BaseFormat::Rgba),
        consts::BGRA => (PixelFormat::Bgra, BaseFormat::Rgba),
        name => (PixelFormat::parse(name)?, BaseFormat::parse(name)?),
    };
    // `EXT_texture_type_2_10_10_10_REV` lets three components fill a word that has four fields.
    let format =
        if (format, ty) == (PixelFormat::Rgb, PixelType::UnsignedInt2101010Rev) { PixelFormat::Rgba } else { format };
    let encoding = Encoding::new(format, ty).map_err(|error| invalid_operation!("{}", error.reason()))?;
    let is_suitable = match ty {
        PixelType::UnsignedShort | PixelType::UnsignedInt => base == BaseFormat::Depth,
        PixelType::Byte | PixelType::Short | PixelType::Int => {
            return Err(invalid_enum!("{} is not a type of pixels in OpenGL ES", ty.name()));
        }
        _ => base != BaseFormat::Depth,
    };
    if !is_suitable {
        return Err(invalid_operation!("OpenGL ES has no {} pixels of {}", format.name(), ty.name()));
    }
    Ok((encoding, base))
}

/// The format that keeps all of pixels of `ty`, for an image that is asked for by the `name` of its components.
fn storage(name: u32, ty: PixelType) -> u32 {
    use consts::*;
    let [half, float] = match name {
        RGBA => [RGBA16F, RGBA32F],
        RGB => [RGB16F, RGB32F],
        RG => [RG16F, RG32F],
        RED => [R16F, R32F],
        ALPHA => [ALPHA16F_ARB, ALPHA32F_ARB],
        LUMINANCE => [LUMINANCE16F_ARB, LUMINANCE32F_ARB],
        LUMINANCE_ALPHA => [LUMINANCE_ALPHA16F_ARB, LUMINANCE_ALPHA32F_ARB],
        BGRA | BGRA8_EXT => return RGBA,
        _ => return name,
    };
    match (ty, name) {
        (PixelType::HalfFloat, _) => half,
        (PixelType::Float, _) => float,
        (PixelType::UnsignedInt2101010Rev, RGBA) => RGB10_A2,
        (PixelType::UnsignedInt2101010Rev, RGB) => RGB10,
        _ => name,
    }
}

fn require_no_border(border: i32) -> Result {
    if border == 0 { Ok(()) } else { Err(invalid_value!("an image has no border in OpenGL ES")) }
}

/// OpenGL ES converts no components: an image has those of its pixels.
fn require_match(stored: InternalFormat, given: BaseFormat) -> Result {
    if stored.base() != given && !stored.is_compressed() {
        return Err(invalid_operation!("OpenGL ES cannot store {} as {}", given.name(), stored.name()));
    }
    Ok(())
}

#[allow(clippy::too_many_arguments, reason = "GL chose the signatures")]
impl Context {
    /// `glTexImage2D`
    pub fn es2_tex_image_2d(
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
        let (encoding, base) = encoding(format, ty)?;
        let pixels = Pixels::new(encoding, Extent::new(width, height, 1), source);
        self.define_es2_image(target, level, internal_format, border, base, &pixels)
    }

    /// `glTexImage3DOES`
    pub fn es2_tex_image_3d(
        &mut self,
        target: ImageTarget,
        level: i32,
        internal_format: u32,
        width: u32,
        height: u32,
        depth: u32,
        border: i32,
        format: AnyEnum,
        ty: PixelType,
        source: Source,
    ) -> Result<Listed> {
        let (encoding, base) = encoding(format, ty)?;
        let pixels = Pixels::new(encoding, Extent::new(width, height, depth), source).with_dimensions(3);
        self.define_es2_image(target, level, internal_format, border, base, &pixels)
    }

    /// It takes sized formats too. Drivers give a later version than is asked for, and programs rely on that.
    fn define_es2_image(
        &mut self,
        target: ImageTarget,
        level: i32,
        internal_format: u32,
        border: i32,
        base: BaseFormat,
        pixels: &Pixels,
    ) -> Result<Listed> {
        let stored = InternalFormat::find(storage(internal_format, pixels.encoding().ty()));
        let stored = stored.filter(|format| !format.is_component_count());
        let stored = stored.ok_or_else(|| invalid_value!("{} is not an internal format", AnyEnum(internal_format)))?;
        require_no_border(border)?;
        require_match(stored, base)?;
        self.tex_image(target, level, stored, 0, pixels)
    }

    /// `glTexSubImage2D`
    pub fn es2_tex_sub_image_2d(
        &mut self,
        target: ImageTarget,
        level: i32,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        format: AnyEnum,
        ty: PixelType,
        source: Source,
    ) -> Result<Listed> {
        let (encoding, base) = encoding(format, ty)?;
        self.replace_texels(
            target,
            level,
            [x, y, 0],
            base,
            &Pixels::new(encoding, Extent::new(width, height, 1), source),
        )
    }

    /// `glTexSubImage3DOES`
    pub fn es2_tex_sub_image_3d(
        &mut self,
        target: ImageTarget,
        level: i32,
        x: i32,
        y: i32,
        z: i32,
        width: u32,
        height: u32,
        depth: u32,
        format: AnyEnum,
        ty: PixelType,
        source: Source,
    ) -> Result<Listed> {
        let (encoding, base) = encoding(format, ty)?;
        let pixels = Pixels::new(encoding, Extent::new(width, height, depth), source).with_dimensions(3);
        self.replace_texels(target, level, [x, y, z], base, &pixels)
    }

    /// `glTexSubImage`, for `pixels` whose components are `base`. The image must have the same.
    fn replace_texels(
        &mut self,
        target: ImageTarget,
        level: i32,
        offset: [i32; 3],
        base: BaseFormat,
        pixels: &Pixels,
    ) -> Result<Listed> {
        if let Some(shape) = self.shape(self.image_index(target, level, pixels.dimensions())?) {
            require_match(shape.format, base)?;
        }
        self.tex_sub_image(target, level, offset, pixels)
    }

    /// `glCopyTexImage2D`
    pub fn es2_copy_tex_image_2d(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: InternalFormat,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        border: i32,
    ) -> Result<Listed> {
        require_no_border(border)?;
        if format.base().class() != PixelClass::Color {
            return Err(invalid_operation!("OpenGL ES copies only colours to a texture"));
        }
        self.copy_tex_image_2d(target, level, format, x, y, width, height, 0)
    }

    /// `glReadPixels`. It gives colours in any encoding that a texture takes, which is more than it has to.
    pub fn es2_read_pixels(
        &mut self,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        format: PixelFormat,
        ty: PixelType,
        sink: Sink,
    ) -> Result {
        if format.class() != PixelClass::Color {
            return Err(invalid_enum!("OpenGL ES reads only colours, not {}", format.name()));
        }
        // `EXT_read_format_bgra` has packed types of its own.
        let encoding = Encoding::new(format, ty)?;
        self.read_pixels(x, y, PixelsMut::new(encoding, Extent::new(width, height, 1), sink))
    }
}
