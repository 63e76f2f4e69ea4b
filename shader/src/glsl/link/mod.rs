//! The linker: the rules that span shaders, and the layout of what the stages share with GL and with each other.

mod attributes;
mod calls;
mod colors;
mod es;
mod globals;
mod tolerance;
mod uniforms;
mod varyings;

pub use attributes::ActiveAttribute;
pub(super) use calls::{Calls, Definition};
pub(super) use globals::{Binding, Global, GlobalId, Globals, VaryingPlace};
pub(super) use uniforms::Samplers;
pub use uniforms::{ActiveSampler, ActiveUniform};

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use self::tolerance::Tolerance;
use super::emit::emit;
use super::language::Extension;
use super::limits::VECTORS_READ;
use super::report::Log;
use super::tree::{Storage, Unit};
use super::types::{SamplerType, Scalar, Type};
use super::{Dialect, Shader};
use crate::Stage;
use crate::ir::Program;

/// Ends linking with a sentence.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::glsl::report::Log::error(format_args!($($message)+)))
    };
}
pub(super) use refuse;

/// The places that a program has asked for, by the names of its variables.
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    /// From `glBindAttribLocation`.
    pub attributes: BTreeMap<String, u8>,
    /// From `glBindFragDataLocationEXT`.
    pub colors: BTreeMap<String, u8>,
}

/// A linked program.
#[derive(Clone, Debug, Default)]
pub struct Executable {
    /// The vertex stage, if there was a shader for it.
    pub vertex: Option<Program>,
    /// The fragment stage, if there was a shader for it.
    pub fragment: Option<Program>,
    /// The active attributes, built-in ones included.
    pub attributes: Vec<ActiveAttribute>,
    /// The colour that each of the fragment stage's own outputs gives, by name.
    pub colors: BTreeMap<String, u8>,
    /// The active uniforms, built-in ones included.
    pub uniforms: Vec<ActiveUniform>,
    /// The first values of the slots that [`StateVar::Uniform`](crate::StateVar::Uniform) names.
    pub initial_values: Vec<[f32; 4]>,
    /// The samplers that [`SamplerId::Uniform`](crate::SamplerId::Uniform) counts.
    pub samplers: Vec<ActiveSampler>,
    /// The linker's warnings.
    pub log: Log,
}

/// The type of an attribute or a uniform, or of each element if that is an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataType {
    /// One to four components.
    Vector(Scalar, u8),
    /// Floats, in a slot or location for each column.
    Matrix {
        /// Two to four.
        columns: u8,
        /// Two to four.
        rows: u8,
    },
    /// Its slot holds the number of a texture image unit.
    Sampler(SamplerType),
}

impl DataType {
    fn of(ty: &Type) -> Option<Self> {
        match *ty {
            Type::Vector(scalar, size) => Some(Self::Vector(scalar, size)),
            Type::Matrix { columns, rows } => Some(Self::Matrix { columns, rows }),
            Type::RowMatrix { rows, columns } => Some(Self::Matrix { columns: rows, rows: columns }),
            Type::Sampler(sampler) => Some(Self::Sampler(sampler)),
            Type::Void | Type::Struct(_) | Type::Array(..) => None,
        }
    }

    /// How many slots or locations it takes.
    pub fn columns(self) -> u8 {
        if let Self::Matrix { columns, .. } = self { columns } else { 1 }
    }

    /// How many components of each it uses.
    pub fn rows(self) -> u8 {
        match self {
            Self::Vector(_, rows) | Self::Matrix { rows, .. } => rows,
            Self::Sampler(_) => 1,
        }
    }
}

impl std::fmt::Display for DataType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Vector(scalar, size) => Type::Vector(scalar, size).fmt(f),
            Self::Matrix { columns, rows } => Type::Matrix { columns, rows }.fmt(f),
            Self::Sampler(sampler) => sampler.fmt(f),
        }
    }
}

/// The shaders of one stage, joined.
pub(super) struct LinkedStage<'u> {
    pub stage: Stage,
    pub units: Vec<&'u Unit>,
    pub globals: Globals,
    pub calls: Calls<'u>,
    /// Whether it gives each draw buffer a colour of its own. `gl_FragColor` is then only the first buffer's.
    pub writes_draw_buffers: bool,
}

