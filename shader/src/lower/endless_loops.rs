//! Gives every loop an exit that no optimiser can remove, since FXC and DXC refuse a loop that they can prove endless.
//!
//! Such a loop is harmless in a branch that is never taken. And the proof may be the compiler's own making: DXC turns
//! `while (flag) { … }` into a test of the flag and an endless loop, if the body leaves the flag alone.

use crate::LinkKey;
use crate::ir::{Instruction, Program, Type};

pub(super) fn lower(program: &mut Program, key: &LinkKey) {
    if key.capabilities.compiler.takes_endless_loops || !program.instructions().contains(&Instruction::Loop) {
        return;
    }
    program.rewrite(|b, instruction| {
        if instruction != Instruction::Loop {
            return Some(b.emit(instruction));
        }
        // The system resets a GPU long before it has taken this many turns.
        let turns_left = b.local(Type::INT);
        b.store(turns_left, i32::MAX);
        b.begin_loop();
        let turns = b.load(turns_left);
        b.when(turns.equal(0), || b.break_loop());
        b.store(turns_left, turns - 1);
        None
    });
}
