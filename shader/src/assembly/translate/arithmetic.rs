//! What each arithmetic instruction computes (ARB_vertex_program 2.14.5, ARB_fragment_program 3.11.5).

use super::packing;
use crate::Value;
use crate::assembly::Opcode;

/// A swizzled, signed operand.
#[derive(Clone, Copy)]
pub struct Operand<'b> {
    pub value: Value<'b>,
    /// Whether it derives from an instruction that makes infinities, such as `RCP`.
    pub can_be_infinite: bool,
}

impl<'b> Operand<'b> {
    fn map(self, change: impl FnOnce(Value<'b>) -> Value<'b>) -> Self {
        Self { value: change(self.value), ..self }
    }

    /// Both factors of a product, with each infinity that meets a zero made zero.
    ///
    /// Zero times infinity was zero on the cards that programs were written for, and normalising a null vector with
    /// `RSQ` counts on it. Only the factors that can be infinite pay for the test.
    fn factors(self, other: Self) -> (Value<'b>, Value<'b>) {
        let guard =
            |a: Self, b: Self| if a.can_be_infinite { b.value.equal(0.0).select(0.0, a.value) } else { a.value };
        (guard(self, other), guard(other, self))
    }

    fn times(self, other: Self) -> Value<'b> {
        let (a, b) = self.factors(other);
        a * b
    }

    /// The dot product of the first `width` components.
    fn dot(self, other: Self, width: u8) -> Value<'b> {
        let (a, b) = self.map(|a| a.truncate(width)).factors(other.map(|b| b.truncate(width)));
        a.dot(b)
    }
}

/// The result of an instruction: a vec4, or a float for all four channels.
pub fn compute<'b>(opcode: Opcode, operands: &[Operand<'b>]) -> Value<'b> {
    let [first, second, third] = [0, 1, 2].map(|n| *operands.get(n).unwrap_or(&operands[0]));
    let [a, b, c] = [first.value, second.value, third.value];
    match opcode {
        Opcode::Abs => a.abs(),
        Opcode::Add => a + b,
        Opcode::Ara => a.swizzle(&[0, 1, 0, 1]) + a.swizzle(&[2, 3, 2, 3]),
        Opcode::Arl => a.floor(),
        Opcode::Arr => round_to_even(a),
        Opcode::Div => a / b.x(),
        Opcode::Dp2a => first.dot(second, 2) + c.x(),
        Opcode::Nrm => normalized(first),
        Opcode::Pk2h | Opcode::Pk2us | Opcode::Pk4b | Opcode::Pk4ub => packing::pack(opcode, a),
        Opcode::Up2h | Opcode::Up2us | Opcode::Up4b | Opcode::Up4ub => packing::unpack(opcode, a.x()),
        Opcode::Rcc => clamped_reciprocal(a.x()),
        Opcode::Rfl => (a.xyz() * (2.0 * a.xyz().dot(b.xyz()) / a.xyz().dot(a.xyz())) - b.xyz()).extend(0.0),
        Opcode::Seq => a.equal(b).to_float(),
        Opcode::Sfl => a.builder().literal(0.0),
        Opcode::Sgt => a.greater(b).to_float(),
        Opcode::Sle => a.less_equal(b).to_float(),
        Opcode::Sne => a.not_equal(b).to_float(),
        Opcode::Str => a.builder().literal(1.0),
        Opcode::X2d => a.swizzle(&[0, 1, 0, 1]) + c.swizzle(&[0, 2, 0, 2]) * b.x() + c.swizzle(&[1, 3, 1, 3]) * b.y(),
        Opcode::Cmp => a.less(0.0).select(b, c),
        Opcode::Cos => a.x().cos(),
        Opcode::Ddx => a.ddx(),
        Opcode::Ddy => a.ddy(),
        Opcode::Dp2 => first.dot(second, 2),
        Opcode::Dp3 => first.dot(second, 3),
        Opcode::Dp4 => first.dot(second, 4),
        Opcode::Dph => first.dot(second, 3) + b.w(),
        Opcode::Dst => distance(first, second),
        Opcode::Ex2 => a.x().exp2(),
        Opcode::Exp => exponential(a.x()),
        Opcode::Flr => a.floor(),
        Opcode::Frc => a.fract(),
        Opcode::Lg2 => a.x().log2(),
        Opcode::Lit => lighting(a),
        Opcode::Log => logarithm(a.x().abs()),
        Opcode::Lrp => first.times(second) + first.map(|a| 1.0 - a).times(third),
        Opcode::Mad => first.times(second) + c,
        Opcode::Max => a.max(b),
        Opcode::Min => a.min(b),
        Opcode::Mov | Opcode::Swz => a,
        Opcode::Mul => first.times(second),
        Opcode::Pow => power(a.x(), b.x()),
        Opcode::Rcp => 1.0 / a.x(),
        Opcode::Rsq => a.x().abs().inverse_sqrt(),
        Opcode::Scs => a.x().cos().extend(a.x().sin()).extend([0.0, 0.0]),
        Opcode::Sge => a.greater_equal(b).to_float(),
        Opcode::Sin => a.x().sin(),
        Opcode::Slt => a.less(b).to_float(),
        Opcode::Ssg => a.sign(),
        Opcode::Sub => a - b,
        Opcode::Xpd => cross(first, second),
        _ => unreachable!("{opcode:?} is a texture or a flow instruction"),
    }
}

