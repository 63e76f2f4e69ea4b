//! S3TC blocks (`EXT_texture_compression_s3tc`).

use afterglow_renderer::Format;

use super::Extent;
use crate::base::{Result, heap};

/// Texels along each side of a block.
pub(crate) const BLOCK_SIDE: u32 = 4;

/// The four S3TC encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum S3tc {
    /// DXT1 whose "transparent" code is opaque black.
    Dxt1Rgb,
    Dxt1Rgba,
    Dxt3,
    Dxt5,
}

impl S3tc {
    fn codec(self) -> texpresso::Format {
        match self {
            Self::Dxt1Rgb | Self::Dxt1Rgba => texpresso::Format::Bc1,
            Self::Dxt3 => texpresso::Format::Bc2,
            Self::Dxt5 => texpresso::Format::Bc3,
        }
    }

    /// The renderer's format for the same blocks.
    pub fn native_format(self, srgb: bool) -> Format {
        let (linear_format, srgb_format) = match self {
            Self::Dxt1Rgb | Self::Dxt1Rgba => (Format::Bc1, Format::Bc1Srgb),
            Self::Dxt3 => (Format::Bc2, Format::Bc2Srgb),
            Self::Dxt5 => (Format::Bc3, Format::Bc3Srgb),
        };
        if srgb { srgb_format } else { linear_format }
    }

    /// The bytes that an image takes, or `usize::MAX` if there are more.
    pub fn len(self, extent: Extent) -> usize {
        let blocks = Extent::new(extent.width.div_ceil(BLOCK_SIDE), extent.height.div_ceil(BLOCK_SIDE), extent.depth);
        blocks.pixels().saturating_mul(self.codec().block_size())
    }

    /// Compresses tightly packed RGBA8 texels.
    pub fn compress(self, texels: &[u8], extent: Extent) -> Result<Vec<u8>> {
        // Games compress while they load, so the fastest algorithm is worth its slightly lower quality.
        let params = texpresso::Params { algorithm: texpresso::Algorithm::RangeFit, ..Default::default() };
        let slice = Extent { depth: 1, ..extent };
        let mut blocks = heap::zeroed(self.len(extent))?;
        if !extent.is_empty() {
            for (texels, blocks) in texels.chunks(4 * slice.pixels()).zip(blocks.chunks_mut(self.len(slice))) {
                self.codec().compress(texels, extent.width as usize, extent.height as usize, params, blocks);
            }
        }
        Ok(blocks)
    }

    /// Decompresses to tightly packed RGBA8 texels.
    pub fn decompress(self, blocks: &[u8], extent: Extent) -> Result<Vec<u8>> {
        let slice = Extent { depth: 1, ..extent };
        let mut texels = heap::zeroed(extent.pixels().saturating_mul(4))?;
        if !extent.is_empty() {
            for (blocks, texels) in blocks.chunks(self.len(slice)).zip(texels.chunks_mut(4 * slice.pixels())) {
                self.codec().decompress(blocks, extent.width as usize, extent.height as usize, texels);
            }
        }
        if self == Self::Dxt1Rgb {
            texels.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
        }
        Ok(texels)
    }

    /// The RGBA8 texels of the next smaller mipmap level, each the mean of four. An array keeps its layers.
    pub fn reduce(self, blocks: &[u8], extent: Extent) -> Result<Vec<u8>> {
        let texels = self.decompress(blocks, extent)?;
        let width = extent.width as usize;
        let height = extent.height as usize;
        let mut reduced = heap::with_capacity(texels.len().div_ceil(2).max(4 * extent.depth as usize))?;
        for layer in texels.as_chunks::<4>().0.chunks(width * height) {
            let texel = |x: usize, y: usize| layer[y.min(height - 1) * width + x.min(width - 1)];
            for y in 0..(height / 2).max(1) {
                for x in 0..(width / 2).max(1) {
                    let four = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[right, up]| texel(2 * x + right, 2 * y + up));
                    let sum = |channel: usize| four.iter().map(|texel| u32::from(texel[channel])).sum::<u32>();
                    reduced.extend((0..4).map(|channel| ((sum(channel) + 2) / 4) as u8));
                }
            }
        }
        Ok(reduced)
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
