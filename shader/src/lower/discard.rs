//! Keeps a discard from spoiling the derivatives that come after it, or from leaving a loop running.
//!
//! A derivative is the difference between neighbouring fragments, and so is a lookup's level of detail. Vulkan may end a
//! discarded fragment at once, and its neighbours then read the wrong mipmap, which shows as a fringe round a cut-out. Old
//! programs count on it running on. So a discard only sets a flag until the last derivative has been taken.
//!
//! A fragment that runs on may meet a loop that it was never meant to reach, or that only the discard would have ended.
//! So it leaves each loop as soon as it is no longer needed there. The same goes for a GPU on which a fragment
//! runs on even after a real discard.

use crate::ir::{Instruction, Local, LocalId, Program, Type};
use crate::{Builder, LinkKey};

/// The turns of all loops together for which a discarded fragment keeps its neighbours company. This is enough for
/// a blur of 32×32 texels, and bounds the waste in a loop that would never end.
const SPARE_TURNS: i32 = 1100;

pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    let instructions = fragment.instructions();
    let Some(first_affected) = first_affected(instructions) else { return };
    let last_derivative = instructions.iter().rposition(Instruction::takes_derivatives);
    let last_derivative = last_derivative.filter(|&index| index >= first_affected);
    let runs_on = !key.capabilities.compiler.discard_terminates;
    if last_derivative.is_none() && !(runs_on && instructions[first_affected..].contains(&Instruction::Loop)) {
        return;
    }
    let last_deferred = last_derivative.map(|index| end_of_statement(instructions, index));

    let discarded = fragment.add_local(Local { ty: Type::BOOL, len: None });
    let turns = fragment.add_local(Local { ty: Type::INT, len: None });
    let mut indices = 0..;
    fragment.rewrite(|b, instruction| {
        let index = indices.next()?;
        let is_deferred = last_deferred.is_some_and(|last| index <= last);
        let mut made = None;
        match instruction {
            Instruction::Discard => {
                b.store(discarded, true);
                if !is_deferred {
                    b.discard();
                }
            }
            Instruction::Loop if index >= first_affected => {
                b.begin_loop();
                if is_deferred {
                    leave_after_spare_turns(b, discarded, turns);
                } else if runs_on {
                    b.when(b.load(discarded), || b.break_loop());
                }
            }
            _ => made = Some(b.emit(instruction)),
        }
        if last_deferred == Some(index) {
            b.discard_if(b.load(discarded));
        }
        made
    });
}

fn leave_after_spare_turns(b: &Builder, discarded: LocalId, turns: LocalId) {
    let taken = b.load(turns) + b.load(discarded).to_int();
    b.store(turns, taken);
    b.when(taken.greater(SPARE_TURNS), || b.break_loop());
}

/// The first instruction that can run after a discard: the first discard, or the outermost loop around that.
fn first_affected(instructions: &[Instruction]) -> Option<usize> {
    let mut open = Vec::new();
    for (index, instruction) in instructions.iter().enumerate() {
        match instruction {
            Instruction::If(_) | Instruction::Loop => open.push(index),
            Instruction::End => drop(open.pop()),
            Instruction::Discard => {
                return open.into_iter().find(|&start| instructions[start] == Instruction::Loop).or(Some(index));
            }
            _ => {}
        }
    }
    None
}

/// The `End` of the outermost block around an instruction, or the instruction itself if it is in none.
fn end_of_statement(instructions: &[Instruction], within: usize) -> usize {
    let mut depth = 0;
    let is_end = |(index, instruction): (usize, &Instruction)| {
        match instruction {
            Instruction::If(_) | Instruction::Loop => depth += 1,
            Instruction::End => depth -= 1,
            _ => {}
        }
        index >= within && depth == 0
    };
    instructions.iter().enumerate().position(is_end).expect("every block is closed")
}
