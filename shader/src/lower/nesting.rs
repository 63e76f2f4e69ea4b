//! Flattens the innermost conditionals of a program that nests deeper than FXC allows, as a long `else if` chain does.
//!
//! No value has a side effect, so a flattened block's values are always computed. Each of its stores and jumps goes in
//! a conditional of its own.

use crate::LinkKey;
use crate::ir::{Id, Instruction, Program};

/// Shader model 5 allows 64 levels, and the counters that end loops take some more.
const MOST_LEVELS: usize = 56;

/// The levels at which conditionals are kept. The rest are left for loops, which cannot be flattened.
const KEPT_LEVELS: usize = 16;

/// An open `If` or `Loop`.
struct Block {
    /// The guard that was in force before it.
    outer_guard: Option<Id>,
    /// Its condition, if it is flattened.
    flattened: Option<Id>,
}

pub(super) fn lower(program: &mut Program, key: &LinkKey) {
    if key.capabilities.compiler.takes_deep_nesting || deepest_level(program) <= MOST_LEVELS {
        return;
    }
    let mut open: Vec<Block> = Vec::new();
    // Within flattened blocks, a bool that says whether they would have run.
    let mut guard: Option<Id> = None;
    program.rewrite(|b, instruction| {
        let within = |outer: Option<Id>, condition| outer.map_or(condition, |outer| b.value(outer) & condition).id();
        match instruction {
            Instruction::Value(..) => return Some(b.emit(instruction)),
            Instruction::If(condition) if open.len() >= KEPT_LEVELS => {
                open.push(Block { outer_guard: guard, flattened: Some(condition) });
                guard = Some(within(guard, b.value(condition)));
            }
            Instruction::If(_) | Instruction::Loop => {
                open.push(Block { outer_guard: guard, flattened: None });
                b.emit(instruction);
                // Only a loop can be inside a flattened block, and it then ends before its first turn.
                if let Some(guard) = guard.take() {
                    b.when(!b.value(guard), || b.break_loop());
                }
            }
            Instruction::Else => match *open.last()? {
                Block { outer_guard, flattened: Some(condition) } => {
                    guard = Some(within(outer_guard, !b.value(condition)))
                }
                Block { flattened: None, .. } => b.begin_else(),
            },
            Instruction::End => {
                let block = open.pop()?;
                guard = block.outer_guard;
                if block.flattened.is_none() {
                    b.end();
                }
            }
            Instruction::Store { .. } | Instruction::Break | Instruction::Continue | Instruction::Discard => {
                if let Some(guard) = guard {
                    b.begin_if(b.value(guard));
                    b.emit(instruction);
                    b.end();
                } else {
                    b.emit(instruction);
                }
            }
        }
        None
    });
}

pub(super) fn deepest_level(program: &Program) -> usize {
    let mut level = 0;
    let levels = program.instructions().iter().map(|instruction| {
        match instruction {
            Instruction::If(_) | Instruction::Loop => level += 1,
            Instruction::End => level -= 1,
            _ => {}
        }
        level
    });
    levels.max().unwrap_or(0)
}
