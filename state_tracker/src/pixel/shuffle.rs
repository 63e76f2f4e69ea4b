//! The fast path between encodings that have a byte for each component, which is what most programs use.

use afterglow_renderer::Channel;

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
        // Spelled out on whole words, the common cases compile to vector instructions.
        match (self.from_size, self.to_size, self.sources.0) {
            (4, 4, [R, G, B, A]) => to.copy_from_slice(from),
            (4, 4, [B, G, R, A]) => map_words(from, to, swap_red_and_blue),
            (4, 4, [R, G, B, One]) => map_words(from, to, |word| word | OPAQUE),
            (4, 4, [B, G, R, One]) => map_words(from, to, |word| swap_red_and_blue(word) | OPAQUE),
            (4, 4, sources) => {
                let moves = sources.map(ByteMove::from);
                map_words(from, to, |word| u32::from_le_bytes(moves.map(|byte| byte.take(word))));
            }
            (3, 4, [R, G, B, One]) => map_triples(from, to, |word| word | OPAQUE),
            (3, 4, [B, G, R, One]) => map_triples(from, to, |word| swap_red_and_blue(word) | OPAQUE),
            (1, 4, [R, R, R, One]) => map(from, to, |[l]| [l, l, l, 255]),
            (1, 4, [R, R, R, R]) => map(from, to, |[i]| [i; 4]),
            (1, 4, [Zero, Zero, Zero, R]) => map(from, to, |[a]| [0, 0, 0, a]),
            (2, 4, [R, R, R, G]) => map(from, to, |[l, a]| [l, l, l, a]),
            (4, 3, [R, G, B, _]) => map_to_triples(from, to, |word| word),
            (4, 3, [B, G, R, _]) => map_to_triples(from, to, swap_red_and_blue),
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

/// The fourth byte of a pixel. Here a word is always a pixel's bytes with the first in the lowest bits.
const OPAQUE: u32 = 0xFF00_0000;

/// Takes one byte of a word, or a constant, by the same steps either way.
#[derive(Clone, Copy)]
struct ByteMove {
    shift: u32,
    mask: u32,
    constant: u32,
}

impl From<Channel> for ByteMove {
    fn from(source: Channel) -> Self {
        match source {
            Zero => Self { shift: 0, mask: 0, constant: 0 },
            One => Self { shift: 0, mask: 0, constant: 0xFF },
            element => Self { shift: 8 * element as u32, mask: 0xFF, constant: 0 },
        }
    }
}

impl ByteMove {
    #[inline]
    fn take(self, word: u32) -> u8 {
        (word >> self.shift & self.mask | self.constant) as u8
    }
}

#[inline]
fn swap_red_and_blue(word: u32) -> u32 {
    word & 0xFF00_FF00 | (word & 0x00FF_00FF).rotate_left(16)
}

#[inline]
fn map<const FROM: usize, const TO: usize>(from: &[u8], to: &mut [u8], shuffle: impl Fn([u8; FROM]) -> [u8; TO]) {
    for (pixel, out) in from.as_chunks().0.iter().zip(to.as_chunks_mut().0) {
        *out = shuffle(*pixel);
    }
}

#[inline]
fn map_words(from: &[u8], to: &mut [u8], shuffle: impl Fn(u32) -> u32) {
    map(from, to, |pixel| shuffle(u32::from_le_bytes(pixel)).to_le_bytes());
}

/// [`map_words`], for pixels of three bytes. The fourth byte of each word that `shuffle` gets can be anything.
#[inline]
fn map_triples(from: &[u8], to: &mut [u8], shuffle: impl Fn(u32) -> u32) {
    // Four pixels are three whole words.
    let (fours, rest) = from.as_chunks::<12>();
    let (out_fours, out_rest) = to.as_chunks_mut::<16>();
    for (&four, out) in fours.iter().zip(out_fours) {
        let [a, b, c] = bytemuck::cast::<_, [[u8; 4]; 3]>(four).map(u32::from_le_bytes);
        *out = bytemuck::cast([a, a >> 24 | b << 8, b >> 16 | c << 16, c >> 8].map(|word| shuffle(word).to_le_bytes()));
    }
    map(rest, out_rest, |[r, g, b]| shuffle(u32::from_le_bytes([r, g, b, 0])).to_le_bytes());
}

/// [`map_words`], for a result of three bytes a pixel. The fourth byte of each word that `shuffle` gives is dropped.
#[inline]
fn map_to_triples(from: &[u8], to: &mut [u8], shuffle: impl Fn(u32) -> u32) {
    let (fours, rest) = from.as_chunks::<16>();
    let (out_fours, out_rest) = to.as_chunks_mut::<12>();
    for (&four, out) in fours.iter().zip(out_fours) {
        let [a, b, c, d] =
            bytemuck::cast::<_, [[u8; 4]; 4]>(four).map(|pixel| shuffle(u32::from_le_bytes(pixel)) & !OPAQUE);
        *out = bytemuck::cast([a | b << 24, b >> 8 | c << 16, c >> 16 | d << 8].map(u32::to_le_bytes));
    }
    map(rest, out_rest, |pixel| {
        let [first, second, third, _] = shuffle(u32::from_le_bytes(pixel)).to_le_bytes();
        [first, second, third]
    });
}
