//! Types and literals.

use serde::{Deserialize, Serialize};

/// The type of a component. Each is kept as 32 bits: an `f32`'s, an `i32`'s, or 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Scalar {
    /// `f32`.
    Float,
    /// `i32`.
    Int,
    /// `bool`.
    Bool,
}

/// A scalar, or a vector of two to four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Type {
    /// The type of each component.
    pub scalar: Scalar,
    /// The number of components, 1 to 4.
    pub width: u8,
}

impl Type {
    /// One float.
    pub const FLOAT: Self = Self::new(Scalar::Float, 1);
    /// Two floats.
    pub const VEC2: Self = Self::new(Scalar::Float, 2);
    /// Three floats.
    pub const VEC3: Self = Self::new(Scalar::Float, 3);
    /// Four floats.
    pub const VEC4: Self = Self::new(Scalar::Float, 4);
    /// One int.
    pub const INT: Self = Self::new(Scalar::Int, 1);
    /// One bool.
    pub const BOOL: Self = Self::new(Scalar::Bool, 1);

    /// `width` components of `scalar`.
    pub const fn new(scalar: Scalar, width: u8) -> Self {
        Self { scalar, width }
    }

    /// The write mask of all its components.
    pub const fn mask(self) -> u8 {
        (1 << self.width) - 1
    }
}

/// The write mask with a bit for each flag that is set.
pub(crate) fn mask_of<const N: usize>(flags: [bool; N]) -> u8 {
    flags.into_iter().rev().fold(0, |mask, flag| mask << 1 | u8::from(flag))
}

/// A constant of any type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Literal {
    ty: Type,
    bits: [u32; 4],
}

impl Literal {
    /// The literal of up to four components, given as their bits.
    pub fn new(scalar: Scalar, components: impl IntoIterator<Item = u32>) -> Self {
        let mut literal = Self::zero(Type::new(scalar, 0));
        for (slot, bits) in literal.bits.iter_mut().zip(components) {
            *slot = bits;
            literal.ty.width += 1;
        }
        literal
    }

    /// Zero, or false, in every component.
    pub const fn zero(ty: Type) -> Self {
        Self { ty, bits: [0; 4] }
    }

    /// Its type.
    pub const fn ty(self) -> Type {
        self.ty
    }

    /// The bits of its components.
    pub fn bits(&self) -> &[u32] {
        &self.bits[..self.ty.width.into()]
    }

    /// Its components read as floats, and then zeros.
    pub fn floats(self) -> [f32; 4] {
        self.bits.map(f32::from_bits)
    }

    /// Its components read as ints, and then zeros.
    pub fn ints(self) -> [i32; 4] {
        self.bits.map(u32::cast_signed)
    }

    /// Its components read as bools, and then false.
    pub fn bools(self) -> [bool; 4] {
        self.bits.map(|bits| bits != 0)
    }
}

impl From<f32> for Literal {
    fn from(value: f32) -> Self {
        [value].into()
    }
}

impl From<i32> for Literal {
    fn from(value: i32) -> Self {
        Self::new(Scalar::Int, [value.cast_unsigned()])
    }
}

impl From<bool> for Literal {
    fn from(value: bool) -> Self {
        Self::new(Scalar::Bool, [value.into()])
    }
}

impl<const N: usize> From<[f32; N]> for Literal {
    fn from(values: [f32; N]) -> Self {
        Self::new(Scalar::Float, values.map(f32::to_bits))
    }
}
