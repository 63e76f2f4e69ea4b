//! The fast path between encodings that have a byte for each component, which is what most programs use.

use super::PixelType;
use super::image::ImageLayout;
use super::swizzle::{A, B, G, One, R, Swizzle, Zero};

/// For each byte of a destination pixel, a byte of the source pixel or a constant.
pub(super) struct Shuffle {
    from_size: usize,
    to_size: usize,
    sources: Swizzle,
}

/// Whether a pixel's bytes hold its elements last first; `None` if its elements are not bytes.
fn is_reversed(layout: &ImageLayout) -> Option<bool> {
    let low_byte_first = cfg!(target_endian = "little") != layout.order.swap_bytes;
    match layout.encoding.ty() {
        PixelType::UnsignedByte => Some(false),
        PixelType::UnsignedInt8888 => Some(low_byte_first),
        PixelType::UnsignedInt8888Rev => Some(!low_byte_first),
        _ => None,
    }
}

impl Shuffle {
    /// `swizzle` makes RGBA of the source's elements.
    pub fn new(from: &ImageLayout, swizzle: Swizzle, to: &ImageLayout) -> Option<Self> {
        const REVERSE: Swizzle = Swizzle([A, B, G, R]);
        let order = |layout| is_reversed(layout).map(|reversed| if reversed { REVERSE } else { Swizzle::IDENTITY });

        let channels = to.encoding.format().channels();
        let selection = Swizzle(std::array::from_fn(|element| channels.get(element).copied().unwrap_or(Zero)));
        let sources = order(from)?.then(swizzle).then(selection).then(order(to)?);
        Some(Self { from_size: from.encoding.bits() / 8, to_size: channels.len(), sources })
    }

    pub fn row(&self, from: &[u8], to: &mut [u8]) {
        // Spelled out, the common cases compile to vector shuffles.
        match (self.from_size, self.to_size, self.sources.0) {
            (4, 4, [B, G, R, A]) => map(from, to, |[b, g, r, a]| [r, g, b, a]),
            (4, 4, [R, G, B, One]) => map(from, to, |[r, g, b, _]| [r, g, b, 255]),
            (4, 4, [B, G, R, One]) => map(from, to, |[b, g, r, _]| [r, g, b, 255]),
            (3, 4, [R, G, B, One]) => map(from, to, |[r, g, b]| [r, g, b, 255]),
            (3, 4, [B, G, R, One]) => map(from, to, |[b, g, r]| [r, g, b, 255]),
            (1, 4, [R, R, R, One]) => map(from, to, |[l]| [l, l, l, 255]),
            (1, 4, [Zero, Zero, Zero, R]) => map(from, to, |[a]| [0, 0, 0, a]),
            (2, 4, [R, R, R, G]) => map(from, to, |[l, a]| [l, l, l, a]),
            (4, 3, [R, G, B, _]) => map(from, to, |[r, g, b, _]| [r, g, b]),
            _ => {
                for (pixel, out) in from.chunks_exact(self.from_size).zip(to.chunks_exact_mut(self.to_size)) {
                    for (byte, source) in out.iter_mut().zip(self.sources.0) {
                        *byte = match source {
                            Zero => 0,
                            One => 255,
                            element => pixel[element as usize],
                        };
                    }
                }
            }
        }
    }
}

#[inline]
fn map<const FROM: usize, const TO: usize>(from: &[u8], to: &mut [u8], shuffle: impl Fn([u8; FROM]) -> [u8; TO]) {
    for (pixel, out) in from.as_chunks().0.iter().zip(to.as_chunks_mut().0) {
        *out = shuffle(*pixel);
    }
}
