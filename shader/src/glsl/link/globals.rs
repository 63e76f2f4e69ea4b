//! Shared globals (section 4.2): one variable for each name, however many shaders declare it.

use rustc_hash::FxHashMap;

use super::{Tolerance, refuse};
use crate::glsl::report::Log;
use crate::glsl::tree::{Initializer, Storage, Unit, Variable, VariableId};
use crate::glsl::types::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::glsl) struct GlobalId(usize);

pub(in crate::glsl) struct Global {
    pub variable: Variable,
    /// Whether code that `main` reaches names it.
    pub active: bool,
    pub binding: Option<Binding>,
}

/// Where the linker has put a variable that the shader declared.
#[derive(Clone, Copy, Debug)]
pub(in crate::glsl) enum Binding {
    /// The first of its slots.
    Uniform(u32),
    /// The first of its generic attributes.
    Attribute(u8),
    Varying(VaryingPlace),
    /// The first of the draw buffers that it colours.
    DrawBuffer(u8),
}

/// How a varying lies among the user's varying slots.
#[derive(Clone, Copy, Debug)]
pub(in crate::glsl) struct VaryingPlace {
    /// The first of its floats, counted through the slots.
    pub first: u32,
    /// Whether each vector of integers takes two of floats: the low 16 bits, and then the high. That keeps all 32 on every
    /// route to the GPU, where the bits of one float would be at the mercy of whatever flushes denormals.
    pub in_halves: bool,
}

/// The globals of one stage, in the order of their first declarations.
#[derive(Default)]
pub(in crate::glsl) struct Globals {
    globals: Vec<Global>,
    by_name: FxHashMap<String, GlobalId>,
    by_declaration: FxHashMap<(usize, VariableId), GlobalId>,
}

impl Globals {
    pub(super) fn merge(units: &[&Unit], tolerance: &mut Tolerance) -> Result<Self, Log> {
        let mut merged = Self::default();
        for (unit, variables) in units.iter().map(|unit| &unit.variables).enumerate() {
            for (index, variable) in variables.iter().enumerate().filter(|(_, variable)| variable.is_global) {
                let id = *merged.by_name.entry(variable.name.clone()).or_insert(GlobalId(merged.globals.len()));
                match merged.globals.get_mut(id.0) {
                    Some(earlier) => unify(&mut earlier.variable, variable, tolerance)?,
                    None => merged.globals.push(Global { variable: variable.clone(), active: false, binding: None }),
                }
                merged.by_declaration.insert((unit, VariableId(index)), id);
            }
        }
        Ok(merged)
    }

    /// The global that a unit's variable is, unless it is a local.
    pub fn id(&self, unit: usize, variable: VariableId) -> Option<GlobalId> {
        self.by_declaration.get(&(unit, variable)).copied()
    }

    pub(super) fn activate(&mut self, unit: usize, variable: VariableId) {
        self.globals[self.by_declaration[&(unit, variable)].0].active = true;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.globals.is_empty()
    }

    pub(super) fn named(&mut self, name: &str, storage: Storage) -> Option<&mut Global> {
        Some(&mut self.globals[self.by_name.get(name)?.0]).filter(|global| global.variable.storage == storage)
    }

    pub fn active(&self) -> impl Iterator<Item = (GlobalId, &Global)> {
        self.globals.iter().enumerate().filter(|(_, global)| global.active).map(|(id, global)| (GlobalId(id), global))
    }

    pub(super) fn stored_as(&mut self, storage: Storage) -> impl Iterator<Item = &mut Global> {
        self.globals.iter_mut().filter(move |global| global.variable.storage == storage)
    }

    /// Makes the uniforms and the varyings that two stages both declare agree.
    pub(super) fn share_with(&mut self, other: &mut Globals, tolerance: &mut Tolerance) -> Result<(), Log> {
        for own in &mut self.globals {
            let ((Storage::Uniform, _) | (Storage::Varying, None)) = (own.variable.storage, own.variable.builtin)
            else {
                continue;
            };
            let Some(theirs) = other.named(&own.variable.name, own.variable.storage) else { continue };
            if !types_agree(&own.variable.ty, &theirs.variable.ty) && can_stay_apart(own, theirs) {
                tolerance.tolerate(disagreement(&own.variable, &theirs.variable))?;
                // An initializer would make an unused uniform active, and claim the name.
                for unused in [own, theirs].into_iter().filter(|global| !global.active) {
                    unused.variable.initializer = None;
                }
                continue;
            }
            // The specification asks it of every uniform, but drivers look only at those that both stages use.
            let is_shared_uniform = own.variable.storage == Storage::Uniform && own.active && theirs.active;
            if is_shared_uniform && own.variable.precision != theirs.variable.precision {
                tolerance.tolerate(format_args!("`{}` has another precision in each stage", own.variable.name))?;
            }
            let own = &mut own.variable;
            let theirs = &mut theirs.variable;
            unify(own, theirs, tolerance)?;
            theirs.ty = own.ty.clone();
            theirs.initializer = own.initializer.clone();
            theirs.interpolation = own.interpolation;
            theirs.usage = own.usage;
        }
        Ok(())
    }

