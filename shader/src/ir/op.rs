//! The component-wise operations, and what each means. Constant folding and the interpreter share this one table.

use serde::{Deserialize, Serialize};

use super::Scalar;

/// An operation on each component of one operand. Those that say nothing else take and give floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Unary {
    /// −x, of floats or ints.
    Negate,
    /// |x|, of floats or ints.
    Abs,
    /// −1, 0 or 1.
    Sign,
    /// The greatest integer not above x.
    Floor,
    /// x − floor(x).
    Fract,
    /// x clamped to [0, 1], and 0 for NaN.
    Saturate,
    /// √x.
    Sqrt,
    /// 1 / √x.
    InverseSqrt,
    /// 2ˣ.
    Exp2,
    /// log₂ x.
    Log2,
    /// Sine, of radians.
    Sin,
    /// Cosine.
    Cos,
    /// Tangent.
    Tan,
    /// Arc sine.
    Asin,
    /// Arc cosine.
    Acos,
    /// Arc tangent.
    Atan,
    /// The complement of bools, or of the bits of ints.
    Not,
    /// From any type to another. Floats are truncated, and all but zero are true.
    Convert(Scalar),
    /// The int that has a float's bits, or the float that has an int's.
    Bitcast,
    /// The derivative in window x.
    Ddx,
    /// The derivative in window y.
    Ddy,
}

impl Unary {
    /// The result's scalar, if the operation takes operands of `scalar`.
    pub fn result(self, scalar: Scalar) -> Option<Scalar> {
        match (self, scalar) {
            (Self::Convert(to), _) => Some(to),
            (Self::Bitcast, Scalar::Float) => Some(Scalar::Int),
            (Self::Bitcast, Scalar::Int) => Some(Scalar::Float),
            (Self::Not, Scalar::Float) => None,
            (Self::Not, _) | (Self::Negate | Self::Abs, Scalar::Int) | (_, Scalar::Float) => Some(scalar),
            _ => None,
        }
    }

    /// The result for one component of type `scalar`, as bits. The derivative of a lone value is 0.
    #[inline(always)]
    pub fn apply(self, scalar: Scalar, bits: u32) -> u32 {
        let x = f32::from_bits(bits);
        let n = bits.cast_signed();
        let float = match (self, scalar) {
            (Self::Convert(to), _) => return convert(scalar, to, bits),
            (Self::Bitcast, _) => return bits,
            (Self::Not, Scalar::Bool) => return bits ^ 1,
            (Self::Not, _) => return !bits,
            (Self::Negate, Scalar::Int) => return n.wrapping_neg().cast_unsigned(),
            (Self::Abs, Scalar::Int) => return n.unsigned_abs(),
            (Self::Negate, _) => -x,
            (Self::Abs, _) => x.abs(),
            (Self::Sign, _) => f32::from(x > 0.0) - f32::from(x < 0.0),
            (Self::Floor, _) => x.floor(),
            (Self::Fract, _) => x - x.floor(),
            (Self::Saturate, _) if x > 0.0 => x.min(1.0),
            (Self::Saturate | Self::Ddx | Self::Ddy, _) => 0.0,
            (Self::Sqrt, _) => x.sqrt(),
            (Self::InverseSqrt, _) => x.sqrt().recip(),
            (Self::Exp2, _) => x.exp2(),
            (Self::Log2, _) => x.log2(),
            (Self::Sin, _) => x.sin(),
            (Self::Cos, _) => x.cos(),
            (Self::Tan, _) => x.tan(),
            (Self::Asin, _) => x.asin(),
            (Self::Acos, _) => x.acos(),
            (Self::Atan, _) => x.atan(),
        };
        float.to_bits()
    }
}

#[inline(always)]
fn convert(from: Scalar, to: Scalar, bits: u32) -> u32 {
    match (from, to) {
        (Scalar::Float, Scalar::Int) => (f32::from_bits(bits) as i32).cast_unsigned(),
        (Scalar::Float, Scalar::Bool) => (f32::from_bits(bits) != 0.0).into(),
        (Scalar::Int | Scalar::Bool, Scalar::Float) => (bits.cast_signed() as f32).to_bits(),
        (Scalar::Int, Scalar::Bool) => (bits != 0).into(),
        _ => bits,
    }
}

