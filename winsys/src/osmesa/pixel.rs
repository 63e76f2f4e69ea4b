//! How one pixel is stored in the program's memory.

use afterglow_state_tracker::consts::{FLOAT, UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_SHORT_5_6_5};

use super::consts;

/// Which channels a pixel has, in the order of their addresses. It is chosen with the context.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Format {
    Rgba = consts::RGBA,
    Bgra = consts::BGRA,
    Argb = consts::ARGB,
    Rgb = consts::RGB,
    Bgr = consts::BGR,
    /// All three in 16 bits, with red in the highest.
    Rgb565 = consts::RGB_565,
}

impl Format {
    pub fn parse(number: u32) -> Option<Self> {
        let all = [Self::Rgba, Self::Bgra, Self::Argb, Self::Rgb, Self::Bgr, Self::Rgb565];
        all.into_iter().find(|format| *format as u32 == number)
    }

    pub fn has_alpha(self) -> bool {
        self.channels().len() == 4
    }

    /// The place of each of its channels in RGBA.
    fn channels(self) -> &'static [usize] {
        match self {
            Self::Rgba => &[0, 1, 2, 3],
            Self::Bgra => &[2, 1, 0, 3],
            Self::Argb => &[3, 0, 1, 2],
            Self::Rgb | Self::Rgb565 => &[0, 1, 2],
            Self::Bgr => &[2, 1, 0],
        }
    }
}

/// The type of a channel, or of a packed pixel. It is chosen with the memory.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Type {
    Byte = UNSIGNED_BYTE,
    Short = UNSIGNED_SHORT,
    Float = FLOAT,
    Packed565 = UNSIGNED_SHORT_5_6_5,
}

/// The lowest bit and the largest value of red, green and blue in a packed pixel.
const FIELDS_565: [Field; 3] =
    [Field { shift: 11, largest: 31 }, Field { shift: 5, largest: 63 }, Field { shift: 0, largest: 31 }];

struct Field {
    shift: u32,
    largest: u32,
}

/// A format, and a type that goes with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Encoding {
    format: Format,
    pub ty: Type,
}

impl Encoding {
    pub fn new(format: Format, ty: u32) -> Option<Self> {
        let types: &[Type] = match format {
            Format::Rgb565 => &[Type::Packed565],
            _ => &[Type::Byte, Type::Short, Type::Float],
        };
        types.iter().find(|allowed| **allowed as u32 == ty).map(|&ty| Self { format, ty })
    }

    pub fn pixel_size(self) -> usize {
        let channels = self.format.channels().len();
        match self.ty {
            Type::Byte => channels,
            Type::Short => channels * size_of::<u16>(),
            Type::Float => channels * size_of::<f32>(),
            Type::Packed565 => size_of::<u16>(),
        }
    }

    /// Stores a row of RGBA pixels in `memory`.
    pub fn encode(self, rgba: &[[u8; 4]], memory: &mut [u8]) {
        match self.ty {
            Type::Byte if self.format == Format::Rgba => memory.copy_from_slice(rgba.as_flattened()),
            Type::Byte => self.encode_channels(rgba, memory, |value| [value]),
            Type::Short => {
                self.encode_channels(rgba, memory, |value| (rescale(value.into(), 255, 65535) as u16).to_ne_bytes())
            }
            Type::Float => self.encode_channels(rgba, memory, |value| (f32::from(value) / 255.0).to_ne_bytes()),
            Type::Packed565 => {
                for (pixel, stored) in rgba.iter().zip(memory.as_chunks_mut().0) {
                    let pack =
                        |(field, &value): (&Field, &u8)| rescale(value.into(), 255, field.largest) << field.shift;
                    *stored = (FIELDS_565.iter().zip(pixel).map(pack).sum::<u32>() as u16).to_ne_bytes();
                }
            }
        }
    }

    /// Reads a row from `memory`. If the format has no alpha, that of `rgba` is left as it is.
    pub fn decode(self, memory: &[u8], rgba: &mut [[u8; 4]]) {
        match self.ty {
            Type::Byte if self.format == Format::Rgba => rgba.as_flattened_mut().copy_from_slice(memory),
            Type::Byte => self.decode_channels(memory, rgba, |[value]| value),
            Type::Short => {
                self.decode_channels(memory, rgba, |bytes| rescale(u16::from_ne_bytes(bytes).into(), 65535, 255) as u8)
            }
            Type::Float => {
                self.decode_channels(memory, rgba, |bytes| (f32::from_ne_bytes(bytes) * 255.0).round() as u8)
            }
            Type::Packed565 => {
                for (pixel, stored) in rgba.iter_mut().zip(memory.as_chunks().0) {
                    let packed = u32::from(u16::from_ne_bytes(*stored));
                    for (value, field) in pixel.iter_mut().zip(&FIELDS_565) {
                        *value = rescale(packed >> field.shift & field.largest, field.largest, 255) as u8;
                    }
                }
            }
        }
    }

    fn encode_channels<const N: usize>(self, rgba: &[[u8; 4]], memory: &mut [u8], encode: impl Fn(u8) -> [u8; N]) {
        let channels = self.format.channels();
        for (pixel, stored) in rgba.iter().zip(memory.as_chunks_mut().0.chunks_exact_mut(channels.len())) {
            for (&channel, bytes) in channels.iter().zip(stored) {
                *bytes = encode(pixel[channel]);
            }
        }
    }

    fn decode_channels<const N: usize>(self, memory: &[u8], rgba: &mut [[u8; 4]], decode: impl Fn([u8; N]) -> u8) {
        let channels = self.format.channels();
        for (pixel, stored) in rgba.iter_mut().zip(memory.as_chunks().0.chunks_exact(channels.len())) {
            for (&channel, bytes) in channels.iter().zip(stored) {
                pixel[channel] = decode(*bytes);
            }
        }
    }
}

/// The nearest number up to `to` that is the same fraction as `value` is of `from`.
fn rescale(value: u32, from: u32, to: u32) -> u32 {
    (value * to + from / 2) / from
}
