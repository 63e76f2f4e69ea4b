//! Finds what each value is computed from, which decides how much of it a compiler can work out.

use crate::ir::{Expr, Instruction, Place, Program};

/// The most changeable thing that a value is computed from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Literal,
    State,
    /// An input or a texture.
    Invocation,
}

/// The origin of each instruction's value.
///
/// A local counts as state if anything but a literal reaches it, since a compiler may be able to tell its stores apart.
/// That leaves alone the loops with literal bounds, which the compiler can unroll only if it sees their conditions.
pub(super) fn origins(program: &Program) -> Vec<Origin> {
    let mut values = vec![Origin::Literal; program.instructions().len()];
    let mut locals = vec![Origin::Literal; program.locals().len()];
    // In a loop, a store can reach a load that comes before it.
    loop {
        let locals_before = locals.clone();
        for (index, instruction) in program.instructions().iter().enumerate() {
            let mut origin = match instruction {
                Instruction::Value(_, Expr::Load(Place::State(_) | Place::Table(..))) => Origin::State,
                Instruction::Value(_, Expr::Load(Place::Local(local) | Place::Element(local, _))) => {
                    locals[local.index()]
                }
                Instruction::Value(_, Expr::Load(_) | Expr::Sample(_) | Expr::Fetch(..)) => Origin::Invocation,
                _ => Origin::Literal,
            };
            instruction.operands(|id| origin = origin.max(values[id.index()]));
            values[index] = origin;
            if let Instruction::Store { place: Place::Local(local) | Place::Element(local, _), .. } = instruction
                && origin != Origin::Literal
            {
                locals[local.index()] = Origin::State;
            }
        }
        if locals == locals_before {
            return values;
        }
    }
}
