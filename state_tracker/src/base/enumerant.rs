//! The bridge between Rust's enums and GL's numbers.

use std::fmt;

use super::Result;
use crate::base::consts;

/// A type whose values stand for GL enumerants.
pub trait Enumerant: Copy {
    /// The value that `value` stands for, if there is one.
    fn from_gl(value: u32) -> Option<Self>;

    /// The enumerant.
    fn to_gl(self) -> u32;

    /// [`Self::from_gl`], or `GL_INVALID_ENUM`.
    #[inline]
    fn parse(value: u32) -> Result<Self> {
        Self::from_gl(value).ok_or_else(|| {
            let expected = std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default();
            invalid_enum!("{} is not a valid {expected}", AnyEnum(value))
        })
    }

    /// The enumerant's name, for messages.
    fn name(self) -> AnyEnum {
        AnyEnum(self.to_gl())
    }
}

/// Any enumerant, unchecked. It displays as its name in the registry, or as a number if it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyEnum(pub u32);

impl Enumerant for AnyEnum {
    fn from_gl(value: u32) -> Option<Self> {
        Some(Self(value))
    }

    fn to_gl(self) -> u32 {
        self.0
    }
}

/// `None` is `GL_NONE`, `GL_NO_ERROR` or any other name for 0.
impl<E: Enumerant> Enumerant for Option<E> {
    fn from_gl(value: u32) -> Option<Self> {
        if value == 0 { Some(None) } else { E::from_gl(value).map(Some) }
    }

    fn to_gl(self) -> u32 {
        self.map_or(0, E::to_gl)
    }
}

impl fmt::Display for AnyEnum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Ok(at) = consts::NAME_INDEX.binary_search_by_key(&self.0, |&(value, ..)| value) else {
            return write!(f, "{:#x}", self.0);
        };
        let (_, start, length) = consts::NAME_INDEX[at];
        f.write_str(&consts::NAMES[start as usize..][..length as usize])
    }
}

/// One of `COUNT` consecutive enumerants that start at `FIRST`, such as `GL_LIGHT0 + i`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Nth<const FIRST: u32, const COUNT: usize>(u8);

impl<const FIRST: u32, const COUNT: usize> Nth<FIRST, COUNT> {
    /// The enumerant `FIRST + index`, if there are that many.
    pub const fn new(index: usize) -> Option<Self> {
        if index < COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Its distance from the first.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl<const FIRST: u32, const COUNT: usize> Enumerant for Nth<FIRST, COUNT> {
    #[inline]
    fn from_gl(value: u32) -> Option<Self> {
        Self::new(value.wrapping_sub(FIRST) as usize)
    }

    fn to_gl(self) -> u32 {
        FIRST + u32::from(self.0)
    }

    #[inline]
    fn parse(value: u32) -> Result<Self> {
        Self::from_gl(value).ok_or_else(|| {
            invalid_enum!("{} is not one of the {COUNT} that start at {}", AnyEnum(value), AnyEnum(FIRST))
        })
    }
}
