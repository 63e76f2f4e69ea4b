//! `glCompressedTexImage` and `glCompressedTexSubImage` (section 3.8.3).

use super::binding::TexelOrigin;
use super::shape::Shape;
use super::specify::Place;
use super::target::{ImageTarget, TextureTarget};
use crate::client::Source;
use crate::pixel::{Extent, InternalFormat};
use crate::{Context, Enumerant, Listed, Result, command};

/// The blocks that a program hands over, and what it says of them.
#[derive(Clone, Copy, Debug)]
pub struct CompressedPixels<'a> {
    /// A specific compressed format.
    pub format: InternalFormat,
    /// The n of `glCompressedTexImagenD`.
    pub dimensions: usize,
    /// The size in texels.
    pub extent: Extent,
    /// The size in bytes.
    pub len: usize,
    /// Where the blocks are.
    pub source: Source<'a>,
}

impl CompressedPixels<'_> {
    fn check(&self, target: ImageTarget) -> Result {
        let Self { format, extent, len, .. } = *self;
        let s3tc = format.s3tc().ok_or_else(|| invalid_enum!("{} is no specific compressed format", format.name()))?;
        if !matches!(target.texture, TextureTarget::D2 | TextureTarget::Cube | TextureTarget::D2Array) {
            return Err(invalid_enum!("{} cannot hold {}", target.name(), format.name()));
        }
        match s3tc.len(extent) {
            needed if needed != len => Err(invalid_value!("the image's blocks take {needed} bytes, not {len}")),
            _ => Ok(()),
        }
    }
}

impl Context {
    /// `glCompressedTexImage1D`, `glCompressedTexImage2D` or `glCompressedTexImage3D`.
    pub fn compressed_tex_image(
        &mut self,
        target: ImageTarget,
        level: i32,
        border: i32,
        pixels: CompressedPixels,
    ) -> Result<Listed> {
        let place = self.place(target, level, pixels.dimensions)?;
        pixels.check(target)?;
        if border != 0 {
            return Err(invalid_operation!("a compressed image cannot have a border"));
        }
        let shape = Shape::new(target, pixels.format, pixels.extent, border)?;
        if target.proxy {
            self.require_outside_begin()?;
            self.define_proxy(place, shape);
            return Ok(Listed);
        }
        shape.require_room(target.texture, place.level, &self.device)?;
        let blocks = self.unpack_bytes(pixels.source, pixels.len, 1)?;
        self.define_blocks(place, shape, blocks.as_deref().unwrap_or_default())
    }

    /// `blocks` is empty if the program gave none.
    #[command(listed)]
    fn define_blocks(&mut self, place: Place, shape: Shape, blocks: &[u8]) -> Result {
        self.define_image(place, shape, TexelOrigin::Memory, true, |image, recorder, _| {
            image.write_blocks(recorder, shape.whole(), blocks);
            Ok(())
        })
    }

    /// `glCompressedTexSubImage1D`, `glCompressedTexSubImage2D` or `glCompressedTexSubImage3D`.
    pub fn compressed_tex_sub_image(
        &mut self,
        target: ImageTarget,
        level: i32,
        offset: [i32; 3],
        pixels: CompressedPixels,
    ) -> Result<Listed> {
        let place = self.place(target, level, pixels.dimensions)?;
        pixels.check(target)?;
        let blocks = self.unpack_bytes(pixels.source, pixels.len, 1)?;
        self.replace_blocks(place, offset, pixels.extent, pixels.format, blocks.as_deref().unwrap_or_default())
    }

    #[command(listed)]
    fn replace_blocks(
        &mut self,
        place: Place,
        offset: [i32; 3],
        size: Extent,
        format: InternalFormat,
        blocks: &[u8],
    ) -> Result {
        let (shape, region) = self.region(place, offset, size)?;
        shape.require_blocks(region)?;
        if shape.format != format {
            return Err(invalid_operation!("the image is {}, not {}", shape.format.name(), format.name()));
        }
        self.edit_image(place, TexelOrigin::Memory, |image, recorder, _| {
            image.write_blocks(recorder, region, blocks);
            Ok(())
        })
    }
}
