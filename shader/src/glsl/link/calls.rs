//! The call graph of one stage: which definition each call means, what `main` reaches, and that nothing recurses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Tolerance, refuse};
use crate::Stage;
use crate::glsl::report::Log;
use crate::glsl::tree::{Body, Function, FunctionId, Unit};
use crate::glsl::types::list;

/// A function as one unit declares it.
type Key = (usize, FunctionId);

/// A body, and the unit whose variables and functions it names.
#[derive(Clone, Copy)]
pub(in crate::glsl) struct Definition<'u> {
    pub unit: usize,
    pub body: &'u Body,
}

pub(in crate::glsl) struct Calls<'u> {
    pub main: Definition<'u>,
    /// For each declaration that has a definition somewhere, which that is.
    definitions: FxHashMap<Key, (Key, &'u Body)>,
}

fn spell(function: &Function) -> String {
    format!("`{}({})`", function.name, list(function.signature.types()))
}

fn declarations<'u>(units: &[&'u Unit]) -> impl Iterator<Item = (Key, &'u Function)> {
    units.iter().enumerate().flat_map(|(index, unit)| {
        unit.functions.iter().enumerate().map(move |(id, function)| ((index, FunctionId(id)), function))
    })
}

impl<'u> Calls<'u> {
    pub(super) fn resolve(stage: Stage, units: &[&'u Unit], tolerance: &mut Tolerance) -> Result<Self, Log> {
        let mut defined = FxHashMap::default();
        for (key, function) in declarations(units) {
            if let Some(body) = &function.body
                && defined.insert(spell(function), (key, function, body)).is_some()
            {
                refuse!("{} is defined in two shaders", spell(function));
            }
        }
        let mut definitions = FxHashMap::default();
        for (key, function) in declarations(units) {
            let Some(&(found, definition, body)) = defined.get(&spell(function)) else { continue };
            if !function.signature.is_alike(&definition.signature) {
                refuse!("two shaders disagree on the result or the parameters of {}", spell(function));
            }
            // Each call goes by the prototype in its own shader.
            if !function.signature.passings().eq(definition.signature.passings()) {
                tolerance.tolerate(format_args!(
                    "two shaders disagree on the qualifiers of the parameters of {}",
                    spell(function)
                ))?;
            }
            definitions.insert(key, (found, body));
        }
        let Some(&((unit, _), _, body)) = defined.get("`main()`") else {
            refuse!("no {} shader defines `main`", if stage == Stage::Vertex { "vertex" } else { "fragment" })
        };
        let calls = Self { main: Definition { unit, body }, definitions };
        calls.refuse_recursion(units)?;
        Ok(calls)
    }

    /// Only a call that survives constant folding needs a definition, so the emitter is the one to ask.
    pub fn definition(&self, units: &[&Unit], unit: usize, function: FunctionId) -> Result<Definition<'u>, Log> {
        let Some(&((unit, _), body)) = self.definitions.get(&(unit, function)) else {
            refuse!("{} is called, but no shader of its stage defines it", spell(&units[unit].functions[function.0]))
        };
        Ok(Definition { unit, body })
    }

    /// The prologues, `main`, and all that those call.
    pub(super) fn reachable(&self, units: &[&'u Unit]) -> Vec<Definition<'u>> {
        let prologues = units.iter().enumerate().map(|(index, unit)| Definition { unit: index, body: &unit.prologue });
        let mut reached: Vec<_> = prologues.chain([self.main]).collect();
        let mut seen = FxHashSet::default();
        let mut next = 0;
        while let Some(&Definition { unit, body }) = reached.get(next) {
            let callees = body.calls.iter().filter_map(|&callee| self.definitions.get(&(unit, callee)));
            let new = callees.filter(|(key, _)| seen.insert(*key));
            reached.extend(new.map(|&((unit, _), body)| Definition { unit, body }));
            next += 1;
        }
        reached
    }

    /// Section 6.1.1 forbids cycles, even among functions that are never called. This is a depth-first search.
    fn refuse_recursion(&self, units: &[&Unit]) -> Result<(), Log> {
        let mut entered = FxHashSet::default();
        let mut finished = FxHashSet::default();
        let mut path = vec![(None, declarations(units).map(|(key, _)| key).collect::<Vec<_>>())];
        while let Some((caller, callees)) = path.last_mut() {
            let Some(callee) = callees.pop() else {
                finished.extend(*caller);
                path.pop();
                continue;
            };
            let Some(&(key, body)) = self.definitions.get(&callee).filter(|(key, _)| !finished.contains(key)) else {
                continue;
            };
            if !entered.insert(key) {
                refuse!(
                    "{} calls itself, directly or not; GLSL has no recursion",
                    spell(&units[key.0].functions[key.1.0])
                );
            }
            path.push((Some(key), body.calls.iter().map(|&callee| (key.0, callee)).collect()));
        }
        Ok(())
    }
}
