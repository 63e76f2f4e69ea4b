//! Where values are kept, and how a part of one is loaded and stored.

use std::rc::Rc;

use super::{Emitter, Result, Values};
use crate::glsl::builtin::StatePart;
use crate::glsl::tree::{Swizzle, Variable, as_stored};
use crate::glsl::types::Type;
use crate::ir::{self, LocalId};
use crate::{StateVar, Value};

/// The home of a whole variable or temporary, addressed by the number of a vector in its flat form.
#[derive(Clone)]
pub(super) enum Root<'b> {
    /// It never changes, so it needs no storage.
    Values(Rc<[Value<'b>]>),
    /// A local or an output for each vector.
    Places(Rc<[ir::Place]>),
    /// For indexing at run time: an array, as long as the whole, for each type of vector in it.
    Arrays(Rc<[(ir::Type, LocalId)]>),
    /// Uniform slots, from this one on.
    Uniforms(u32),
    State(Rc<[StatePart]>),
}

/// An index that is known only at run time.
#[derive(Clone, Copy)]
struct Step<'b> {
    /// Already clamped, so that it cannot stray into a neighbouring field.
    index: Value<'b>,
    length: u32,
    stride: u32,
}

/// A part of a variable, with its indices evaluated.
#[derive(Clone)]
pub(super) struct Place<'b> {
    pub root: Root<'b>,
    /// The part's type before any components are chosen.
    ty: Type,
    /// Where the part starts if every run-time index is 0.
    offset: u32,
    steps: Vec<Step<'b>>,
    components: Option<Swizzle>,
    /// One of those components, chosen at run time.
    lane: Option<Value<'b>>,
}

impl<'b> Place<'b> {
    pub fn whole(root: Root<'b>, ty: &Type) -> Self {
        Self { root, ty: ty.clone(), offset: 0, steps: Vec::new(), components: None, lane: None }
    }

    pub fn field(self, offset: u32, ty: &Type) -> Self {
        Self { offset: self.offset + offset, ty: ty.clone(), ..self }
    }

    pub fn swizzle(self, chosen: &[u8]) -> Self {
        let through = |&at: &u8| self.components.as_ref().map_or(at, |components| components[usize::from(at)]);
        Self { components: Some(chosen.iter().map(through).collect()), ..self }
    }

    pub fn has_lane(&self) -> bool {
        self.lane.is_some()
    }

    /// One of `length` elements, columns or components, each of type `ty`.
    pub fn element(mut self, index: Value<'b>, length: u32, ty: &Type) -> Self {
        let index = index.clamp(0, length as i32 - 1);
        match (&self.ty, index.literal().map(|literal| literal.ints()[0] as u32)) {
            (Type::Vector(..), Some(at)) => self.swizzle(&[at as u8]),
            (Type::Vector(..), None) => Self { lane: Some(index), ..self },
            (_, Some(at)) => self.field(at * ty.vectors(), ty),
            (_, None) => {
                self.steps.push(Step { index, length, stride: ty.vectors() });
                self.field(0, ty)
            }
        }
    }

    /// Every offset that the run-time indices could add.
    fn reach(&self) -> Vec<u32> {
        self.steps.iter().fold(vec![0], |offsets, step| {
            offsets.iter().flat_map(|offset| (0..step.length).map(move |index| offset + index * step.stride)).collect()
        })
    }

    /// Which of [`Self::reach`] they do add.
    fn choice(&self) -> Option<Value<'b>> {
        let (first, rest) = self.steps.split_first()?;
        Some(rest.iter().fold(first.index, |choice, step| choice * step.length as i32 + step.index))
    }

    /// The number of one of its vectors within the whole, counted from `base`.
    fn address(&self, base: Value<'b>) -> Value<'b> {
        self.steps.iter().fold(base, |address, step| address + step.index * step.stride as i32)
    }
}

impl<'b> Emitter<'b> {
    /// Makes a home for a variable. Without a value, it starts as zero.
    pub(super) fn declare(&mut self, variable: &Variable, value: Option<Values<'b>>) -> Result<Root<'b>> {
        let ty = variable.settled_type();
        self.spend(ty.vectors() as usize)?;
        let types = ty.flatten();
        let zeros = || types.iter().map(|&ty| self.b.zero(ty)).collect();
        // The vectors of a temporary are indexed by a chain of selections, which suits only short ones.
        let wants_array = variable.usage.indexed_at_run_time && !ty.has_sampler();
        let is_literal = value.iter().flatten().all(|value| value.literal().is_some());
        let is_written = variable.usage.written || variable.usage.overwritten;
        if !is_written && (!wants_array || is_literal) {
            return Ok(Root::Values(value.unwrap_or_else(zeros).into()));
        }
        let root = if variable.usage.indexed_at_run_time { self.arrays(&types) } else { self.locals(&types) };
        // Locals are zero only once, and a declaration in a loop is reached many times.
        if let Some(value) = value.or_else(|| (self.loops > 0).then(zeros)) {
            self.store(&Place::whole(root.clone(), &ty), value)?;
        }
        Ok(root)
    }

    pub(super) fn locals(&self, types: &[ir::Type]) -> Root<'b> {
        Root::Places(types.iter().map(|&ty| self.b.local(ty).into()).collect())
    }

