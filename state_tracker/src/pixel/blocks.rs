//! Images that are compressed in blocks (`EXT_texture_compression_s3tc` and `ARB_texture_compression_rgtc`).

use afterglow_renderer::Format;
use glam::Vec4;

use super::rgtc::Rgtc;
use super::{Conversion, Encoding, Extent, ImageRef};
use crate::base::{Result, heap};

/// Texels along each side of a block.
pub(crate) const BLOCK_SIDE: u32 = 4;

/// How a block holds its texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockFormat {
    /// DXT1 whose "transparent" code is opaque black.
    Dxt1Rgb,
    Dxt1Rgba,
    Dxt3,
    Dxt5,
    Rgtc1,
    SignedRgtc1,
    Rgtc2,
    SignedRgtc2,
}

enum Codec {
    S3tc(texpresso::Format),
    Rgtc(Rgtc),
}

impl BlockFormat {
    fn codec(self) -> Codec {
        match self {
            Self::Dxt1Rgb | Self::Dxt1Rgba => Codec::S3tc(texpresso::Format::Bc1),
            Self::Dxt3 => Codec::S3tc(texpresso::Format::Bc2),
            Self::Dxt5 => Codec::S3tc(texpresso::Format::Bc3),
            Self::Rgtc1 | Self::SignedRgtc1 => Codec::Rgtc(Rgtc { channels: 1, is_signed: self.is_signed() }),
            Self::Rgtc2 | Self::SignedRgtc2 => Codec::Rgtc(Rgtc { channels: 2, is_signed: self.is_signed() }),
        }
    }

