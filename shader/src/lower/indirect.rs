//! Turns a run-time index into outputs into a chain of comparisons. GLSL does that itself for inputs and samplers.

use crate::ir::{Expr, Instruction, Place, Program};

pub(super) fn lower(program: &mut Program) {
    program.rewrite(|b, instruction| match instruction {
        Instruction::Value(_, Expr::Load(Place::OutputAt { first, len, index })) => {
            let choose = |earlier, n| b.value(index).less(i32::from(n)).select(earlier, b.load(first.offset(n)));
            Some((1..len).fold(b.load(first), choose).id())
        }
        Instruction::Store { place: Place::OutputAt { first, len, index }, mask, value } => {
            let index = b.value(index).clamp(0, i32::from(len) - 1);
            for n in 0..len {
                let output = first.offset(n);
                b.store_masked(output, mask, index.equal(i32::from(n)).select(b.value(value), b.load(output)));
            }
            None
        }
        _ => Some(b.emit(instruction)),
    });
}
