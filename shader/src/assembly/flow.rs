//! The limits on branches, loops and calls, and what a fragment program comes to with its calls in place.

use rustc_hash::FxHashMap;

use super::{Instruction, Opcode};

/// How many instructions a program may execute. One that executes more is stopped at a later turn of a loop.
pub const EXECUTED_INSTRUCTIONS: usize = 65536;
/// How many entries the call stack has.
pub const CALL_DEPTH: usize = 4;
/// How deeply a fragment program's `IF`s nest.
pub const IF_DEPTH: usize = 48;
/// How deeply its `LOOP`s and `REP`s nest.
pub const LOOP_DEPTH: usize = 4;
/// The most turns of one such loop.
pub const LOOP_COUNT: usize = 255;

/// The instructions of a fragment program's subroutine: from `start` to a `RET` that is sure to be taken, or to the end.
pub(super) fn subroutine(instructions: &[Instruction], start: usize) -> &[Instruction] {
    let mut open_blocks = 0;
    let is_last = |instruction: &Instruction| {
        match instruction.opcode {
            Opcode::If | Opcode::Loop | Opcode::Rep => open_blocks += 1,
            Opcode::EndIf | Opcode::EndLoop | Opcode::EndRep => open_blocks -= 1,
            _ => {}
        }
        open_blocks == 0 && instruction.opcode == Opcode::Ret && instruction.condition.is_none()
    };
    let rest = &instructions[start..];
    rest.iter().position(is_last).map_or(rest, |last| &rest[..=last])
}

/// How many instructions a subroutine comes to, with those of the subroutines that it calls.
#[derive(Clone, Copy, Default)]
pub(super) struct Length {
    /// With each call replaced by its subroutine.
    pub written: usize,
    /// At most, with each turn of each loop.
    pub executed: usize,
}

impl Length {
    pub fn of_program(instructions: &[Instruction], start: usize) -> Self {
        Self::of(instructions, start, 0, &mut FxHashMap::default())
    }

    /// `known` is by the subroutine's start and the number of calls that lead to it.
    fn of(instructions: &[Instruction], start: usize, calls: usize, known: &mut FxHashMap<[usize; 2], Self>) -> Self {
        if let Some(&length) = known.get(&[start, calls]) {
            return length;
        }
        let mut length = Self::default();
        let mut open_loops = 0;
        for instruction in subroutine(instructions, start) {
            match instruction.opcode {
                Opcode::Loop | Opcode::Rep => open_loops += 1,
                Opcode::EndLoop | Opcode::EndRep => open_loops -= 1,
                _ => {}
            }
            let callee = instruction.target.filter(|_| calls < CALL_DEPTH);
            let called = callee.map(|target| Self::of(instructions, target, calls + 1, known)).unwrap_or_default();
            let executed = called.executed.saturating_add(1).saturating_mul(LOOP_COUNT.saturating_pow(open_loops));
            length.written = length.written.saturating_add(called.written).saturating_add(1);
            length.executed = length.executed.saturating_add(executed);
        }
        known.insert([start, calls], length);
        length
    }
}
