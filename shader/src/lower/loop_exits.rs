//! Keeps the results of a loop that invocations leave at different times, for lavapipe.
//!
//! lavapipe runs eight invocations together, and goes round a loop until the last has left it. Mesa 22.3 masks the stores
//! to variables for those that have left, but goes on computing their temporaries. Its optimiser lets the code after a
//! loop read such a temporary, if every exit comes after it. So the loop gets an exit at its very top, which is never
//! taken.

use super::divergence::Divergence;
use super::uniform_branches::always;
use crate::LinkKey;
use crate::ir::{Instruction, Program};

pub(super) fn lower(program: &mut Program, key: &LinkKey) {
    if !key.capabilities.loops_spoil_temporaries || !program.instructions().contains(&Instruction::Loop) {
        return;
    }
    let mut opens_divergent_loop = Divergence::of(program).loops.into_iter();
    program.rewrite(|b, instruction| {
        let emitted = b.emit(instruction);
        if opens_divergent_loop.next() == Some(true) {
            b.when(!always(b), || b.break_loop());
        }
        Some(emitted)
    });
}
