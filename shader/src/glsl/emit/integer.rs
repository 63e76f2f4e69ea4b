//! Unsigned arithmetic, and the conversions that must tell `uint` from `int`.
//!
//! The IR has only signed ints. Sums, products, bitwise operators and equality give the same bits for both kinds.

use crate::Value;
use crate::glsl::types::Scalar;

/// 2³¹, the value of a `uint`'s top bit.
const TOP_BIT: f32 = 2_147_483_648.0;

/// Turns a `uint` into an int with the same order, or turns that back.
pub(super) fn flip_top_bit(x: Value) -> Value {
    x ^ i32::MIN
}

/// A shift that brings in zeros.
pub(super) fn shift_right_unsigned<'b>(x: Value<'b>, count: Value<'b>) -> Value<'b> {
    let sign_copies = (x.builder().literal(i32::MIN) >> count) << 1;
    (x >> count) & !sign_copies
}

/// Halving the dividend makes the signed division safe, and leaves the quotient short by at most one.
pub(super) fn divide_unsigned<'b>(x: Value<'b>, y: Value<'b>) -> Value<'b> {
    let half = (x >> 1) & i32::MAX;
    // A divisor with its top bit set goes in once at most.
    let estimate = y.less(0).select(0, (half / y) << 1);
    let remainder = x - estimate * y;
    estimate + flip_top_bit(remainder).greater_equal(flip_top_bit(y)).to_int()
}

pub(super) fn convert(x: Value, from: Scalar, to: Scalar) -> Value {
    match (from, to) {
        // Each half is exact as a float, so the sum is rounded only once.
        (Scalar::Uint, Scalar::Float) => ((x >> 16) & 0xffff).to_float() * 65536.0 + (x & 0xffff).to_float(),
        (Scalar::Float, Scalar::Uint) => x.less(TOP_BIT).select(x.to_int(), flip_top_bit((x - TOP_BIT).to_int())),
        _ => x.convert(to.stored_as()),
    }
}
