//! Compressed paletted textures, which are stored expanded (section 3.7.4).

use super::new_image_extent;
use crate::base::client::Source;
use crate::base::{Enumerant, Result, consts, heap};
use crate::commands::Context;
use crate::objects::texture::{ImageTarget, TargetRules, TextureTarget};
use crate::pixel::{Encoding, Extent, InternalFormat, PixelFormat, Pixels};

gl_enum! {
    /// The bits in an index, and the layout of the palette's entries.
    pub enum PalettedFormat {
        Rgb8By4 = PALETTE4_RGB8_OES,
        Rgba8By4 = PALETTE4_RGBA8_OES,
        Rgb565By4 = PALETTE4_R5_G6_B5_OES,
        Rgba4By4 = PALETTE4_RGBA4_OES,
        Rgb5A1By4 = PALETTE4_RGB5_A1_OES,
        Rgb8By8 = PALETTE8_RGB8_OES,
        Rgba8By8 = PALETTE8_RGBA8_OES,
        Rgb565By8 = PALETTE8_R5_G6_B5_OES,
        Rgba4By8 = PALETTE8_RGBA4_OES,
        Rgb5A1By8 = PALETTE8_RGB5_A1_OES,
    }
}

impl PalettedFormat {
    fn index_bits(self) -> usize {
        if self < Self::Rgb8By8 { 4 } else { 8 }
    }

    /// The encoding of the palette's entries (table 3.11).
    fn entry(self) -> Result<Encoding> {
        let (format, ty) = match self {
            Self::Rgb8By4 | Self::Rgb8By8 => (PixelFormat::Rgb, consts::UNSIGNED_BYTE),
            Self::Rgba8By4 | Self::Rgba8By8 => (PixelFormat::Rgba, consts::UNSIGNED_BYTE),
            Self::Rgb565By4 | Self::Rgb565By8 => (PixelFormat::Rgb, consts::UNSIGNED_SHORT_5_6_5),
            Self::Rgba4By4 | Self::Rgba4By8 => (PixelFormat::Rgba, consts::UNSIGNED_SHORT_4_4_4_4),
            Self::Rgb5A1By4 | Self::Rgb5A1By8 => (PixelFormat::Rgba, consts::UNSIGNED_SHORT_5_5_5_1),
        };
        Encoding::new(format, Enumerant::parse(ty)?)
    }

    /// The bytes of a level's indices. Rows have no padding.
    fn len(self, level: Extent) -> usize {
        (level.pixels() * self.index_bits()).div_ceil(8)
    }

    /// The entries that a level's indices name.
    fn expand(self, palette: &[u8], indices: &[u8], level: Extent) -> Result<Vec<u8>> {
        let entry_bytes = palette.len() >> self.index_bits();
        let index = |texel: usize| match self.index_bits() {
            4 if texel.is_multiple_of(2) => indices[texel / 2] >> 4,
            4 => indices[texel / 2] & 0xF,
            _ => indices[texel],
        };
        let entry = |texel| &palette[usize::from(index(texel)) * entry_bytes..][..entry_bytes];
        let mut texels = heap::with_capacity(level.pixels().saturating_mul(entry_bytes))?;
        texels.extend((0..level.pixels()).flat_map(entry));
        Ok(texels)
    }
}

#[allow(clippy::too_many_arguments, reason = "GL chose the signatures")]
impl Context {
    /// `glCompressedTexImage2D`. It defines the levels from 0 to `-level`.
    pub fn es_compressed_tex_image_2d(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: PalettedFormat,
        width: u32,
        height: u32,
        border: i32,
        len: usize,
        source: Source,
    ) -> Result {
        let base = new_image_extent(width, height, border)?;
        let longest = width.max(height);
        let limit = TextureTarget::D2.max_size(&self.device);
        let last = level.unsigned_abs();
        if longest > limit {
            return Err(invalid_value!("a side of {longest} exceeds {limit}"));
        }
        if level > 0 || last > longest.max(1).ilog2() {
            return Err(invalid_value!("{level} is not the negated number of a level of {width}x{height} texels"));
        }
        let levels = (0..=last).map(|level| if level == 0 { base } else { TextureTarget::D2.minified(base, level) });
        let entry = format.entry()?;
        let palette_len = (entry.bits() / 8) << format.index_bits();
        let needed = palette_len + levels.clone().map(|level| format.len(level)).sum::<usize>();
        if len != needed {
            return Err(invalid_value!("the palette and the indices take {needed} bytes, not {len}"));
        }

        let data = if source.is_null() { None } else { Some(source.bytes(0..len)?) };
        let stored = if entry.format() == PixelFormat::Rgb { InternalFormat::RGB8 } else { InternalFormat::RGBA8 };
        let mut start = palette_len;
        for (extent, level) in levels.zip(0..) {
            let texels = data.map(|data| format.expand(&data[..palette_len], &data[start..], extent)).transpose()?;
            let source = texels.as_deref().map_or(Source::nothing(), Source::new);
            self.tex_image(target, level, stored, 0, &Pixels::tight(entry, extent, source)?)?;
            start += format.len(extent);
        }
        Ok(())
    }

    /// `glCompressedTexSubImage2D`, which no format allows.
    pub fn es_compressed_tex_sub_image_2d(
        &mut self,
        _target: ImageTarget,
        _level: i32,
        _x: i32,
        _y: i32,
        _width: u32,
        _height: u32,
        format: PalettedFormat,
        _len: usize,
        _source: Source,
    ) -> Result {
        Err(invalid_operation!("an image of {} cannot have subimages", format.name()))
    }
}
