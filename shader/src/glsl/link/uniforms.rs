//! Gives the active uniforms their slots, one for each vector of their flat forms, and lists them as GL does.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Binding, DataType, Executable, Globals, refuse};
use crate::SamplerId;
use crate::glsl::limits::{IMAGE_UNITS, UNIFORM_NAME_BYTES, UNIFORM_SLOTS};
use crate::glsl::report::Log;
use crate::glsl::tree::{Initializer, Storage, Variable, as_stored};
use crate::glsl::types::{SamplerType, Type};

/// A uniform of a basic type, or an array of one. Each field of a structure is one of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActiveUniform {
    /// Its full name, such as `lights[1].color`, without a final subscript.
    pub name: String,
    /// Its type, or that of its elements.
    pub ty: DataType,
    /// Its length, if it is an array.
    pub length: Option<u32>,
    /// The first of its slots, or `None` if it is built in.
    pub slot: Option<u16>,
}

/// A sampler through which the program may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActiveSampler {
    /// The uniform slot whose x is its texture image unit.
    pub slot: u16,
    /// Its type.
    pub ty: SamplerType,
}

/// The program's samplers. Only those that a lookup can read are numbered, and count against the limit.
#[derive(Default)]
pub(in crate::glsl) struct Samplers {
    declared: BTreeMap<u16, SamplerType>,
    used: Vec<ActiveSampler>,
}

impl Samplers {
    pub fn at(&self, slot: u16) -> Option<SamplerType> {
        self.declared.get(&slot).copied()
    }

    pub fn id(&mut self, sampler: ActiveSampler) -> Result<SamplerId, Log> {
        let number = self.used.iter().position(|used| *used == sampler).unwrap_or(self.used.len());
        if number == IMAGE_UNITS as usize {
            refuse!("the program uses more than the limit of {IMAGE_UNITS} samplers");
        }
        if number == self.used.len() {
            self.used.push(sampler);
        }
        Ok(SamplerId::Uniform(number as u8))
    }

    pub(super) fn into_used(self) -> Vec<ActiveSampler> {
        self.used
    }
}

pub(super) fn assign(stages: [&mut Globals; 2], executable: &mut Executable) -> Result<Samplers, Log> {
    let mut layout = Layout { executable, samplers: Samplers::default(), name_bytes: 0 };
    let mut bindings = FxHashMap::default();
    let uniforms = stages.into_iter().flat_map(|stage| stage.stored_as(Storage::Uniform));
    // An initializer is code that names the uniform, and a program may ask for the value that it gave.
    for global in uniforms.filter(|global| global.active || global.variable.initializer.is_some()) {
        global.binding = match bindings.get(&global.variable.name) {
            Some(&binding) => binding,
            None => layout.place(&global.variable)?.map(|slot| Binding::Uniform(slot.into())),
        };
        bindings.insert(global.variable.name.clone(), global.binding);
    }
    Ok(layout.samplers)
}

struct Layout<'e> {
    executable: &'e mut Executable,
    samplers: Samplers,
    name_bytes: usize,
}

impl Layout<'_> {
    fn place(&mut self, variable: &Variable) -> Result<Option<u16>, Log> {
        let values = &mut self.executable.initial_values;
        let slot = variable.builtin.is_none().then_some(values.len() as u16);
        if slot.is_some() {
            let end = values.len() + variable.ty.vectors() as usize;
            if end > UNIFORM_SLOTS as usize {
                refuse!("with `{}`, the active uniforms pass the limit of {UNIFORM_SLOTS} vectors", variable.name);
            }
            match &variable.initializer {
                Some(Initializer::Constant(constant)) => values.extend(constant.iter().copied().map(as_stored)),
                _ => values.resize(end, [0.0; 4]),
            }
        }
        self.list(variable.name.clone(), &variable.ty, slot)?;
        Ok(slot)
    }

    fn list(&mut self, name: String, ty: &Type, slot: Option<u16>) -> Result<(), Log> {
        self.name_bytes += name.len();
        if self.name_bytes > UNIFORM_NAME_BYTES {
            refuse!("the names of the active uniforms pass the limit of {UNIFORM_NAME_BYTES} bytes");
        }
        let after = |vectors: u32| slot.map(|slot| slot + vectors as u16);
        let (element, length) = if let Type::Array(element, length) = ty { (&**element, *length) } else { (ty, None) };
        if let Some(ty) = DataType::of(element) {
            if let DataType::Sampler(sampler) = ty {
                self.samplers.declared.extend((0..length.unwrap_or(1)).filter_map(after).map(|slot| (slot, sampler)));
            }
            self.executable.uniforms.push(ActiveUniform { name, ty, length, slot });
        } else if let Type::Struct(structure) = ty {
            for field in &structure.fields {
                self.list(format!("{name}.{}", field.name), &field.ty, after(field.offset))?;
            }
        } else {
            for index in 0..length.unwrap_or(0) {
                self.list(format!("{name}[{index}]"), element, after(index * element.vectors()))?;
            }
        }
        Ok(())
    }
}
