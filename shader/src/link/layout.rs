//! Decides which state goes in a draw's record and which a whole batch shares.

use rustc_hash::FxHashMap;

use crate::ir::{Program, TableId};
use crate::{Merging, Stage, StateVar};

/// A record longer than this costs more to write for each draw than merging saves.
const LONGEST_RECORD: usize = 32;

/// Where a vec4 of state is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ConstantPlace {
    /// At an index among the shared constants.
    Shared(u32),
    /// At an offset in the draw's record.
    Record(u32),
}

/// The place of all the state that a pair of programs reads.
#[derive(Default)]
pub(crate) struct Layout {
    pub record: Vec<StateVar>,
    pub shared: Vec<StateVar>,
    slots: FxHashMap<StateVar, ConstantPlace>,
    tables: FxHashMap<(Stage, TableId), ConstantPlace>,
}

impl Layout {
    pub fn new(vertex: &Program, fragment: &Program, merging: Merging) -> Self {
        let mut layout = Self::default();
        // The fragment stage cannot reach the record. What it shares, the vertex stage reads from the same place.
        layout.add_program(fragment, |_| false, false);

        let per_draw = |var: &StateVar| merging.records(*var) && !layout.slots.contains_key(var);
        let named = vertex.state().into_iter().filter(per_draw).count();
        let indexed: usize = vertex.tables().iter().map(Vec::len).sum();
        let is_parameter = |var| {
            matches!(var, StateVar::Env(..) | StateVar::Local(..) | StateVar::Uniform(_) | StateVar::UniformParts(_))
        };
        let in_record = |var: StateVar| merging.records(var) && (named <= LONGEST_RECORD || !is_parameter(var));
        layout.add_program(vertex, in_record, named + indexed <= LONGEST_RECORD);
        layout
    }

    pub fn slot(&self, var: StateVar) -> ConstantPlace {
        self.slots[&var]
    }

    /// The slot of a table's first entry.
    pub fn table(&self, stage: Stage, table: TableId) -> ConstantPlace {
        self.tables[&(stage, table)]
    }

    fn add_program(&mut self, program: &Program, in_record: impl Fn(StateVar) -> bool, tables_in_record: bool) {
        for (number, table) in (0..).zip(program.tables()) {
            let first = self.add(table, tables_in_record && table.iter().copied().any(&in_record));
            self.tables.insert((program.stage(), TableId(number)), first);
        }
        for var in program.state() {
            if !self.slots.contains_key(&var) {
                self.add(&[var], in_record(var));
            }
        }
    }

    fn add(&mut self, run: &[StateVar], in_record: bool) -> ConstantPlace {
        let (list, slot): (_, fn(u32) -> ConstantPlace) = if in_record {
            (&mut self.record, ConstantPlace::Record)
        } else {
            (&mut self.shared, ConstantPlace::Shared)
        };
        let first = list.len() as u32;
        list.extend(run);
        for (index, &var) in (first..).zip(run) {
            self.slots.entry(var).or_insert(slot(index));
        }
        slot(first)
    }
}
