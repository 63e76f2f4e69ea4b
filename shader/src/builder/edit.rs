//! Changes a finished program through a builder. Every pass is written with these.

use super::{Builder, Value};
use crate::StateVar;
use crate::ir::{Expr, Id, Instruction, Local, LocalId, Lookup, Output, Place, Program, TableId};

impl Builder {
    /// Adds an instruction whose operands are this builder's, and names what it made.
    pub(crate) fn emit(&self, instruction: Instruction) -> Id {
        match instruction {
            Instruction::Value(_, expr) => self.make(expr).id(),
            Instruction::Store { place, mask, value } => {
                self.push(Instruction::Store { place: self.resolve(place), mask, value })
            }
            _ => self.push(instruction),
        }
    }

    /// Whether the next instruction may use a value.
    pub(crate) fn in_scope(&self, id: Id) -> bool {
        self.0.borrow().in_scope[id.index()]
    }
}

impl Program {
    /// Adds code at the end, where the outputs hold their results.
    pub(crate) fn append(&mut self, build: impl FnOnce(&Builder)) {
        let builder = Builder::resume(std::mem::replace(self, Self::new(self.stage)));
        build(&builder);
        *self = builder.finish();
    }

    /// Adds code at the start.
    pub(crate) fn prepend(&mut self, build: impl FnOnce(&Builder)) {
        let rest = std::mem::take(&mut self.instructions);
        self.append(build);
        let offset = self.instructions.len() as u32;
        self.instructions.extend(rest.into_iter().map(|mut instruction| {
            instruction.operands_mut(|id| id.0 += offset);
            instruction
        }));
    }

    /// Adds all of `second` at the end, with new numbers for its values and locals. Equal tables become one.
    pub(crate) fn concatenate(&mut self, second: Self) {
        let values = self.instructions.len() as u32;
        let locals = self.locals.len() as u32;
        let tables = Vec::from_iter(second.tables.into_iter().map(|table| self.find_or_add_table(table)));
        for mut instruction in second.instructions {
            instruction.operands_mut(|id| id.0 += values);
            if let Instruction::Value(_, Expr::Load(place)) | Instruction::Store { place, .. } = &mut instruction {
                match place {
                    Place::Local(LocalId(number)) | Place::Element(LocalId(number), _) => *number += locals,
                    Place::Table(table, _) => *table = tables[table.index()],
                    _ => {}
                }
            }
            self.instructions.push(instruction);
        }
        self.locals.extend(second.locals);
    }

    fn find_or_add_table(&mut self, table: Vec<StateVar>) -> TableId {
        let index = self.tables.iter().position(|known| *known == table).unwrap_or(self.tables.len());
        if index == self.tables.len() {
            self.tables.push(table);
        }
        TableId(index as u32)
    }

    /// Builds the program again. `each` is given every instruction, with its operands renamed, and returns the name of
    /// what stands for it; or `None` if nothing later refers to it.
    pub(crate) fn rewrite(&mut self, mut each: impl FnMut(&Builder, Instruction) -> Option<Id>) {
        let instructions = std::mem::take(&mut self.instructions);
        let mut renamed = Vec::with_capacity(instructions.len());
        self.append(|b| {
            for mut instruction in instructions {
                instruction.operands_mut(|id| *id = renamed[id.index()]);
                renamed.push(each(b, instruction).unwrap_or(Id(u32::MAX)));
            }
        });
    }

    /// Replaces each load of one place.
    pub(crate) fn replace_loads(&mut self, place: impl Into<Place>, with: impl Fn(&Builder) -> Value<'_>) {
        let load = Expr::Load(place.into());
        if self.exprs().any(|expr| *expr == load) {
            self.rewrite(|b, instruction| match instruction {
                Instruction::Value(_, ref expr) if *expr == load => Some(with(b).id()),
                _ => Some(b.emit(instruction)),
            });
        }
    }

    /// Replaces each lookup for which `applies` holds.
    pub(crate) fn replace_lookups(
        &mut self,
        applies: impl Fn(&Lookup) -> bool,
        with: impl for<'b> Fn(&'b Builder, Lookup<Value<'b>>) -> Value<'b>,
    ) {
        if self.exprs().any(|expr| matches!(expr, Expr::Sample(lookup) if applies(lookup))) {
            self.rewrite(|b, instruction| match instruction {
                Instruction::Value(_, Expr::Sample(lookup)) if applies(&lookup) => {
                    Some(with(b, lookup.map(|id| b.value(id))).id())
                }
                _ => Some(b.emit(instruction)),
            });
        }
    }

    /// Changes the result in an output.
    pub(crate) fn update(&mut self, output: Output, change: impl for<'b> FnOnce(&'b Builder, Value<'b>) -> Value<'b>) {
        self.append(|b| b.store(output, change(b, b.load(output))));
    }

    /// Changes each colour that a fragment program writes to a draw buffer.
    pub(crate) fn update_colors(&mut self, change: impl for<'b> Fn(&'b Builder, Value<'b>) -> Value<'b>) {
        for output in self.outputs().into_iter().filter(|output| matches!(output, Output::Data(_))) {
            self.update(output, &change);
        }
    }

    /// Declares a variable, for a pass that uses it in several steps.
    pub(crate) fn add_local(&mut self, local: Local) -> LocalId {
        self.locals.push(local);
        LocalId(self.locals.len() as u32 - 1)
    }

    /// Makes an output a local, which it returns. The program then no longer writes that output.
    pub(crate) fn demote(&mut self, output: Output) -> Place {
        let local = Place::Local(self.add_local(Local { ty: output.ty(), len: None }));
        for instruction in &mut self.instructions {
            if let Instruction::Value(_, Expr::Load(place)) | Instruction::Store { place, .. } = instruction
                && *place == Place::Output(output)
            {
                *place = local;
            }
        }
        local
    }

    /// Demotes the outputs for which `keep` does not hold.
    pub(crate) fn retain_outputs(&mut self, keep: impl Fn(Output) -> bool) {
        for output in self.outputs().into_iter().filter(|&output| !keep(output)) {
            self.demote(output);
        }
    }
}
