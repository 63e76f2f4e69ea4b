//! Removes the instructions, locals and tables on which no output and no discard depends.

use crate::ir::{Expr, Id, Instruction, LocalId, Place, Program, TableId};

pub(super) fn lower(program: &mut Program) {
    let live = liveness(program);
    let mut locals = Renumbering::of(&mut program.locals);
    let mut tables = Renumbering::of(&mut program.tables);
    let mut renamed = Vec::with_capacity(live.len());

    for (mut instruction, live) in std::mem::take(&mut program.instructions).into_iter().zip(live) {
        renamed.push(Id(program.instructions.len() as u32));
        if !live {
            continue;
        }
        instruction.operands_mut(|id| *id = renamed[id.index()]);
        if let Instruction::Value(_, Expr::Load(place)) | Instruction::Store { place, .. } = &mut instruction {
            match place {
                Place::Local(LocalId(n)) | Place::Element(LocalId(n), _) => locals.keep(n, &mut program.locals),
                Place::Table(TableId(n), _) => tables.keep(n, &mut program.tables),
                _ => {}
            }
        }
        program.instructions.push(instruction);
    }
}

/// Declarations, each with its new number once it is known to be used.
struct Renumbering<T>(Vec<(T, Option<u32>)>);

impl<T: Clone> Renumbering<T> {
    fn of(declarations: &mut Vec<T>) -> Self {
        Self(declarations.drain(..).map(|declaration| (declaration, None)).collect())
    }

    fn keep(&mut self, number: &mut u32, kept: &mut Vec<T>) {
        let (declaration, renumbered) = &mut self.0[*number as usize];
        *number = *renumbered.get_or_insert_with(|| {
            kept.push(declaration.clone());
            kept.len() as u32 - 1
        });
    }
}

fn liveness(program: &Program) -> Vec<bool> {
    let instructions = program.instructions();
    let mut work = Vec::new();
    // What each instruction needs beside its operands: the start of its block; and for that, its ends and jumps.
    let mut parents = Vec::with_capacity(instructions.len());
    let mut structure = vec![Vec::new(); instructions.len()];
    let mut stores = vec![Vec::new(); program.locals.len()];
    let mut open: Vec<usize> = Vec::new();

    for (index, instruction) in instructions.iter().enumerate() {
        let is_literal = matches!(instruction, Instruction::Value(_, Expr::Literal(_)));
        parents.push(open.last().copied().filter(|_| !is_literal));
        let owner = match instruction {
            Instruction::Else => open.last().copied(),
            Instruction::End => open.pop(),
            Instruction::Break | Instruction::Continue => {
                open.iter().copied().rfind(|&start| instructions[start] == Instruction::Loop)
            }
            _ => None,
        };
        if let Some(owner) = owner {
            structure[owner].push(index);
        }
        match instruction {
            Instruction::If(_) | Instruction::Loop => open.push(index),
            Instruction::Store { place: Place::Local(local) | Place::Element(local, _), .. } => {
                stores[local.index()].push(index);
            }
            Instruction::Store { .. } | Instruction::Discard => work.push(index),
            _ => {}
        }
    }

    let mut live = vec![false; instructions.len()];
    while let Some(index) = work.pop() {
        if std::mem::replace(&mut live[index], true) {
            continue;
        }
        instructions[index].operands(|id| work.push(id.index()));
        work.extend(parents[index]);
        work.append(&mut structure[index]);
        if let Instruction::Value(_, Expr::Load(Place::Local(local) | Place::Element(local, _))) = instructions[index] {
            work.append(&mut stores[local.index()]);
        }
    }
    live
}