    /// Gives each array its final length, now that every shader's use of it is known.
    pub(super) fn settle_lengths(&mut self) {
        self.globals.iter_mut().for_each(|global| global.variable.ty = global.variable.settled_type());
    }
}

fn types_agree(a: &Type, b: &Type) -> bool {
    match (a, b) {
        (Type::Array(a, None), Type::Array(b, _)) | (Type::Array(a, _), Type::Array(b, None)) => a.is_alike(b),
        _ => a.is_alike(b),
    }
}

fn disagreement(first: &Variable, second: &Variable) -> String {
    let name = &first.name;
    match (first.ty.to_string(), second.ty.to_string()) {
        (a, b) if a == b => format!("`{name}` has the type `{a}`, which two shaders define differently"),
        (a, b) => format!("`{name}` is `{a}` in one shader and `{b}` in another"),
    }
}

/// Whether each stage can keep its own type: only one uses the variable, or it is a varying vector, of which the
/// fragment stage reads the components that it declares.
fn can_stay_apart(own: &Global, theirs: &Global) -> bool {
    let are_vectors = matches!((&own.variable.ty, &theirs.variable.ty), (Type::Vector(..), Type::Vector(..)));
    !own.active || !theirs.active || (own.variable.storage == Storage::Varying && are_vectors)
}

/// Adds what a second declaration says to the first.
fn unify(first: &mut Variable, second: &Variable, tolerance: &mut Tolerance) -> Result<(), Log> {
    let name = &second.name;
    if first.storage != second.storage {
        refuse!("`{name}` has different storage qualifiers in two shaders");
    }
    if first.builtin.is_none() && first.interpolation != second.interpolation {
        first.interpolation = first.interpolation.max(second.interpolation);
        let qualifier = first.interpolation.keyword();
        tolerance.tolerate(format_args!("`{name}` is `{qualifier}` in one shader and not in another"))?;
    }
    if first.builtin.is_none() && first.invariant.zip(second.invariant).is_some_and(|(a, b)| a != b) {
        tolerance.tolerate(format_args!("`{name}` is `invariant` in one shader and not in another"))?;
    }
    first.invariant = first.invariant.or(second.invariant);
    let layout_in_use =
        |variable: &Variable| (variable.usage.named || variable.conventions.is_some()).then_some(variable.conventions);
    if layout_in_use(first).zip(layout_in_use(second)).is_some_and(|(a, b)| a != b) {
        refuse!("every shader that uses `{name}` must declare it with the same layout");
    }
    first.conventions = first.conventions.or(second.conventions);
    first.usage.merge(second.usage);
    let is_initialized = first.initializer.is_some() || second.initializer.is_some();
    match (&first.ty, &second.ty) {
        (Type::Array(_, None), _) if types_agree(&first.ty, &second.ty) => first.ty = second.ty.clone(),
        (a, b) if types_agree(a, b) => {}
        (Type::Array(a, a_length), Type::Array(b, b_length)) if a.is_alike(b) && !is_initialized => {
            tolerance.tolerate(disagreement(first, second))?;
            first.ty = Type::Array(a.clone(), *a_length.max(b_length));
        }
        _ => refuse!("{}", disagreement(first, second)),
    }
    if let Type::Array(_, Some(length)) = first.ty
        && length < first.usage.implied_length
    {
        refuse!("`{name}` has {length} elements in one shader, and another indexes it past them");
    }
    match (&first.initializer, &second.initializer) {
        (None, initializer) => first.initializer.clone_from(initializer),
        (Some(_), None) => {}
        (Some(Initializer::Constant(a)), Some(Initializer::Constant(b))) if a == b => {}
        (Some(Initializer::Constant(_)), Some(Initializer::Constant(_))) if first.storage == Storage::Uniform => {
            tolerance
                .tolerate(format_args!("`{name}` has initializers in two shaders, so they must be equal constants"))?;
        }
        (Some(_), Some(_)) => refuse!("`{name}` has initializers in two shaders, so they must be equal constants"),
    }
    Ok(())
}
