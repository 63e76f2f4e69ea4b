//! A fragment program's conditionals, loops and subroutines (NV_fragment_program2, 3.11.4.X).
//!
//! The blocks become the IR's own, which keeps neighbouring fragments in step for their derivatives. A call is replaced
//! by its subroutine, inside a loop of one turn, so that a return is a break.

use super::registers::Registers;
use crate::Builder;
use crate::assembly::flow::{Length, subroutine};
use crate::assembly::{
    Assembly, CALL_DEPTH, EXECUTED_INSTRUCTIONS, IF_DEPTH, Instruction, LOOP_COUNT, LOOP_DEPTH, Opcode, Written,
};
use crate::ir::{LocalId, Type};

const LOOP_INDEX: Written = Written::Address(0);

/// Why a fragment is leaving the loops that it is in.
#[derive(Clone, Copy)]
enum Leaving {
    No,
    ToReturn,
    ToEnd,
}

/// How many of each thing are open, counting those of the callers.
#[derive(Clone, Copy, Default)]
struct Depth {
    calls: usize,
    conditionals: usize,
    loops: usize,
}

struct Translator<'a, 'b> {
    b: &'b Builder,
    instructions: &'a [Instruction],
    registers: &'a mut Registers<'b>,
    /// Holds a [`Leaving`], unless the program always runs to its last instruction.
    leaving: Option<LocalId>,
    /// Counts the instructions that have been executed, if loops could make them too many.
    executed: Option<LocalId>,
}

pub fn translate<'b>(b: &'b Builder, assembly: &Assembly, registers: &mut Registers<'b>) {
    let instructions = &assembly.instructions[..];
    let counter = |is_needed: bool| {
        let local = is_needed.then(|| b.local(Type::INT))?;
        b.store(local, 0);
        Some(local)
    };
    let can_run_away = Length::of_program(instructions, assembly.start).executed > EXECUTED_INSTRUCTIONS;
    let has_calls = instructions.iter().any(|instruction| matches!(instruction.opcode, Opcode::Cal | Opcode::Ret));
    let leaving = counter(has_calls || can_run_away);
    let mut translator = Translator { b, instructions, registers, leaving, executed: counter(can_run_away) };
    if leaving.is_some() {
        translator.subroutine(assembly.start, Depth::default());
    } else {
        translator.sequence(&instructions[assembly.start..], Depth::default());
    }
}

/// Splits the instructions after the start of a block into those inside it, and those after its end.
fn split_block(instructions: &[Instruction]) -> (&[Instruction], &[Instruction]) {
    let mut open_blocks = 1;
    let is_end = |instruction: &Instruction| {
        match instruction.opcode {
            Opcode::If | Opcode::Loop | Opcode::Rep => open_blocks += 1,
            Opcode::EndIf | Opcode::EndLoop | Opcode::EndRep => open_blocks -= 1,
            _ => {}
        }
        open_blocks == 0
    };
    instructions
        .iter()
        .position(is_end)
        .map_or((instructions, &[]), |end| (&instructions[..end], &instructions[end + 1..]))
}

impl Translator<'_, '_> {
    fn subroutine(&mut self, start: usize, depth: Depth) {
        self.b.begin_loop();
        self.sequence(subroutine(self.instructions, start), depth);
        // A subroutine that does not return has run off the end of the program.
        self.leave(Leaving::ToEnd);
        self.b.end();
    }

    fn leave(&self, why: Leaving) {
        self.leaving.into_iter().for_each(|leaving| self.b.store(leaving, why as i32));
        self.b.break_loop();
    }

    /// Passes on the break that has just ended an inner loop, unless that was all that it was for.
    fn keep_leaving(&self) {
        if let Some(leaving) = self.leaving {
            self.b.when(self.b.load(leaving).not_equal(Leaving::No as i32), || self.b.break_loop());
        }
    }

    fn sequence(&mut self, mut instructions: &[Instruction], depth: Depth) {
        let b = self.b;
        let mut uncounted = 0;
        while let [instruction, rest @ ..] = instructions {
            instructions = rest;
            uncounted += 1;
            match instruction.opcode {
                Opcode::If | Opcode::Loop | Opcode::Rep => {
                    let (inside, after) = split_block(rest);
                    instructions = after;
                    self.block(instruction, inside, depth);
                }
                Opcode::Else => {
                    self.count(std::mem::take(&mut uncounted));
                    b.begin_else();
                }
                Opcode::Brk => b.when(self.registers.holds(instruction.condition), || b.break_loop()),
                Opcode::Ret => b.when(self.registers.holds(instruction.condition), || self.leave(Leaving::ToReturn)),
                Opcode::Cal => b.when(self.registers.holds(instruction.condition), || self.call(instruction, depth)),
                _ => self.registers.execute(instruction),
            }
        }
        // The instruction that ends the block counts too.
        self.count(uncounted + 1);
    }

    fn count(&self, instructions: i32) {
        if let Some(executed) = self.executed {
            self.b.store(executed, self.b.load(executed) + instructions);
        }
    }

    /// A block that nests too deeply, with those of its callers, ends the program.
    fn block(&mut self, start: &Instruction, inside: &[Instruction], depth: Depth) {
        match start.opcode {
            Opcode::If if depth.conditionals < IF_DEPTH => {
                self.b.begin_if(self.registers.holds(start.condition));
                self.sequence(inside, Depth { conditionals: depth.conditionals + 1, ..depth });
                self.b.end();
            }
            Opcode::Loop | Opcode::Rep if depth.loops < LOOP_DEPTH => {
                self.repeat(start, inside, Depth { loops: depth.loops + 1, ..depth });
            }
            _ => self.leave(Leaving::ToEnd),
        }
    }

    fn repeat(&mut self, start: &Instruction, inside: &[Instruction], depth: Depth) {
        let b = self.b;
        let control = self.registers.operand(&start.sources[0]).value.floor();
        let count = control.x().min(LOOP_COUNT as f32);
        let outer_index = self.registers.get(LOOP_INDEX);
        let turns = b.local(Type::FLOAT);
        b.store(turns, 0.0);

        b.begin_loop();
        let turn = b.load(turns);
        b.when(!turn.less(count), || b.break_loop());
        b.store(turns, turn + 1.0);
        if let Some(executed) = self.executed {
            b.when(b.load(executed).greater(EXECUTED_INSTRUCTIONS as i32), || self.leave(Leaving::ToEnd));
        }
        if start.opcode == Opcode::Loop {
            self.registers.set(LOOP_INDEX, (control.y() + turn * control.z()).max(0.0));
        }
        self.sequence(inside, depth);
        b.end();

        self.registers.set(LOOP_INDEX, outer_index);
        self.keep_leaving();
    }

    fn call(&mut self, instruction: &Instruction, depth: Depth) {
        let (Some(target), Some(leaving), true) = (instruction.target, self.leaving, depth.calls < CALL_DEPTH) else {
            return self.leave(Leaving::ToEnd);
        };
        self.subroutine(target, Depth { calls: depth.calls + 1, ..depth });
        let has_returned = self.b.load(leaving).equal(Leaving::ToReturn as i32);
        self.b.store(leaving, has_returned.select(Leaving::No as i32, Leaving::ToEnd as i32));
        self.keep_leaving();
    }
}
