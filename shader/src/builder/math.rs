//! Mathematical functions of values: the IR's own operations by name, and those built from them.

use std::f32::consts::{LN_2, LOG2_E};

use super::{Operand, Value};
use crate::CompareFunction;
use crate::ir::{Binary, Scalar, Type, Unary};

macro_rules! unary {
    ($($name:ident $op:ident $(($argument:expr))?;)*) => {$(
        #[doc = concat!("[`Unary::", stringify!($op), "`].")]
        pub fn $name(self) -> Self {
            self.unary(Unary::$op $(($argument))?)
        }
    )*};
}

macro_rules! binary {
    ($($name:ident $op:ident;)*) => {$(
        #[doc = concat!("[`Binary::", stringify!($op), "`].")]
        pub fn $name(self, other: impl Operand<'b>) -> Self {
            self.binary(Binary::$op, other)
        }
    )*};
}

impl<'b> Value<'b> {
    unary! {
        abs Abs; sign Sign; floor Floor; fract Fract; saturate Saturate;
        sqrt Sqrt; inverse_sqrt InverseSqrt; exp2 Exp2; log2 Log2;
        sin Sin; cos Cos; tan Tan; asin Asin; acos Acos; atan Atan;
        ddx Ddx; ddy Ddy; bitcast Bitcast;
        to_float Convert(Scalar::Float); to_int Convert(Scalar::Int); to_bool Convert(Scalar::Bool);
    }

    binary! {
        min Min; max Max; pow Pow; atan2 Atan2;
        less Less; less_equal LessEqual; equal Equal; not_equal NotEqual;
    }

    /// [`Unary::Convert`].
    pub fn convert(self, scalar: Scalar) -> Self {
        self.unary(Unary::Convert(scalar))
    }

    /// x > y.
    pub fn greater(self, other: impl Operand<'b>) -> Self {
        other.into_value(self.builder()).less(self)
    }

    /// x ≥ y.
    pub fn greater_equal(self, other: impl Operand<'b>) -> Self {
        other.into_value(self.builder()).less_equal(self)
    }

    /// One of GL's eight comparisons, with this value on the left.
    pub fn compare(self, function: CompareFunction, other: impl Operand<'b>) -> Self {
        let never = || self.builder().zero(Type::new(Scalar::Bool, self.ty().width));
        match function {
            CompareFunction::Never => never(),
            CompareFunction::Less => self.less(other),
            CompareFunction::Equal => self.equal(other),
            CompareFunction::LessEqual => self.less_equal(other),
            CompareFunction::Greater => self.greater(other),
            CompareFunction::NotEqual => self.not_equal(other),
            CompareFunction::GreaterEqual => self.greater_equal(other),
            CompareFunction::Always => !never(),
        }
    }

    /// The components combined by an operation, from the first to the last.
    pub fn reduce(self, op: Binary) -> Self {
        self.components().skip(1).fold(self.x(), |result, component| result.binary(op, component))
    }

    /// Whether any of these bools is true.
    pub fn any(self) -> Self {
        self.reduce(Binary::Or)
    }

    /// Whether all of these bools are true.
    pub fn all(self) -> Self {
        self.reduce(Binary::And)
    }

    /// The least integer not below x.
    pub fn ceil(self) -> Self {
        -(-self).floor()
    }

    /// The nearest integer, with halves rounded up.
    pub fn round(self) -> Self {
        (self + 0.5).floor()
    }

    /// eˣ.
    pub fn exp(self) -> Self {
        (self * LOG2_E).exp2()
    }

    /// The natural logarithm.
    pub fn ln(self) -> Self {
        self.log2() * LN_2
    }

    /// min(max(x, low), high).
    pub fn clamp(self, low: impl Operand<'b>, high: impl Operand<'b>) -> Self {
        self.max(low).min(high)
    }

    /// x × (1 − weight) + other × weight.
    pub fn mix(self, other: impl Operand<'b>, weight: impl Operand<'b>) -> Self {
        let weight = weight.into_value(self.builder());
        self * (1.0 - weight) + other.into_value(self.builder()) * weight
    }

    /// The length of a vector.
    pub fn length(self) -> Self {
        if self.ty().width == 1 { self.abs() } else { self.dot(self).sqrt() }
    }

    /// The vector of length 1 in the same direction.
    pub fn normalize(self) -> Self {
        self * self.dot(self).inverse_sqrt()
    }

    /// The cross product of two vec3s.
    pub fn cross(self, other: Self) -> Self {
        self.swizzle(&[1, 2, 0]) * other.swizzle(&[2, 0, 1]) - self.swizzle(&[2, 0, 1]) * other.swizzle(&[1, 2, 0])
    }

    /// This direction, mirrored by the surface with a unit normal.
    pub fn reflect(self, normal: Self) -> Self {
        self - normal * (2.0 * normal.dot(self))
    }
}
