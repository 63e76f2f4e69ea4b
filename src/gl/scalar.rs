//! The kind of number that a slice of plain data is made of, so that one of the wrong kind is refused and not misread.

use std::any::type_name;
use std::fmt;

use afterglow_state_tracker::pixel::{Encoding, PixelType};
use afterglow_state_tracker::{Enumerant, Result, invalid_operation};

#[derive(Clone, Copy)]
pub(super) enum Scalar {
    /// Bytes, or a struct of the program's. Either may hold anything.
    Opaque,
    F32,
    I32,
    /// Another integer of two to eight bytes, which may be one number or a whole pixel.
    Word {
        name: &'static str,
        bytes: usize,
    },
    /// A type that OpenGL has no pixels of.
    Wide(&'static str),
}

impl Scalar {
    /// That of `T`, which may be an array of arrays to any depth.
    ///
    /// A trait could tell too, but then each of the program's own pixel types would have to implement it.
    pub fn of<T>() -> Self {
        let name = type_name::<T>().trim_start_matches('[').split(';').next().unwrap_or_default();
        match name {
            "f32" => Self::F32,
            "i32" => Self::I32,
            "u16" | "i16" => Self::Word { name, bytes: 2 },
            "u32" => Self::Word { name, bytes: 4 },
            "u64" => Self::Word { name, bytes: 8 },
            "f64" | "i64" | "usize" | "isize" => Self::Wide(name),
            _ => Self::Opaque,
        }
    }

    /// Fails unless pixels of `encoding` can be made of it.
    pub fn require_for(self, encoding: Encoding) -> Result {
        let ty = encoding.ty();
        let suits = match self {
            Self::Opaque => true,
            Self::F32 => ty == PixelType::Float,
            Self::Wide(_) => false,
            _ if ty == PixelType::Float => false,
            Self::I32 => ty.size() == 4,
            Self::Word { bytes, .. } => ty == PixelType::Bitmap || bytes == ty.size() || 8 * bytes == encoding.bits(),
        };
        if suits {
            return Ok(());
        }
        let wanted = if ty == PixelType::Bitmap { "bytes".to_owned() } else { ty.name().to_string() };
        Err(invalid_operation!(
            "the slice holds {self}, which would be misread as {wanted}: give a literal a suffix, as in 255u8 or 0.5f32"
        ))
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Opaque => "bytes",
            Self::F32 => "f32",
            Self::I32 => "i32",
            Self::Word { name, .. } | Self::Wide(name) => name,
        })
    }
}