/// Whether an instruction's result can be infinite. Attributes, parameters and texels count as finite.
pub fn can_be_infinite(opcode: Opcode, operands: &[Operand<'_>]) -> bool {
    use Opcode::*;
    match opcode {
        Div | Ex2 | Exp | Lg2 | Lit | Log | Pow | Rcp | Rsq => true,
        Cos | Frc | Rcc | Scs | Seq | Sfl | Sge | Sgt | Sin | Sle | Slt | Sne | Ssg | Str | Tex | Txb | Txd | Txl
        | Txp => false,
        _ => operands.iter().any(|operand| operand.can_be_infinite),
    }
}

fn round_to_even(v: Value<'_>) -> Value<'_> {
    let halves_up = v.round();
    let is_odd_tie = v.fract().equal(0.5) & (halves_up * 0.5).fract().equal(0.5);
    halves_up - is_odd_tie.to_float()
}

/// A null vector stays one, as it does under `DP3`, `RSQ` and `MUL`. The result's w is undefined.
fn normalized(v: Operand<'_>) -> Value<'_> {
    let xyz = v.map(Value::xyz);
    let scale = Operand { value: xyz.value.dot(xyz.value).inverse_sqrt().splat(3), can_be_infinite: true };
    xyz.times(scale).extend(1.0)
}

/// The sign comes from the operand's bits, so that the two zeros give different ends of the range.
fn clamped_reciprocal(s: Value<'_>) -> Value<'_> {
    let limit = 2_f32.powi(64);
    let magnitude = 1.0 / s.abs().clamp(1.0 / limit, limit);
    s.bitcast().less(0).select(-magnitude, magnitude)
}

/// (1, a.y × b.y, a.z, b.w)
fn distance<'b>(a: Operand<'b>, b: Operand<'b>) -> Value<'b> {
    let builder = a.value.builder();
    builder.compose([builder.literal(1.0), a.map(Value::y).times(b.map(Value::y)), a.value.z(), b.value.w()])
}

/// (2^⌊s⌋, s - ⌊s⌋, 2^s, 1)
fn exponential(s: Value<'_>) -> Value<'_> {
    s.floor().exp2().extend(s.fract()).extend(s.exp2()).extend(1.0)
}

/// (⌊log₂ s⌋, s / 2^⌊log₂ s⌋, log₂ s, 1)
fn logarithm(s: Value<'_>) -> Value<'_> {
    let exponent = s.log2().floor();
    exponent.extend(s / exponent.exp2()).extend(s.log2()).extend(1.0)
}

/// (1, max(x, 0), x > 0 ? max(y, 0)^w : 0, 1), with w clamped to ±128.
fn lighting(v: Value<'_>) -> Value<'_> {
    let specular = v.x().greater(0.0).select(power(v.y().max(0.0), v.w().clamp(-128.0, 128.0)), 0.0);
    v.builder().literal(1.0).extend(v.x().max(0.0)).extend(specular).extend(1.0)
}

/// 0⁰ is 1, which a GPU's 2^(exponent × log₂ base) is not.
fn power<'b>(base: Value<'b>, exponent: Value<'b>) -> Value<'b> {
    exponent.equal(0.0).select(1.0, base.pow(exponent))
}

/// a.yzx × b.zxy - a.zxy × b.yzx. The result's w is undefined.
fn cross<'b>(a: Operand<'b>, b: Operand<'b>) -> Value<'b> {
    let yzx = |v: Operand<'b>| v.map(|v| v.swizzle(&[1, 2, 0]));
    let zxy = |v: Operand<'b>| v.map(|v| v.swizzle(&[2, 0, 1]));
    (yzx(a).times(zxy(b)) - zxy(a).times(yzx(b))).extend(1.0)
}
