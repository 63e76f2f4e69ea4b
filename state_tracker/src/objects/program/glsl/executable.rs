//! What a successful link makes: the stages, the active variables, and the uniforms' values.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use afterglow_shader::glsl::{self, ActiveAttribute, ActiveSampler, ActiveUniform, DataType, Log};
use afterglow_shader::ir::Program;
use glam::Vec4;
use rustc_hash::FxHashMap;

use crate::base::Result;

/// A uniform, or an element of one that is an array. Its index among them is its location.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub ty: DataType,
    /// The index of its first vec4 among the executable's values. A matrix has one for each column.
    pub slot: u16,
    /// How many elements there are from this one on, if it is in an array.
    pub remaining: Option<u16>,
}

pub(crate) struct Executable {
    pub vertex: Option<Arc<Program>>,
    pub fragment: Option<Arc<Program>>,
    pub attributes: Vec<ActiveAttribute>,
    /// The colour that each of the fragment stage's own outputs gives, by name.
    pub colors: BTreeMap<String, u8>,
    pub uniforms: Vec<ActiveUniform>,
    pub samplers: Vec<ActiveSampler>,
    /// The linker's warnings.
    pub log: Log,
    locations: Vec<Location>,
    /// The location of each uniform's first element.
    by_name: FxHashMap<String, usize>,
    /// The uniforms' values, as the bits of a vec4 for each slot. They are atomic because contexts on several threads
    /// may share them, which costs nothing: relaxed atomics are plain loads and stores.
    values: Box<[[AtomicU32; 4]]>,
}

impl Executable {
    pub fn new(linked: glsl::Executable) -> Self {
        let mut locations = Vec::new();
        let mut by_name = FxHashMap::default();
        for ActiveUniform { name, ty, length, slot } in &linked.uniforms {
            let Some(first) = slot else { continue };
            by_name.insert(name.clone(), locations.len());
            locations.extend((0..length.unwrap_or(1) as u16).map(|element| Location {
                ty: *ty,
                slot: first + element * u16::from(ty.columns()),
                remaining: length.map(|length| length as u16 - element),
            }));
        }
        Self {
            vertex: linked.vertex.map(Arc::new),
            fragment: linked.fragment.map(Arc::new),
            attributes: linked.attributes,
            colors: linked.colors,
            uniforms: linked.uniforms,
            samplers: linked.samplers,
            log: linked.log,
            locations,
            by_name,
            values: linked.initial_values.iter().map(|value| value.map(|part| part.to_bits().into())).collect(),
        }
    }

    #[inline]
    pub(super) fn location(&self, location: i32) -> Result<Location> {
        let found = self.locations.get(location as usize).copied();
        found.ok_or_else(|| invalid_operation!("the program has no uniform at location {location}"))
    }

    /// The location of `name` or `name[index]`.
    pub fn locate(&self, name: &str) -> Option<usize> {
        let Some((array, digits)) = name.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')) else {
            return self.by_name.get(name).copied();
        };
        let first = *self.by_name.get(array)?;
        let index = digits.parse::<u16>().ok()?;
        // `parse` also takes a plus sign and leading zeros, which a uniform's name may not have.
        if index.to_string() != digits {
            return None;
        }
        let length = self.locations[first].remaining?;
        (index < length).then(|| first + usize::from(index))
    }

    #[inline]
    pub fn value(&self, slot: u16) -> Vec4 {
        let load = |parts: &[AtomicU32; 4]| parts.each_ref().map(|part| f32::from_bits(part.load(Ordering::Relaxed)));
        self.values.get(usize::from(slot)).map_or(Vec4::ZERO, |parts| load(parts).into())
    }

    /// Stores vectors in consecutive slots, and says whether that changed any.
    #[inline]
    pub fn store<const N: usize>(&self, slot: u16, vectors: impl Iterator<Item = [f32; N]>) -> bool {
        let mut changed = false;
        for (parts, vector) in self.values[slot.into()..].iter().zip(vectors) {
            for (part, bits) in parts.iter().zip(vector.map(f32::to_bits)) {
                changed |= part.load(Ordering::Relaxed) != bits;
                part.store(bits, Ordering::Relaxed);
            }
        }
        changed
    }

    /// The texture image unit that a sampler is set to.
    pub fn unit(&self, sampler: &ActiveSampler) -> usize {
        self.value(sampler.slot).x as usize
    }
}
