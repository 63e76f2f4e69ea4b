//! Textures from the `image` crate's types, and pictures as those.

use std::borrow::Cow;
use std::ops::Deref;

use image::{DynamicImage, ImageBuffer, Luma, LumaA, Pixel, Rgb, Rgba, RgbaImage};

use crate::{Context, Error, ImageTarget, InternalFormat, PixelFormat, PixelType, TextureTarget};

mod sealed {
    pub trait AnyImage {
        fn texels(&self) -> super::Texels<'_>;
    }
}

/// An image in OpenGL's terms, but still with its top row first.
pub struct Texels<'a> {
    size: [u32; 2],
    internal: InternalFormat,
    format: PixelFormat,
    ty: PixelType,
    bytes: Cow<'a, [u8]>,
}

/// A [`DynamicImage`], or an [`ImageBuffer`] of grey, RGB or RGBA with 8 or 16 bits, or of RGB or RGBA with floats.
pub trait AnyImage: sealed::AnyImage {}

macro_rules! buffers {
    ($($pixel:ty: $internal:ident, $format:ident, $ty:ident;)*) => {$(
        impl<C: Deref<Target = [<$pixel as Pixel>::Subpixel]>> AnyImage for ImageBuffer<$pixel, C> {}

        impl<C: Deref<Target = [<$pixel as Pixel>::Subpixel]>> sealed::AnyImage for ImageBuffer<$pixel, C> {
            fn texels(&self) -> Texels<'_> {
                let length = self.width() as usize * self.height() as usize * size_of::<$pixel>();
                Texels {
                    size: self.dimensions().into(),
                    internal: InternalFormat::$internal,
                    format: PixelFormat::$format,
                    ty: PixelType::$ty,
                    bytes: Cow::Borrowed(&bytemuck::cast_slice(self)[..length]),
                }
            }
        }
    )*};
}

buffers! {
    Luma<u8>: Luminance8, Luminance, UnsignedByte;
    LumaA<u8>: Luminance8Alpha8, LuminanceAlpha, UnsignedByte;
    Rgb<u8>: Rgb8, Rgb, UnsignedByte;
    Rgba<u8>: Rgba8, Rgba, UnsignedByte;
    Luma<u16>: Luminance16, Luminance, UnsignedShort;
    LumaA<u16>: Luminance16Alpha16, LuminanceAlpha, UnsignedShort;
    Rgb<u16>: Rgb16, Rgb, UnsignedShort;
    Rgba<u16>: Rgba16, Rgba, UnsignedShort;
    Rgb<f32>: Rgb16f, Rgb, Float;
    Rgba<f32>: Rgba16f, Rgba, Float;
}

impl AnyImage for DynamicImage {}

impl sealed::AnyImage for DynamicImage {
    fn texels(&self) -> Texels<'_> {
        match self {
            Self::ImageLuma8(buffer) => buffer.texels(),
            Self::ImageLumaA8(buffer) => buffer.texels(),
            Self::ImageRgb8(buffer) => buffer.texels(),
            Self::ImageRgba8(buffer) => buffer.texels(),
            Self::ImageLuma16(buffer) => buffer.texels(),
            Self::ImageLumaA16(buffer) => buffer.texels(),
            Self::ImageRgb16(buffer) => buffer.texels(),
            Self::ImageRgba16(buffer) => buffer.texels(),
            Self::ImageRgb32F(buffer) => buffer.texels(),
            other => {
                let buffer = other.to_rgba32f();
                let Texels { size, internal, format, ty, bytes } = buffer.texels();
                Texels { size, internal, format, ty, bytes: Cow::Owned(bytes.into_owned()) }
            }
        }
    }
}

impl Context {
    /// Gives the bound texture `image` and all its mipmaps, so that it is ready to draw with. It needs the `image` feature.
    ///
    /// The picture stays upright: its top row gets t = 1. A cube map's faces are the exception, since OpenGL has those
    /// top row first. Floats are kept as half floats, and the storage modes play no part.
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([1, 2], Config::default())?;
    /// let image = image::RgbaImage::from_fn(1, 2, |_, y| image::Rgba([200 * y as u8, 0, 0, 255]));
    /// gl.tex_image_from(ImageTarget::Texture2d, &image);
    /// gl.enable(Capability::Texture2d);
    /// gl.surface([1, 1], |s, t| [2.0 * s - 1.0, 2.0 * t - 1.0, 0.0]);
    /// assert_eq!(gl.screenshot_image()?, image);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn tex_image_from(&self, target: ImageTarget, image: &impl AnyImage) {
        let Texels { size, internal, format, ty, mut bytes } = image.texels();
        if target.texture() != Some(TextureTarget::CubeMap) {
            let row_bytes = bytes.len().checked_div(size[1] as usize).unwrap_or(0);
            bytes = Vec::from_iter(bytes.rchunks(row_bytes.max(1))).concat().into();
        }
        self.with_tight_rows(|| match target {
            // It cannot have mipmaps.
            ImageTarget::Rectangle => self.tex_image(target, 0, internal, size, 0, format, ty, &*bytes),
            _ => self.build_mipmaps(target, internal, size, format, ty, &*bytes),
        });
    }

    /// [`screenshot`](Self::screenshot), as an image that can be saved or compared. It needs the `image` feature.
    pub fn screenshot_image(&self) -> Result<RgbaImage, Error> {
        let [width, height] = self.size();
        let image = RgbaImage::from_raw(width, height, self.screenshot()?);
        Ok(image.expect("a screenshot has four bytes for each pixel"))
    }
}
