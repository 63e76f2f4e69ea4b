//! A stage's uniforms with no gaps between their components.
//!
//! Each scalar or vector usually takes a whole vec4, which is the cheapest to upload and to index. GL's limit counts
//! components, so a program that does not fit that way is emitted again this way.

use rustc_hash::FxHashMap;

use super::place::from_stored;
use crate::glsl::link::{Binding, Globals};
use crate::ir::{self, TableId};
use crate::{Builder, StateVar, Value};

pub(super) struct Packed {
    table: TableId,
    /// For each slot, the number of its first component in the table.
    starts: FxHashMap<u32, i32>,
}

impl Packed {
    pub fn new(b: &Builder, globals: &Globals) -> Self {
        let mut parts = Vec::new();
        let mut starts = FxHashMap::default();
        for (_, global) in globals.active() {
            let Some(Binding::Uniform(first)) = global.binding else { continue };
            for (slot, ty) in (first..).zip(global.variable.ty.flatten()) {
                starts.insert(slot, parts.len() as i32);
                parts.extend((0..ty.width).map(|component| (slot as u16, component)));
            }
        }
        // A table is never empty.
        parts.resize(parts.len().next_multiple_of(4).max(4), (0, 0));
        Self { table: b.table(parts.as_chunks().0.iter().copied().map(StateVar::UniformParts)), starts }
    }

    /// The vector in `slot`, or in the one that run-time indices lead to from there, each by its stride in slots.
    pub fn load<'b>(
        &self,
        b: &'b Builder,
        slot: u32,
        steps: impl Iterator<Item = (Value<'b>, u32)>,
        ty: ir::Type,
    ) -> Value<'b> {
        let start = self.starts[&slot];
        // An array of one element may have no slot after it, and its index is 0.
        let distance = |stride| self.starts.get(&(slot + stride)).map_or(0, |next| next - start);
        let first = steps.fold(b.literal(start), |first, (index, stride)| first + index * distance(stride));
        let component = |n| {
            let at = first + i32::from(n);
            from_stored(b.load(ir::Place::Table(self.table, (at / 4).id())), ty.scalar).component_at(at & 3)
        };
        b.compose((0..ty.width).map(component))
    }
}