    fn arrays(&self, types: &[ir::Type]) -> Root<'b> {
        let mut arrays = Vec::new();
        for &ty in types {
            if arrays.iter().all(|&(known, _)| known != ty) {
                arrays.push((ty, self.b.array(ty, types.len() as u32)));
            }
        }
        Root::Arrays(arrays.into())
    }

    pub(super) fn load(&mut self, place: &Place<'b>) -> Result<Values<'b>> {
        // A local array is read by its address, and anything else by a choice among all that the indices reach.
        let reach = if matches!(place.root, Root::Arrays(_)) { vec![0] } else { place.reach() };
        self.spend(reach.len() * place.ty.vectors() as usize)?;
        let load = |(at, ty)| {
            let mut vector = self.load_vector(place, &reach, at, ty);
            vector = place.components.as_ref().map_or(vector, |components| vector.swizzle(components));
            place.lane.map_or(vector, |lane| vector.component_at(lane))
        };
        Ok((place.offset..).zip(place.ty.flatten()).map(load).collect())
    }

    fn load_vector(&mut self, place: &Place<'b>, reach: &[u32], at: u32, ty: ir::Type) -> Value<'b> {
        let b = self.b;
        let candidates = || reach.iter().map(|offset| (at + offset) as usize);
        let from_state = |vars: Vec<StateVar>, first: u8| {
            let vector = match place.choice() {
                Some(choice) => b.load(ir::Place::Table(b.table(vars), choice.id())),
                None => b.load(vars[0]),
            };
            let vector = vector.swizzle(&[0, 1, 2, 3][first.into()..][..ty.width.into()]);
            from_stored(vector, ty.scalar)
        };
        match &place.root {
            Root::Places(_) | Root::Arrays(_) => b.load(self.storage(place, at, ty)),
            Root::State(parts) => {
                from_state(candidates().map(|at| parts[at].var).collect(), parts[at as usize].first_component)
            }
            &Root::Uniforms(first) => {
                let slots = candidates().map(|at| (first as usize + at) as u16);
                if self.samplers.at((first + at) as u16).is_none() {
                    let steps = place.steps.iter().map(|step| (step.index, step.stride));
                    return match &self.packed {
                        Some(packed) => packed.load(b, first + at, steps, ty),
                        None => from_state(slots.map(StateVar::Uniform).collect(), 0),
                    };
                }
                self.samplers_read.extend(slots);
                place.address(b.literal((first + at) as i32))
            }
            Root::Values(values) => {
                let first = values[at as usize];
                let Some(choice) = place.choice() else { return first };
                let entry = |at: usize| Some(StateVar::literal(as_stored(values[at].literal()?)));
                match candidates().map(entry).collect() {
                    Some(entries) => from_state(entries, 0),
                    None => {
                        (0..).zip(candidates()).fold(first, |other, (n, at)| choice.equal(n).select(values[at], other))
                    }
                }
            }
        }
    }

    /// The IR's place for one vector of something writable.
    fn storage(&self, place: &Place<'b>, at: u32, ty: ir::Type) -> ir::Place {
        match (&place.root, place.choice()) {
            (Root::Arrays(arrays), _) => {
                let &(_, array) = arrays.iter().find(|(of, _)| *of == ty).expect("each type has an array");
                ir::Place::Element(array, place.address(self.b.literal(at as i32)).id())
            }
            (Root::Places(places), choice) => match (places[at as usize], choice) {
                (ir::Place::Output(first), Some(choice)) => {
                    ir::Place::OutputAt { first, len: places.len() as u8, index: choice.id() }
                }
                (place, _) => place,
            },
            _ => unreachable!("the checker marks every variable that is written"),
        }
    }

    pub(super) fn store(&mut self, place: &Place<'b>, values: Values<'b>) -> Result<()> {
        self.spend(values.len())?;
        for ((at, ty), mut value) in (place.offset..).zip(place.ty.flatten()).zip(values) {
            let storage = self.storage(place, at, ty);
            let all: Swizzle = (0..ty.width).collect();
            let components = place.components.as_ref().unwrap_or(&all);
            if let Some(lane) = place.lane {
                value = self.b.load(storage).swizzle(components).with_component_at(lane, value);
            }
            self.b.store_components(storage, components, value);
        }
        Ok(())
    }
}

/// The inverse of [`as_stored`], in a program.
pub(super) fn from_stored(vector: Value<'_>, scalar: ir::Scalar) -> Value<'_> {
    if scalar == ir::Scalar::Int { vector.bitcast() } else { vector.convert(scalar) }
}
