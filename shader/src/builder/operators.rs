//! Rust's operators on values.

use std::ops;

use super::{Operand, Value};
use crate::ir::{Binary, Unary};

macro_rules! binary_operators {
    ($($trait:ident $method:ident $op:ident;)*) => {$(
        impl<'b, T: Operand<'b>> ops::$trait<T> for Value<'b> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.binary(Binary::$op, other)
            }
        }
    )*};
}

macro_rules! arithmetic_operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident $op:ident;)*) => {$(
        binary_operators! { $trait $method $op; }

        impl<'b> ops::$trait<Value<'b>> for f32 {
            type Output = Value<'b>;

            fn $method(self, other: Value<'b>) -> Value<'b> {
                other.builder().literal(self).binary(Binary::$op, other)
            }
        }

        impl<'b, T: Operand<'b>> ops::$assign_trait<T> for Value<'b> {
            fn $assign(&mut self, other: T) {
                *self = self.binary(Binary::$op, other);
            }
        }
    )*};
}

arithmetic_operators! {
    Add add AddAssign add_assign Add;
    Sub sub SubAssign sub_assign Subtract;
    Mul mul MulAssign mul_assign Multiply;
    Div div DivAssign div_assign Divide;
}

binary_operators! {
    BitAnd bitand And;
    BitOr bitor Or;
    BitXor bitxor Xor;
    Shl shl ShiftLeft;
    Shr shr ShiftRight;
}

impl ops::Neg for Value<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.unary(Unary::Negate)
    }
}

impl ops::Not for Value<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.unary(Unary::Not)
    }
}
