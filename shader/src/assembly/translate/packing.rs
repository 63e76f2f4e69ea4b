//! `PK*` and `UP*`, which keep two or four small numbers in the bits of one float (NV_fragment_program_option, 3.11.5).

use crate::Value;
use crate::assembly::Opcode;
use crate::ir::Binary::{ShiftLeft, ShiftRight};

/// A float's exponent is biased by this much more than a half float's, in the place of a float's exponent.
const BIAS_DIFFERENCE: i32 = (127 - 15) << 23;
/// How many more bits a float's fraction has.
const DROPPED_BITS: i32 = 13;
const HALF_SIGN: i32 = 0x8000;
const HALF_INFINITY: i32 = 0x7C00;
/// The bits of the least half float that has an exponent.
const HALF_NORMAL: i32 = 0x0400;
/// The half floats below that are whole multiples of the inverse of this.
const SUBNORMAL_STEPS: f32 = (1 << 24) as f32;

pub fn pack(opcode: Opcode, v: Value<'_>) -> Value<'_> {
    let fields = match opcode {
        Opcode::Pk2h => to_half(v.xy()),
        Opcode::Pk2us => (v.xy().saturate() * 65535.0).round().to_int(),
        Opcode::Pk4b => (v * 127.0 + 128.0).clamp(0.0, 255.0).round().to_int(),
        _ => (v.saturate() * 255.0).round().to_int(),
    };
    let bits = 32 / fields.components().count() as i32;
    let placed = fields.components().zip(0..).map(|(field, nth)| field.binary(ShiftLeft, nth * bits));
    placed.fold(v.builder().literal(0), |word, field| word | field).bitcast()
}

pub fn unpack(opcode: Opcode, packed: Value<'_>) -> Value<'_> {
    let b = packed.builder();
    let fields =
        |shifts: [i32; 4], mask: i32| b.compose(shifts.map(|shift| packed.bitcast().binary(ShiftRight, shift))) & mask;
    match opcode {
        Opcode::Up2h => from_half(fields([0, 16, 0, 16], 0xFFFF)),
        Opcode::Up2us => fields([0, 16, 0, 16], 0xFFFF).to_float() / 65535.0,
        Opcode::Up4b => (fields([0, 8, 16, 24], 0xFF).to_float() - 128.0) / 127.0,
        _ => fields([0, 8, 16, 24], 0xFF).to_float() / 255.0,
    }
}

/// The bits of the nearest half floats.
fn to_half(floats: Value<'_>) -> Value<'_> {
    let magnitude = floats.abs();
    let rounding = 1 << (DROPPED_BITS - 1);
    let normal = (magnitude.bitcast() - BIAS_DIFFERENCE + rounding).binary(ShiftRight, DROPPED_BITS).min(HALF_INFINITY);
    let subnormal = (magnitude.min(1.0) * SUBNORMAL_STEPS).round().to_int();
    let sign = floats.bitcast().binary(ShiftRight, 16) & HALF_SIGN;
    normal.less(HALF_NORMAL).select(subnormal, normal) | sign
}

fn from_half(halves: Value<'_>) -> Value<'_> {
    let magnitude = halves & (HALF_SIGN - 1);
    // An exponent of all ones stays all ones.
    let bias = magnitude.less(HALF_INFINITY).select(BIAS_DIFFERENCE, 2 * BIAS_DIFFERENCE);
    let normal = magnitude.binary(ShiftLeft, DROPPED_BITS) + bias;
    let subnormal = (magnitude.to_float() / SUBNORMAL_STEPS).bitcast();
    let sign = (halves & HALF_SIGN).binary(ShiftLeft, 16);
    (magnitude.less(HALF_NORMAL).select(subnormal, normal) | sign).bitcast()
}
