//! Gives a load the value last stored, wherever that is certain, and takes the branches whose conditions are then
//! known. Outputs become locals that are stored once, at the end.

use crate::ir::{Expr, Id, Instruction, LocalId, Place, Program, sorted_set};
use crate::{Builder, Value};

pub(super) fn lower(program: &mut Program) {
    let read = sorted_set(program.exprs().filter_map(|expr| match *expr {
        Expr::Load(Place::Output(output)) => Some(output),
        _ => None,
    }));
    for output in program.outputs() {
        let local = program.demote(output);
        program.append(|b| b.store(output, b.load(local)));
    }
    // One that is read and never written is still zero.
    for output in read.into_iter().filter(|&output| !program.writes(output)).collect::<Vec<_>>() {
        program.demote(output);
    }

    let known = vec![Known::Zero; program.locals.len()];
    let mut state = Forwarder { known, stored: stored_in_blocks(program).into_iter(), blocks: Vec::new() };
    program.rewrite(|b, instruction| state.instruction(b, instruction));
}

/// What a local holds at this point.
#[derive(Clone, Copy)]
enum Known {
    Zero,
    Value(Id),
    Unknown,
}

/// An open `If` or `Loop`.
struct Block {
    /// The locals stored anywhere in it.
    stored: Vec<LocalId>,
    /// Its brackets are kept, as its condition is not known.
    kept: bool,
    /// The present part of it can run.
    reachable: bool,
}

struct Forwarder {
    known: Vec<Known>,
    stored: std::vec::IntoIter<Vec<LocalId>>,
    blocks: Vec<Block>,
}

impl Forwarder {
    fn instruction(&mut self, b: &Builder, instruction: Instruction) -> Option<Id> {
        let reachable = self.blocks.iter().all(|block| block.reachable);
        match instruction {
            Instruction::If(_) | Instruction::Loop => {
                let taken = match instruction {
                    _ if !reachable => Some(false),
                    Instruction::If(condition) => b.value(condition).literal().map(|literal| literal.bools()[0]),
                    _ => None,
                };
                let block =
                    Block { stored: self.stored.next()?, kept: taken.is_none(), reachable: taken != Some(false) };
                if block.kept && instruction == Instruction::Loop {
                    forget(&mut self.known, &block);
                }
                self.blocks.push(block);
                taken.is_none().then(|| b.emit(instruction))
            }
            Instruction::Else | Instruction::End => {
                let mut block = self.blocks.pop()?;
                let kept = block.kept;
                if kept {
                    forget(&mut self.known, &block);
                } else {
                    block.reachable = !block.reachable;
                }
                if instruction != Instruction::End {
                    self.blocks.push(block);
                }
                kept.then(|| b.emit(instruction))
            }
            Instruction::Value(_, Expr::Literal(_)) => Some(b.emit(instruction)),
            _ if !reachable => None,
            Instruction::Value(_, Expr::Load(Place::Local(local))) => {
                let value = self.value(b, local).unwrap_or_else(|| b.load(local));
                self.known[local.index()] = Known::Value(value.id());
                Some(value.id())
            }
            Instruction::Store { place: Place::Local(local), mask, value } => {
                let value = b.value(value);
                let whole = if mask == value.ty().mask() { Some(value) } else { self.value(b, local) };
                let whole = whole.map(|old| old.with_masked(mask, value));
                self.known[local.index()] = whole.map_or(Known::Unknown, |whole| Known::Value(whole.id()));
                Some(b.emit(instruction))
            }
            _ => Some(b.emit(instruction)),
        }
    }

    fn value<'b>(&self, b: &'b Builder, local: LocalId) -> Option<Value<'b>> {
        match self.known[local.index()] {
            Known::Zero => {
                let ty = b.program().place_type(local.into());
                Some(b.zero(ty))
            }
            Known::Value(id) => b.in_scope(id).then(|| b.value(id)),
            Known::Unknown => None,
        }
    }
}

fn forget(known: &mut [Known], block: &Block) {
    for local in &block.stored {
        known[local.index()] = Known::Unknown;
    }
}

/// For each `If` and `Loop`, in order, the locals stored before its `End`.
fn stored_in_blocks(program: &Program) -> Vec<Vec<LocalId>> {
    let mut stored: Vec<Vec<LocalId>> = Vec::new();
    let mut open = Vec::new();
    for instruction in program.instructions() {
        match *instruction {
            Instruction::If(_) | Instruction::Loop => {
                open.push(stored.len());
                stored.push(Vec::new());
            }
            Instruction::End => drop(open.pop()),
            Instruction::Store { place: Place::Local(local), .. } => {
                open.iter().for_each(|&block| stored[block].push(local));
            }
            _ => {}
        }
    }
    stored
}
