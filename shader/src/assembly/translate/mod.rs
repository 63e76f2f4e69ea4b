//! From the instruction list to the IR.
//!
//! | File | Job |
//! |---|---|
//! | `registers` | Reads operands and writes results |
//! | `arithmetic`, `packing` | What each instruction computes |
//! | `branches` | A vertex program's free branches, as one loop |
//! | `blocks` | A fragment program's conditionals, loops and subroutines |

mod arithmetic;
mod blocks;
mod branches;
mod packing;
mod registers;
#[cfg(test)]
mod tests;

use self::registers::Registers;
use super::{Assembly, Language, Written};
use crate::ir::{Fog, Output, Program};
use crate::{Builder, MAX_USER_VARYINGS, Stage, Varying};

pub fn translate(assembly: &Assembly) -> Program {
    if assembly.options.language == Language::VertexState {
        // All that there is to show of it, as a program of the IR.
        let program = super::StateProgram::new(assembly);
        let written = program.written();
        return parameters_as_varyings(assembly, &written[..written.len().min(MAX_USER_VARYINGS)]);
    }
    let b = Builder::new(assembly.stage);
    b.options().position_invariant = assembly.options.position_invariant;
    b.options().fog = assembly.options.fog.map_or(Fog::None, Fog::Mode);

    let mut registers = Registers::new(&b, assembly);
    if assembly.instructions.iter().any(|instruction| instruction.opcode.is_flow()) {
        registers.keep_in_variables();
        match assembly.stage {
            Stage::Vertex => branches::translate(&b, assembly, &mut registers),
            Stage::Fragment => blocks::translate(&b, assembly, &mut registers),
        }
    } else {
        assembly.instructions[assembly.start..].iter().for_each(|instruction| registers.execute(instruction));
    }
    registers.store_results();
    b.finish()
}

/// A vertex state program that gives the values which it leaves in `parameters` as user varyings.
pub fn parameters_as_varyings(assembly: &Assembly, parameters: &[u16]) -> Program {
    let b = Builder::new(Stage::Vertex);
    let mut registers = Registers::new(&b, assembly);
    assembly.instructions.iter().for_each(|instruction| registers.execute(instruction));
    for (slot, &index) in (0..).zip(parameters) {
        b.store(Output::Varying(Varying::User(slot)), registers.get(Written::Parameter(index)));
    }
    b.finish()
}