/// An operation on the matching components of two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Binary {
    /// x + y, of floats or ints. Ints wrap.
    Add,
    /// x − y.
    Subtract,
    /// x × y.
    Multiply,
    /// x / y. An int is truncated, and is left as it is by a divisor of 0.
    Divide,
    /// The lesser, of floats or ints.
    Min,
    /// The greater.
    Max,
    /// xʸ, of floats. The GPU leaves it undefined for x < 0, and for x = 0 with y ≤ 0.
    Pow,
    /// The arc tangent of the first over the second, in the quadrant of their signs.
    Atan2,
    /// x < y, of floats or ints.
    Less,
    /// x ≤ y.
    LessEqual,
    /// x = y, of any type.
    Equal,
    /// x ≠ y.
    NotEqual,
    /// And, of bools or of the bits of ints.
    And,
    /// Or.
    Or,
    /// Exclusive or.
    Xor,
    /// An int shifted left. Only the low five bits of the count matter.
    ShiftLeft,
    /// An int shifted right, with copies of its sign coming in.
    ShiftRight,
}

impl Binary {
    /// The result's scalar, if the operation takes operands of `scalar`.
    pub fn result(self, scalar: Scalar) -> Option<Scalar> {
        match self {
            Self::Equal | Self::NotEqual => Some(Scalar::Bool),
            Self::Less | Self::LessEqual => (scalar != Scalar::Bool).then_some(Scalar::Bool),
            Self::And | Self::Or | Self::Xor => (scalar != Scalar::Float).then_some(scalar),
            Self::Pow | Self::Atan2 => (scalar == Scalar::Float).then_some(scalar),
            Self::ShiftLeft | Self::ShiftRight => (scalar == Scalar::Int).then_some(scalar),
            _ => (scalar != Scalar::Bool).then_some(scalar),
        }
    }

    /// The result for one pair of components of type `scalar`, as bits.
    #[inline(always)]
    pub fn apply(self, scalar: Scalar, left: u32, right: u32) -> u32 {
        match scalar {
            Scalar::Float => self.apply_to_floats(f32::from_bits(left), f32::from_bits(right)),
            Scalar::Int | Scalar::Bool => self.apply_to_ints(left.cast_signed(), right.cast_signed()).cast_unsigned(),
        }
    }

    #[inline(always)]
    fn apply_to_floats(self, x: f32, y: f32) -> u32 {
        match self {
            Self::Add => (x + y).to_bits(),
            Self::Subtract => (x - y).to_bits(),
            Self::Multiply => (x * y).to_bits(),
            Self::Divide => (x / y).to_bits(),
            Self::Min => x.min(y).to_bits(),
            Self::Max => x.max(y).to_bits(),
            Self::Pow => x.powf(y).to_bits(),
            Self::Atan2 => x.atan2(y).to_bits(),
            Self::Less => (x < y).into(),
            Self::LessEqual => (x <= y).into(),
            Self::Equal => (x == y).into(),
            Self::NotEqual => (x != y).into(),
            Self::And | Self::Or | Self::Xor | Self::ShiftLeft | Self::ShiftRight => 0,
        }
    }

    #[inline(always)]
    fn apply_to_ints(self, x: i32, y: i32) -> i32 {
        match self {
            Self::Add => x.wrapping_add(y),
            Self::Subtract => x.wrapping_sub(y),
            Self::Multiply => x.wrapping_mul(y),
            Self::Divide => x.checked_div(y).unwrap_or(x),
            Self::Min => x.min(y),
            Self::Max => x.max(y),
            Self::Less => (x < y).into(),
            Self::LessEqual => (x <= y).into(),
            Self::Equal => (x == y).into(),
            Self::NotEqual => (x != y).into(),
            Self::And => x & y,
            Self::Or => x | y,
            Self::Xor => x ^ y,
            Self::ShiftLeft => x.wrapping_shl(y.cast_unsigned()),
            Self::ShiftRight => x.wrapping_shr(y.cast_unsigned()),
            Self::Pow | Self::Atan2 => 0,
        }
    }
}
