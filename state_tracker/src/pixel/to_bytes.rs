//! The fast paths to a byte for each component, from packed pixels and from wider components.
//!
//! Each gives exactly what the general path, through floats, would.

use super::encoding::Field;
use super::image::ImageLayout;
use super::swizzle::{One, Swizzle, Zero};
use super::{Encoding, PixelType};

/// Turns packed pixels of 16 bits, such as an emulator's 5-6-5, into four bytes each.
pub(super) struct Unpacker {
    channels: [FieldScale; 4],
}

/// Takes a field of a word to the nearest byte, as `(field * factor + bias) >> SHIFT`. That stays within 16 bits, so a
/// vector instruction does it for eight pixels.
#[derive(Clone, Copy)]
struct FieldScale {
    shift: u16,
    max: u16,
    factor: u16,
    bias: u16,
}

impl FieldScale {
    const SHIFT: u16 = 6;

    fn constant(byte: u8) -> Self {
        Self { shift: 0, max: 0, factor: 0, bias: u16::from(byte) << Self::SHIFT }
    }

    fn of(Field { shift, max }: Field) -> Self {
        let (factor, bias) = match max {
            // These two divide 255 unevenly. Each pair is one that rounds every value of its field correctly.
            31 => (527, 23),
            63 => (259, 33),
            _ => ((255 / max as u16) << Self::SHIFT, 0),
        };
        Self { shift: shift as u16, max: max as u16, factor, bias }
    }

    #[inline]
    fn byte_of(self, word: u16) -> u16 {
        ((word >> self.shift & self.max) * self.factor + self.bias) >> Self::SHIFT
    }
}

impl Unpacker {
    /// `swizzle` makes RGBA of the source's elements.
    pub fn new(from: &ImageLayout, swizzle: Swizzle, to: &ImageLayout) -> Option<Self> {
        let ty = from.encoding.ty();
        let fields =
            ty.fields().filter(|_| ty.size() == 2 && !from.order.swap_bytes && to.encoding == Encoding::RGBA8)?;
        let channels = swizzle.0.map(|source| match source {
            Zero => FieldScale::constant(0),
            One => FieldScale::constant(u8::MAX),
            element => FieldScale::of(fields[element as usize]),
        });
        Some(Self { channels })
    }

    pub fn row(&self, from: &[u8], to: &mut [u8]) {
        let [red, green, blue, alpha] = self.channels;
        for (&pixel, out) in from.as_chunks().0.iter().zip(to.as_chunks_mut::<4>().0) {
            let word = u16::from_ne_bytes(pixel);
            let low = red.byte_of(word) | green.byte_of(word) << 8;
            let high = blue.byte_of(word) | alpha.byte_of(word) << 8;
            *out = (u32::from(low) | u32::from(high) << 16).to_le_bytes();
        }
    }
}

/// Turns each component of a row into a byte.
#[derive(Clone, Copy)]
pub(super) enum Narrower {
    Shorts,
    Floats,
}

impl Narrower {
    /// The narrower for `from`, and the layout of the bytes that it makes.
    pub fn new(from: &ImageLayout) -> Option<(Self, ImageLayout)> {
        let narrower = match from.encoding.ty() {
            _ if from.order.swap_bytes => return None,
            PixelType::UnsignedShort => Self::Shorts,
            PixelType::Float => Self::Floats,
            _ => return None,
        };
        let bytes = Encoding::new(from.encoding.format(), PixelType::UnsignedByte).ok()?;
        Some((narrower, ImageLayout::tight(bytes, from.extent)))
    }

    pub fn row(self, from: &[u8], to: &mut Vec<u8>) {
        to.clear();
        match self {
            Self::Shorts => to.extend(from.as_chunks().0.iter().map(|&short| short_to_byte(u16::from_ne_bytes(short)))),
            Self::Floats => to.extend(from.as_chunks().0.iter().map(|&float| float_to_byte(f32::from_ne_bytes(float)))),
        }
    }
}

/// The nearest integer to `short / 257`.
#[inline]
fn short_to_byte(short: u16) -> u8 {
    ((u32::from(short) * 255 + 32895) >> 16) as u8
}

#[inline]
fn float_to_byte(float: f32) -> u8 {
    // Adding this leaves the nearest integer in the low bits, which is far quicker than a cast.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    let clamped = if float > 0.0 { float.min(1.0) } else { 0.0 };
    (f64::from(clamped) * 255.0 + ROUNDER).to_bits() as u8
}
