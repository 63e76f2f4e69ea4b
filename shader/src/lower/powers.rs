//! Turns small constant powers into products.
//!
//! `pow(x, y)` is undefined for a negative x, and a GPU's instruction gives NaN. Mesa's compiler multiplies instead when
//! y is the constant 0, 1, 2 or 4, so shaders that square a signed value with `pow` work there.

use crate::Value;
use crate::ir::{Binary, Expr, Instruction, Program};

pub(super) fn lower(program: &mut Program) {
    if !program.exprs().any(|expr| matches!(expr, Expr::Binary(Binary::Pow, ..))) {
        return;
    }
    program.rewrite(|b, instruction| {
        if let Instruction::Value(_, Expr::Binary(Binary::Pow, base, exponent)) = instruction
            && let Some(product) = product(b.value(base), b.value(exponent))
        {
            return Some(product.id());
        }
        Some(b.emit(instruction))
    });
}

/// x to a power, if that is one of the constants in every component.
fn product<'b>(x: Value<'b>, exponent: Value<'b>) -> Option<Value<'b>> {
    let exponents = &exponent.literal()?.floats()[..x.ty().width.into()];
    if exponents.iter().any(|&exponent| exponent != exponents[0]) {
        return None;
    }
    match exponents[0] {
        0.0 => Some(x.builder().literal(1.0).splat(x.ty().width)),
        1.0 => Some(x),
        2.0 => Some(x * x),
        4.0 => Some((x * x) * (x * x)),
        _ => None,
    }
}
