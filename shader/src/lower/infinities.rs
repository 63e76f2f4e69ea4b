//! Keeps infinities away from a compiler that assumes there are none, as Metal's and DX12's do.
//!
//! The GPU still makes them, so the danger is only in what the compiler concludes. `y == 0 ? 0 : x` keeps an infinite x
//! from meeting a zero y, and every assembly program that normalises a vector has it. If x is finite, the product with
//! y is the same without that test, so the compiler may drop it. It may not drop a clamp to a bound that finite numbers
//! can pass. An infinite constant, for its part, lets it drop all that depends on the constant.
//!
//! DXC also refuses a few operations on an infinity that it has worked out itself, as when it unrolls a loop that
//! divides by its counter.

use super::origins::{Origin, origins};
use crate::LinkKey;
use crate::ir::{Binary, Expr, Id, Instruction, Literal, Program, Scalar, Type, Unary};

/// Half the largest float. OpenGL asks only for magnitudes up to 2³² (section 2.1.1).
const HUGE: f32 = f32::MAX / 2.0;

pub(super) fn lower(program: &mut Program, key: &LinkKey) {
    if key.capabilities.compiler.keeps_infinities {
        return;
    }
    let origins = origins(program);
    let needs_clamp = |instruction: &Instruction| match *instruction {
        Instruction::Value(_, Expr::Unary(Unary::Log2 | Unary::Asin | Unary::Acos | Unary::Ddx | Unary::Ddy, x))
        | Instruction::Value(_, Expr::Binary(Binary::Pow, x, _)) => {
            origins[x.index()] == Origin::Literal && program.literal(x).is_none()
        }
        Instruction::Value(_, ref expr) => is_zero_guard(program, expr),
        _ => false,
    };
    let clamps = Vec::from_iter(program.instructions().iter().map(needs_clamp));
    let has_infinity = |expr: &Expr| matches!(*expr, Expr::Literal(literal) if finite(literal) != literal);
    if !clamps.contains(&true) && !program.exprs().any(has_infinity) {
        return;
    }
    let mut clamps = clamps.into_iter();
    program.rewrite(|b, mut instruction| {
        let needs_clamp = clamps.next()?;
        match &mut instruction {
            Instruction::Value(_, Expr::Literal(literal)) => *literal = finite(*literal),
            Instruction::Value(_, Expr::Unary(_, x) | Expr::Binary(_, x, _) | Expr::Select(_, _, x)) if needs_clamp => {
                *x = b.value(*x).clamp(-HUGE, HUGE).id();
            }
            _ => {}
        }
        Some(b.emit(instruction))
    });
}

/// Whether an expression is `y == 0 ? 0 : x`, of floats.
fn is_zero_guard(program: &Program, expr: &Expr) -> bool {
    let is_zero = |id: Id| {
        program
            .literal(id)
            .is_some_and(|literal| literal == Literal::zero(Type::new(Scalar::Float, literal.ty().width)))
    };
    let Expr::Select(condition, then, _) = *expr else { return false };
    is_zero(then) && matches!(program.expr(condition), Some(&Expr::Binary(Binary::Equal, _, other)) if is_zero(other))
}

/// The literal with the largest float in place of each infinity, and 0 in place of NaN. WGSL has neither.
fn finite(literal: Literal) -> Literal {
    if literal.ty().scalar != Scalar::Float {
        return literal;
    }
    let clamped = |&bits: &u32| match f32::from_bits(bits) {
        value if value.is_nan() => 0,
        value => value.clamp(f32::MIN, f32::MAX).to_bits(),
    };
    Literal::new(Scalar::Float, literal.bits().iter().map(clamped))
}
