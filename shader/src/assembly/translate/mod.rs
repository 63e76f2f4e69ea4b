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
use super::Assembly;
use crate::ir::{Fog, Program};
use crate::{Builder, Stage};

pub fn translate(assembly: &Assembly) -> Program {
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
