//! Vertex attributes, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Serialize};

use crate::{Face, MaterialProperty};

/// A vertex attribute. Each reaches a program as a vec4 of `f32`, which for an integer attribute have the integers' bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Attribute {
    /// The position, which is also generic attribute 0. The others [alias](Self::alias) only for assembly programs.
    Position,
    /// The normal.
    Normal,
    /// The primary colour.
    Color,
    /// The secondary colour.
    SecondaryColor,
    /// The fog coordinate, in x.
    FogCoord,
    /// Texture coordinate set 0 to 7.
    TexCoord(u8),
    /// Generic attribute 1 to 15.
    Generic(u8),
    /// What the pass-through program copies to the last user varying. The generic attributes feed the other fifteen.
    LastUserVarying,
    /// What the pass-through program copies to [`Varying::Raster`](crate::Varying::Raster).
    Raster,
    /// The size of a point, in x: from OpenGL ES's array of sizes, or for the pass-through program to copy.
    PointSize,
    /// What the pass-through program copies to [`Varying::Coverage`](crate::Varying::Coverage).
    Coverage,
}

impl Attribute {
    /// One more than the greatest [`index`](Self::index).
    pub const COUNT: usize = 32;

    /// Where an [outline](crate::OutlineKey), which the pass-through program never draws, has its polygon's plane.
    pub const PLANE: Self = Self::Raster;

    /// Where a program reads `gl_VertexID`: x has the bits of an int. Only the pass-through program has another use for
    /// this attribute, or for [`Self::INSTANCE_ID`].
    pub const VERTEX_ID: Self = Self::Coverage;

    /// Where it reads `gl_InstanceID`, in the same form.
    pub const INSTANCE_ID: Self = Self::LastUserVarying;

    /// Generic attribute 0 to 15.
    pub const fn generic(number: u8) -> Self {
        if number == 0 { Self::Position } else { Self::Generic(number) }
    }

    /// The other name that NVIDIA gives the same attribute (NV_vertex_program, table X.2).
    #[inline]
    pub const fn alias(self) -> Option<Self> {
        Some(match self {
            Self::Normal => Self::Generic(2),
            Self::Color => Self::Generic(3),
            Self::SecondaryColor => Self::Generic(4),
            Self::FogCoord => Self::Generic(5),
            Self::TexCoord(set) => Self::Generic(8 + set),
            Self::Generic(2) => Self::Normal,
            Self::Generic(3) => Self::Color,
            Self::Generic(4) => Self::SecondaryColor,
            Self::Generic(5) => Self::FogCoord,
            Self::Generic(number @ 8..) => Self::TexCoord(number - 8),
            _ => return None,
        })
    }

    /// Where fixed function, which has no other use for generic attributes, reads a material given per vertex.
    pub const fn material(face: Face, property: MaterialProperty) -> Self {
        Self::Generic(1 + face as u8 * MaterialProperty::ALL.len() as u8 + property as u8)
    }

    /// The attribute's place in the order of declaration.
    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Self::Position => 0,
            Self::Normal => 1,
            Self::Color => 2,
            Self::SecondaryColor => 3,
            Self::FogCoord => 4,
            Self::TexCoord(set) => 5 + set as usize,
            Self::Generic(number) => 12 + number as usize,
            Self::LastUserVarying => 28,
            Self::Raster => 29,
            Self::PointSize => 30,
            Self::Coverage => 31,
        }
    }

    /// The inverse of [`index`](Self::index).
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        match index {
            0 => Self::Position,
            1 => Self::Normal,
            2 => Self::Color,
            3 => Self::SecondaryColor,
            4 => Self::FogCoord,
            5..13 => Self::TexCoord(index as u8 - 5),
            13..28 => Self::Generic(index as u8 - 12),
            28 => Self::LastUserVarying,
            29 => Self::Raster,
            30 => Self::PointSize,
            _ => Self::Coverage,
        }
    }
}

/// A set of attributes, which iterates in the order of [`Attribute::index`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AttributeSet(u32);

impl AttributeSet {
    /// The set of none.
    pub const EMPTY: Self = Self(0);

    /// The set of one.
    #[inline]
    pub const fn of(attribute: Attribute) -> Self {
        Self(1 << attribute.index())
    }

    /// The set with a member for each bit, numbered by [`Attribute::index`].
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether `attribute` is a member.
    #[inline]
    pub const fn contains(self, attribute: Attribute) -> bool {
        self.0 & Self::of(attribute).0 != 0
    }

    /// Adds a member.
    #[inline]
    pub const fn insert(&mut self, attribute: Attribute) {
        self.0 |= Self::of(attribute).0;
    }

    /// Takes a member out.
    #[inline]
    pub const fn remove(&mut self, attribute: Attribute) {
        self.0 &= !Self::of(attribute).0;
    }

    /// The number of members.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no members.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many members come before `attribute`, if it is one: its slot in a vertex of this set.
    #[inline]
    pub const fn position(self, attribute: Attribute) -> Option<usize> {
        if self.contains(attribute) { Some(Self(self.0 & (Self::of(attribute).0 - 1)).len()) } else { None }
    }

    /// The members, in order.
    #[inline]
    pub const fn iter(self) -> Attributes {
        Attributes(self)
    }
}

/// The members of an [`AttributeSet`], in order.
#[derive(Clone, Debug)]
pub struct Attributes(AttributeSet);

impl Iterator for Attributes {
    type Item = Attribute;

    #[inline]
    fn next(&mut self) -> Option<Attribute> {
        let bits = std::num::NonZero::new(self.0.0)?;
        self.0.0 &= bits.get() - 1;
        Some(Attribute::from_index(bits.trailing_zeros() as usize))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Attributes {}

impl IntoIterator for AttributeSet {
    type Item = Attribute;
    type IntoIter = Attributes;

    #[inline]
    fn into_iter(self) -> Attributes {
        self.iter()
    }
}

impl FromIterator<Attribute> for AttributeSet {
    fn from_iter<I: IntoIterator<Item = Attribute>>(attributes: I) -> Self {
        attributes.into_iter().map(Self::of).fold(Self::EMPTY, BitOr::bitor)
    }
}

impl BitOr for AttributeSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for AttributeSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for AttributeSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for AttributeSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for AttributeSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
