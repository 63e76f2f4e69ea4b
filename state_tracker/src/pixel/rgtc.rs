//! RGTC blocks (`ARB_texture_compression_rgtc`): for each channel, two end points and a 3-bit code for each texel.

use half::f16;

use super::Extent;
use super::blocks::BLOCK_SIDE;

/// The bytes that one channel of a block takes.
const CHANNEL_BYTES: usize = 8;
const SIDE: usize = BLOCK_SIDE as usize;
const CODE_BITS: usize = 3;

/// One of the four RGTC encodings. Decoded, a component is a byte, or a half float if it is signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rgtc {
    pub channels: usize,
    pub is_signed: bool,
}

impl Rgtc {
    pub fn block_bytes(self) -> usize {
        self.channels * CHANNEL_BYTES
    }

    /// Compresses one slice of tightly packed texels.
    pub fn compress(self, texels: &[u8], slice: Extent, blocks: &mut [u8]) {
        for (nth, block) in blocks.as_chunks_mut().0.iter_mut().enumerate() {
            // Where a block reaches past the image, its first texel stands in, and so does not widen its range.
            let places = self.places(slice, nth);
            *block = self.encode(places.map(|place| place.or(places[0]).map_or(0.0, |at| self.read(texels, at))));
        }
    }

    /// Decompresses one slice.
    pub fn decompress(self, blocks: &[u8], slice: Extent, texels: &mut [u8]) {
        for (nth, &block) in blocks.as_chunks().0.iter().enumerate() {
            for (place, value) in self.places(slice, nth).into_iter().zip(self.decode(block)) {
                if let Some(at) = place {
                    self.write(texels, at, value);
                }
            }
        }
    }

    /// Which of a slice's components each value of its `nth` channel of a block is, unless it lies outside the image.
    fn places(self, slice: Extent, nth: usize) -> [Option<usize>; SIDE * SIDE] {
        let width = slice.width as usize;
        let block = nth / self.channels;
        let blocks_in_row = width.div_ceil(SIDE);
        std::array::from_fn(|texel| {
            let x = block % blocks_in_row * SIDE + texel % SIDE;
            let y = block / blocks_in_row * SIDE + texel / SIDE;
            (x < width && y < slice.height as usize).then(|| (y * width + x) * self.channels + nth % self.channels)
        })
    }

    fn read(self, texels: &[u8], component: usize) -> f32 {
        if self.is_signed {
            f16::from_ne_bytes(texels.as_chunks().0[component]).into()
        } else {
            f32::from(texels[component]) / 255.0
        }
    }

    fn write(self, texels: &mut [u8], component: usize, value: f32) {
        if self.is_signed {
            texels.as_chunks_mut().0[component] = f16::from_f32(value).to_ne_bytes();
        } else {
            texels[component] = self.end_point(value);
        }
    }

    /// The byte that comes nearest to `value`.
    fn end_point(self, value: f32) -> u8 {
        if self.is_signed { (value.max(-1.0) * 127.0).round() as i8 as u8 } else { (value * 255.0).round() as u8 }
    }

    /// The value of each code.
    fn palette(self, end_points: [u8; 2]) -> [f32; 8] {
        let (scale, least) = if self.is_signed { (127.0, -1.0) } else { (255.0, 0.0) };
        let numbers = end_points.map(|byte| if self.is_signed { f32::from(byte as i8) } else { f32::from(byte) });
        let [first, second] = numbers.map(|number| (number / scale).max(least));
        // The order of the end points says whether the last two codes lie between them, or are the ends of the range.
        let steps = if numbers[0] > numbers[1] { 7 } else { 5 };
        std::array::from_fn(|code| match code {
            0 => first,
            1 => second,
            _ if code <= steps => first + (second - first) * (code - 1) as f32 / steps as f32,
            6 => least,
            _ => 1.0,
        })
    }

    fn decode(self, block: [u8; CHANNEL_BYTES]) -> [f32; SIDE * SIDE] {
        let palette = self.palette([block[0], block[1]]);
        let codes = u64::from_le_bytes(block) >> 16;
        std::array::from_fn(|texel| palette[(codes >> (CODE_BITS * texel)) as usize % palette.len()])
    }

    fn encode(self, values: [f32; SIDE * SIDE]) -> [u8; CHANNEL_BYTES] {
        let greatest = values.into_iter().fold(-1.0, f32::max);
        let least = values.into_iter().fold(1.0, f32::min);
        let end_points = [self.end_point(greatest), self.end_point(least)];
        let palette = self.palette(end_points);
        let nearest_code = |value: f32| {
            let errors = (0_u64..).zip(palette.map(|entry| (entry - value).abs()));
            errors.min_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(0, |(code, _)| code)
        };
        let codes = values.into_iter().rev().fold(0, |codes, value| codes << CODE_BITS | nearest_code(value));
        (codes << 16 | u64::from(u16::from_le_bytes(end_points))).to_le_bytes()
    }
}
