//! A vertex program's branches and calls, which may go anywhere (NV_vertex_program2_option, 2.14.4.X).
//!
//! The program is cut into basic blocks, and a variable holds the first instruction of the one that runs next. The blocks
//! follow each other in the IR, each under a test of that variable. So a branch forward only skips some, and a loop
//! around them all is needed only for going back.

use std::collections::BTreeSet;

use super::registers::Registers;
use crate::assembly::{Assembly, CALL_DEPTH, EXECUTED_INSTRUCTIONS, Instruction, Opcode};
use crate::ir::{LocalId, Place, Type};
use crate::{Builder, Value};

struct Machine<'b> {
    b: &'b Builder,
    /// The instruction that runs next.
    next: LocalId,
    /// The value of `next` that ends the program.
    end: i32,
    /// Return addresses, in x, and address registers.
    stack: LocalId,
    depth: LocalId,
}

pub fn translate<'b>(b: &'b Builder, assembly: &Assembly, registers: &mut Registers<'b>) {
    let instructions = &assembly.instructions;
    let machine = Machine {
        b,
        next: b.local(Type::INT),
        end: instructions.len() as i32,
        stack: b.array(Type::VEC4, CALL_DEPTH as u32),
        depth: b.local(Type::INT),
    };
    let executed = b.local(Type::INT);
    b.store(machine.next, assembly.start as i32);
    b.store(machine.depth, 0);
    b.store(executed, 0);

    let goes_back = |(at, instruction): (usize, &Instruction)| {
        instruction.opcode == Opcode::Cal || instruction.target.is_some_and(|target| target <= at)
    };
    let repeats = instructions.iter().enumerate().any(goes_back);
    if repeats {
        b.begin_loop();
    }
    for &[first, after] in block_starts(assembly).array_windows() {
        b.when(b.load(machine.next).equal(first as i32), || {
            b.store(machine.next, after as i32);
            b.store(executed, b.load(executed) + (after - first) as i32);
            for instruction in &instructions[first..after] {
                machine.execute(instruction, after, registers);
            }
        });
    }
    if repeats {
        // A return to what `PUSHA` pushed may name no block, so each turn counts even if it ran nothing.
        b.store(executed, b.load(executed) + 1);
        let has_run_away = b.load(executed).greater_equal(2 * EXECUTED_INSTRUCTIONS as i32);
        b.when(b.load(machine.next).equal(machine.end) | has_run_away, || b.break_loop());
        b.end();
    }
}

/// The first instruction of each basic block, in order, and then the end.
fn block_starts(assembly: &Assembly) -> Vec<usize> {
    let mut starts = BTreeSet::from([0, assembly.start, assembly.instructions.len()]);
    for (at, instruction) in assembly.instructions.iter().enumerate() {
        if instruction.opcode.is_flow() {
            starts.insert(at + 1);
            starts.extend(instruction.target);
        }
    }
    starts.into_iter().collect()
}

impl<'b> Machine<'b> {
    /// `following` is the instruction after it, if it is the last of its block.
    fn execute(&self, instruction: &Instruction, following: usize, registers: &mut Registers<'b>) {
        let b = self.b;
        if !instruction.opcode.is_flow() {
            return registers.execute(instruction);
        }
        let branch = || instruction.target.into_iter().for_each(|target| b.store(self.next, target as i32));
        b.when(registers.holds(instruction.condition), || match (instruction.opcode, instruction.destination) {
            (Opcode::Cal, _) => self.push(b.literal([following as f32; 4]), branch),
            (Opcode::Ret, _) => self.pop(|entry| b.store(self.next, entry.x().to_int())),
            (Opcode::PushA, _) => self.push(registers.operand(&instruction.sources[0]).value, || {}),
            (Opcode::PopA, Some(destination)) => self.pop(|entry| registers.set(destination.register, entry)),
            _ => branch(),
        });
    }

    /// Pushes `entry` and goes on with `then`, or ends the program if the stack is full.
    fn push(&self, entry: Value<'b>, then: impl FnOnce()) {
        let b = self.b;
        let depth = b.load(self.depth);
        b.begin_if(depth.less(CALL_DEPTH as i32));
        b.store(Place::Element(self.stack, depth.id()), entry);
        b.store(self.depth, depth + 1);
        then();
        b.begin_else();
        b.store(self.next, self.end);
        b.end();
    }

    /// Gives the stack's top to `then`, or ends the program if the stack is empty.
    fn pop(&self, then: impl FnOnce(Value<'b>)) {
        let b = self.b;
        let depth = b.load(self.depth) - 1;
        b.begin_if(depth.greater_equal(0));
        b.store(self.depth, depth);
        then(b.load(Place::Element(self.stack, depth.id())));
        b.begin_else();
        b.store(self.next, self.end);
        b.end();
    }
}
