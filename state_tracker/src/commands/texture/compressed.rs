//! `glCompressedTexImage` and `glCompressedTexSubImage` (section 3.8.3).

use super::{ImageIndex, TexelOrigin};
use crate::base::client::Source;
use crate::base::{Enumerant, Listed, Result};
use crate::command;
use crate::commands::Context;
use crate::objects::texture::{ImageShape, ImageTarget, TextureTarget};
use crate::pixel::{Extent, InternalFormat};

/// The blocks that a program hands over, and what it says of them.
#[derive(Clone, Copy, Debug)]
pub struct CompressedPixels<'a> {
    /// A specific compressed format.
    pub format: InternalFormat,
    /// 1, 2 or 3, as in the command's name.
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
        let codec =
            format.block_format().ok_or_else(|| invalid_enum!("{} is no specific compressed format", format.name()))?;
        if !matches!(target.texture, TextureTarget::D2 | TextureTarget::Cube | TextureTarget::D2Array) {
            return Err(invalid_enum!("{} cannot hold {}", target.name(), format.name()));
        }
        let needed = codec.len(extent);
        if len != needed {
            return Err(invalid_value!("the image's blocks take {needed} bytes, not {len}"));
        }
        Ok(())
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
        let index = self.image_index(target, level, pixels.dimensions)?;
        pixels.check(target)?;
        if border != 0 {
            return Err(invalid_operation!("a compressed image cannot have a border"));
        }
        let shape = ImageShape::new(target, pixels.format, pixels.extent, border)?;
        if target.proxy {
            self.require_outside_begin()?;
            self.define_proxy(index, shape);
            return Ok(Listed);
        }
        shape.require_room(target.texture, index.level, &self.device)?;
        let blocks = self.objects.pixel_buffers.unpack_bytes(pixels.source, pixels.len, 1)?;
        self.define_blocks(index, shape, blocks.as_deref().unwrap_or_default())
    }

    /// `blocks` is empty if the program gave none.
    #[command(listed)]
    fn define_blocks(&mut self, index: ImageIndex, shape: ImageShape, blocks: &[u8]) -> Result {
        self.define_image(index, shape, TexelOrigin::Memory, true, |image, recorder, _| {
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
        let index = self.image_index(target, level, pixels.dimensions)?;
        pixels.check(target)?;
        let blocks = self.objects.pixel_buffers.unpack_bytes(pixels.source, pixels.len, 1)?;
        self.replace_blocks(index, offset, pixels.extent, pixels.format, blocks.as_deref().unwrap_or_default())
    }

    #[command(listed)]
    fn replace_blocks(
        &mut self,
        index: ImageIndex,
        offset: [i32; 3],
        size: Extent,
        format: InternalFormat,
        blocks: &[u8],
    ) -> Result {
        let (shape, region) = self.region(index, offset, size)?;
        shape.require_blocks(region)?;
        if shape.format != format {
            return Err(invalid_operation!("the image is {}, not {}", shape.format.name(), format.name()));
        }
        self.edit_image(index, TexelOrigin::Memory, |image, recorder, _| {
            image.write_blocks(recorder, region, blocks);
            Ok(())
        })
    }
}