impl<'u> LinkedStage<'u> {
    fn new(stage: Stage, shaders: &[&'u Shader], tolerance: &mut Tolerance) -> Result<Option<Self>, Log> {
        let units: Vec<_> = shaders.iter().map(|shader| &shader.unit).filter(|unit| unit.stage == stage).collect();
        if units.is_empty() {
            return Ok(None);
        }
        let mut globals = Globals::merge(&units, tolerance)?;
        let calls = Calls::resolve(stage, &units, tolerance)?;
        for Definition { unit, body } in calls.reachable(&units) {
            if let Some(reason) = &body.wrong_stage {
                refuse!("`main` calls a function that cannot run in its stage: {reason}");
            }
            body.globals.iter().for_each(|&variable| globals.activate(unit, variable));
        }
        let writes = |name| units.iter().any(|unit| unit.writes(name));
        let position_is_optional = |unit: &&Unit| unit.language.is_es() || unit.language.has(Extension::GpuShader4);
        if stage == Stage::Vertex && !writes("gl_Position") && !units.iter().any(position_is_optional) {
            tolerance.tolerate("no vertex shader writes `gl_Position`")?;
        }
        if stage == Stage::Fragment && writes("gl_FragColor") && writes("gl_FragData") {
            tolerance
                .tolerate("the fragment stage writes `gl_FragColor` and `gl_FragData`; a program may write only one")?;
        }
        let has_own_output =
            globals.stored_as(Storage::Output).any(|global| global.active && global.variable.builtin.is_none());
        let writes_own_output = globals
            .stored_as(Storage::Output)
            .any(|global| global.variable.builtin.is_none() && global.variable.usage.written);
        if writes_own_output && (writes("gl_FragColor") || writes("gl_FragData")) {
            tolerance
                .tolerate("the fragment stage writes an output of its own beside `gl_FragColor` or `gl_FragData`")?;
        }
        Ok(Some(Self { stage, writes_draw_buffers: has_own_output || writes("gl_FragData"), units, globals, calls }))
    }
}

pub(super) fn link(shaders: &[&Shader], bindings: &Bindings) -> Result<Executable, Log> {
    let is_lenient = shaders.iter().all(|shader| shader.dialect == Dialect::Lenient);
    let mut tolerance = Tolerance::new(Dialect::lenient_if(is_lenient));
    let mut vertex = LinkedStage::new(Stage::Vertex, shaders, &mut tolerance)?;
    let mut fragment = LinkedStage::new(Stage::Fragment, shaders, &mut tolerance)?;
    let is_es = es::is_es(shaders)?;
    if is_es {
        es::check(shaders, vertex.as_ref(), fragment.as_ref(), &mut tolerance)?;
    }
    let mut vertex_globals = Globals::default();
    let mut fragment_globals = Globals::default();
    let vertex_globals = vertex.as_mut().map_or(&mut vertex_globals, |stage| &mut stage.globals);
    let fragment_globals = fragment.as_mut().map_or(&mut fragment_globals, |stage| &mut stage.globals);

    vertex_globals.share_with(fragment_globals, &mut tolerance)?;
    vertex_globals.settle_lengths();
    fragment_globals.settle_lengths();
    let mut executable =
        Executable { attributes: attributes::assign(vertex_globals, &bindings.attributes)?, ..Default::default() };
    let mut samplers = uniforms::assign([vertex_globals, fragment_globals], &mut executable)?;
    varyings::assign(vertex_globals, fragment_globals, is_es, &mut tolerance)?;
    executable.colors = colors::assign(fragment_globals, &bindings.colors)?;
    executable.log = tolerance.into_log();

    for packs in [false, true] {
        executable.vertex = vertex.as_ref().map(|stage| emit(stage, &mut samplers, packs)).transpose()?;
        executable.fragment = fragment.as_ref().map(|stage| emit(stage, &mut samplers, packs)).transpose()?;
        if executable.vertex.iter().chain(&executable.fragment).map(vectors_read).sum::<usize>() <= VECTORS_READ {
            return Ok(Executable { samplers: samplers.into_used(), ..executable });
        }
    }
    refuse!("the program reads more than the limit of {VECTORS_READ} vectors of uniforms and indexed constants");
}

/// State that is named takes no room of its own if a table holds it too.
fn vectors_read(program: &Program) -> usize {
    let in_tables: FxHashSet<_> = program.tables().iter().flatten().collect();
    let named = program.state().into_iter().filter(|var| !in_tables.contains(var)).count();
    named + program.tables().iter().map(Vec::len).sum::<usize>()
}