    /// Whether components range from -1 to 1.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::SignedRgtc1 | Self::SignedRgtc2)
    }

    /// The renderer's format for the same blocks.
    pub fn native_format(self, srgb: bool) -> Format {
        match self {
            Self::Dxt1Rgb | Self::Dxt1Rgba if srgb => Format::Bc1Srgb,
            Self::Dxt1Rgb | Self::Dxt1Rgba => Format::Bc1,
            Self::Dxt3 if srgb => Format::Bc2Srgb,
            Self::Dxt3 => Format::Bc2,
            Self::Dxt5 if srgb => Format::Bc3Srgb,
            Self::Dxt5 => Format::Bc3,
            Self::Rgtc1 => Format::Bc4,
            Self::SignedRgtc1 => Format::Bc4Signed,
            Self::Rgtc2 => Format::Bc5,
            Self::SignedRgtc2 => Format::Bc5Signed,
        }
    }

    /// The encoding of texels before they are compressed, and after they are decompressed.
    pub fn decoded(self) -> Encoding {
        Encoding::of_gpu_format(self.native_format(false).stand_in())
    }

    fn decoded_len(self, extent: Extent) -> usize {
        extent.pixels().saturating_mul(self.decoded().bits() / 8)
    }

    /// The bytes that an image takes, or `usize::MAX` if there are more.
    pub fn len(self, extent: Extent) -> usize {
        let blocks = Extent::new(extent.width.div_ceil(BLOCK_SIDE), extent.height.div_ceil(BLOCK_SIDE), extent.depth);
        blocks.pixels().saturating_mul(match self.codec() {
            Codec::S3tc(s3tc) => s3tc.block_size(),
            Codec::Rgtc(rgtc) => rgtc.block_bytes(),
        })
    }

    /// Compresses tightly packed texels.
    pub fn compress(self, texels: &[u8], extent: Extent) -> Result<Vec<u8>> {
        // Games compress while they load, so the fastest algorithm is worth its slightly lower quality.
        let params = texpresso::Params { algorithm: texpresso::Algorithm::RangeFit, ..Default::default() };
        let slice = Extent { depth: 1, ..extent };
        let mut blocks = heap::zeroed(self.len(extent))?;
        if extent.is_empty() {
            return Ok(blocks);
        }
        for (texels, blocks) in texels.chunks(self.decoded_len(slice)).zip(blocks.chunks_mut(self.len(slice))) {
            match self.codec() {
                Codec::S3tc(s3tc) => s3tc.compress(texels, slice.width as usize, slice.height as usize, params, blocks),
                Codec::Rgtc(rgtc) => rgtc.compress(texels, slice, blocks),
            }
        }
        Ok(blocks)
    }

    /// Decompresses to tightly packed texels.
    pub fn decompress(self, blocks: &[u8], extent: Extent) -> Result<Vec<u8>> {
        let slice = Extent { depth: 1, ..extent };
        let mut texels = heap::zeroed(self.decoded_len(extent))?;
        if extent.is_empty() {
            return Ok(texels);
        }
        for (blocks, texels) in blocks.chunks(self.len(slice)).zip(texels.chunks_mut(self.decoded_len(slice))) {
            match self.codec() {
                Codec::S3tc(s3tc) => s3tc.decompress(blocks, slice.width as usize, slice.height as usize, texels),
                Codec::Rgtc(rgtc) => rgtc.decompress(blocks, slice, texels),
            }
        }
        if self == Self::Dxt1Rgb {
            texels.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
        }
        Ok(texels)
    }

    /// The texels of the next smaller mipmap level, each the mean of four. An array keeps its layers.
    pub fn reduce(self, blocks: &[u8], extent: Extent) -> Result<Vec<u8>> {
        let texels = self.decompress(blocks, extent)?;
        let floats =
            ImageRef::tight(&texels, self.decoded(), extent).convert(Encoding::RGBA_FLOAT, &Conversion::new())?;
        let smaller = Extent::new((extent.width / 2).max(1), (extent.height / 2).max(1), extent.depth);
        let width = extent.width as usize;
        let height = extent.height as usize;
        let mut means = heap::with_capacity(smaller.pixels())?;
        for layer in floats.as_chunks::<{ size_of::<Vec4>() }>().0.chunks(width * height) {
            let texel =
                |x: usize, y: usize| bytemuck::cast::<_, Vec4>(layer[y.min(height - 1) * width + x.min(width - 1)]);
            for y in 0..smaller.height as usize {
                for x in 0..smaller.width as usize {
                    let four = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[right, up]| texel(2 * x + right, 2 * y + up));
                    means.push(four.into_iter().sum::<Vec4>() / 4.0);
                }
            }
        }
        let means = ImageRef::tight(bytemuck::cast_slice(&means), Encoding::RGBA_FLOAT, smaller);
        Ok(means.convert(self.decoded(), &Conversion::new())?.into_owned())
    }

    /// Whether a GPU, whose BC1 always has alpha, decodes these blocks as GL does.
    pub fn suits_gpu(self, blocks: &[u8]) -> bool {
        let has_transparent_code = |block: &[u8; 8]| {
            // If a block's first colour is not greater than its second, the 2-bit code 3 means transparent black.
            let three_colors = u16::from_le_bytes([block[0], block[1]]) <= u16::from_le_bytes([block[2], block[3]]);
            let has_code_3 = |codes: &u8| codes & (codes >> 1) & 0b0101_0101 != 0;
            three_colors && block[4..].iter().any(has_code_3)
        };
        self != Self::Dxt1Rgb || !blocks.as_chunks().0.iter().any(has_transparent_code)
    }

    /// Copies the blocks of a part of an image into place. `offset` lies on a block's corner.
    pub fn insert(self, image: &mut [u8], image_extent: Extent, offset: [u32; 3], part: &[u8], extent: Extent) {
        let rows = extent.height.div_ceil(BLOCK_SIDE);
        let len = |width, height, depth| self.len(Extent::new(width, height, depth));
        for (index, blocks) in (0..).zip(part.chunks(len(extent.width, 1, 1))) {
            let slices_before = len(image_extent.width, image_extent.height, offset[2] + index / rows);
            let rows_before = len(image_extent.width, offset[1] + index % rows * BLOCK_SIDE, 1);
            let blocks_before = len(offset[0], 1, 1);
            let start = slices_before + rows_before + blocks_before;
            image[start..start + blocks.len()].copy_from_slice(blocks);
        }
    }
}
