//! Turns a run-time index into inputs, outputs or samplers into a chain of comparisons.

use crate::ir::{Expr, Instruction, Lookup, Place, Program};
use crate::{Builder, Value};

pub(super) fn lower(program: &mut Program) {
    program.rewrite(|b, instruction| {
        let value = match instruction {
            Instruction::Value(_, Expr::Load(Place::InputAt { first, len, index })) => {
                choose(b.value(index), len, |n| b.load(first.offset(n)))
            }
            Instruction::Value(_, Expr::Load(Place::OutputAt { first, len, index })) => {
                choose(b.value(index), len, |n| b.load(first.offset(n)))
            }
            Instruction::Value(_, Expr::Sample(ref lookup)) => sample(b, lookup.map(|id| b.value(id))),
            Instruction::Store { place: Place::OutputAt { first, len, index }, mask, value } => {
                let index = b.value(index).clamp(0, i32::from(len) - 1);
                for n in 0..len {
                    let output = first.offset(n);
                    b.store_masked(output, mask, index.equal(i32::from(n)).select(b.value(value), b.load(output)));
                }
                return None;
            }
            _ => return Some(b.emit(instruction)),
        };
        Some(value.id())
    });
}

/// Every sampler is read, outside any branch, so that derivatives stay defined.
fn sample<'b>(b: &'b Builder, lookup: Lookup<Value<'b>>) -> Value<'b> {
    let Some((index, len)) = lookup.index else { return b.sample(lookup) };
    choose(index, len, |n| b.sample(Lookup { sampler: lookup.sampler.offset(n), index: None, ..lookup }))
}

fn choose<'b>(index: Value<'b>, len: u8, element: impl Fn(u8) -> Value<'b>) -> Value<'b> {
    (1..len).fold(element(0), |earlier, n| index.less(i32::from(n)).select(earlier, element(n)))
}
