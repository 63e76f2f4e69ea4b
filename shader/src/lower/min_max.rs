//! Makes `min` and `max` of a number and a NaN give the number.
//!
//! GLSL and SPIR-V allow either operand. GPUs give the number, and programs count on that, as when
//! `max(dot(normalize(n), l), 0.0)` meets a normal of zero. Software drivers use the CPU's own instructions, which give
//! whichever operand comes second. naga cannot ask for SPIR-V's `NMin` and `NMax`, so comparisons stand in for them.

use crate::ir::{Binary, Expr, Instruction, Program, Scalar};
use crate::{LinkKey, Value};

pub(super) fn lower(program: &mut Program, key: &LinkKey) {
    let is_min_or_max = |expr: &Expr| matches!(expr, Expr::Binary(Binary::Min | Binary::Max, ..));
    if !key.capabilities.min_and_max_pass_nan || !program.exprs().any(is_min_or_max) {
        return;
    }
    program.rewrite(|b, instruction| match instruction {
        Instruction::Value(ty, Expr::Binary(op @ (Binary::Min | Binary::Max), x, y)) if ty.scalar == Scalar::Float => {
            Some(without_nan(op, b.value(x), b.value(y)).id())
        }
        _ => Some(b.emit(instruction)),
    });
}

fn without_nan<'b>(op: Binary, x: Value<'b>, y: Value<'b>) -> Value<'b> {
    // Every comparison with a NaN is false, so this gives y if either is one.
    let prefers_x = if op == Binary::Min { x.less(y) } else { x.greater(y) };
    let chosen = prefers_x.select(x, y);
    let y_is_number = y.equal(y);
    y_is_number.select(chosen, x)
}
