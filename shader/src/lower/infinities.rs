//! Keeps infinities away from a compiler that assumes there are none, as Metal's and DX12's do.
//!
//! The GPU still makes them, so the danger is only in what the compiler concludes. `y == 0 ? 0 : x` keeps an infinite x
//! from meeting a zero y, and every assembly program that normalises a vector has it. If x is finite, the product with
//! y is the same without that test, so the compiler may drop it. It may not drop a clamp to a bound that finite numbers
//! can pass. An infinite constant, for its part, lets it drop all that depends on the constant.

use crate::LinkKey;
use crate::ir::{Binary, Expr, Id, Instruction, Literal, Program, Scalar, Type};

/// Half the largest float. OpenGL asks only for magnitudes up to 2³² (section 2.1.1).
const HUGE: f32 = f32::MAX / 2.0;

pub(super) fn lower(program: &mut Program, key: &LinkKey) {
    if key.capabilities.compiler.keeps_infinities {
        return;
    }
    let is_affected = |expr: &Expr| match *expr {
        Expr::Literal(literal) => finite(literal) != literal,
        _ => is_zero_guard(program, expr),
    };
    if !program.exprs().any(is_affected) {
        return;
    }
    program.rewrite(|b, instruction| {
        let is_guard = matches!(&instruction, Instruction::Value(_, expr) if is_zero_guard(&b.program(), expr));
        Some(match instruction {
            Instruction::Value(_, Expr::Literal(literal)) => b.literal(finite(literal)).id(),
            Instruction::Value(_, Expr::Select(is_zero, zero, guarded)) if is_guard => {
                b.value(is_zero).select(b.value(zero), b.value(guarded).clamp(-HUGE, HUGE)).id()
            }
            _ => b.emit(instruction),
        })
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

/// The literal with the largest float in place of each infinity.
fn finite(literal: Literal) -> Literal {
    if literal.ty().scalar != Scalar::Float {
        return literal;
    }
    let clamped = |&bits: &u32| f32::from_bits(bits).clamp(f32::MIN, f32::MAX).to_bits();
    Literal::new(Scalar::Float, literal.bits().iter().map(clamped))
}
