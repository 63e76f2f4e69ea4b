//! Program objects, their text and their bindings.

use std::ffi::{CStr, CString};
use std::sync::Arc;

use afterglow_shader::assembly::{self as language, Resources};
use afterglow_shader::ir::{Output, Program};
use afterglow_shader::{Dialect, StateVar};
use glam::Vec4;
use parking_lot::Mutex;

use super::{EnvParameters, LocalParameters};
use crate::base::{Enumerant, Names, Result};
use crate::objects::program::ProgramSource;
use crate::state::{Capability, Dirty, Enables};

pub use afterglow_shader::Stage as ProgramTarget;

gl_enum! {
    impl ProgramTarget { Vertex = VERTEX_PROGRAM_ARB, Fragment = FRAGMENT_PROGRAM_ARB }
}

gl_enum! {
    /// How a program's text is encoded.
    pub enum ProgramFormat { Ascii = PROGRAM_FORMAT_ASCII_ARB }
}

/// The named programs of a share group. Both targets have one namespace.
pub(crate) type SharedAssembly = Mutex<Names<Arc<AssemblyObject>>>;

pub(crate) struct AssemblyObject {
    pub name: u32,
    target: ProgramTarget,
    code: Mutex<Option<Arc<AssemblyCode>>>,
    pub locals: LocalParameters,
}

impl AssemblyObject {
    fn new(name: u32, target: ProgramTarget) -> Arc<Self> {
        Arc::new(Self { name, target, code: Mutex::default(), locals: LocalParameters::default() })
    }
}

/// A text that has loaded.
pub(crate) struct AssemblyCode {
    pub text: Box<[u8]>,
    pub resources: Resources,
    program: Arc<Program>,
}

/// What a context keeps for one target.
pub(crate) struct TargetState {
    default: Arc<AssemblyObject>,
    pub bound: Arc<AssemblyObject>,
    /// The code of `bound`, so that draws take no lock. Another context's change shows at the next binding.
    pub code: Option<Arc<AssemblyCode>>,
    pub env: EnvParameters,
}

impl TargetState {
    fn new(target: ProgramTarget) -> Self {
        let default = AssemblyObject::new(0, target);
        Self { bound: default.clone(), default, code: None, env: EnvParameters::default() }
    }

    fn bind(&mut self, object: Arc<AssemblyObject>) -> Dirty {
        let code = object.code.lock().clone();
        let same_code = code.as_ref().map(Arc::as_ptr) == self.code.as_ref().map(Arc::as_ptr);
        self.bound = object;
        self.code = code;
        if same_code { Dirty::PARAMETERS } else { Dirty::PROGRAMS | Dirty::PARAMETERS }
    }
}

/// A context's assembly programs.
pub(crate) struct Assembly {
    targets: [TargetState; 2],
    /// Where the last text failed to load, if it did.
    error_position: Option<usize>,
    /// Why it failed, or else the warnings about it.
    error_string: CString,
}

impl Default for Assembly {
    fn default() -> Self {
        Self {
            targets: [ProgramTarget::Vertex, ProgramTarget::Fragment].map(TargetState::new),
            error_position: None,
            error_string: CString::default(),
        }
    }
}

impl Assembly {
    /// Binds the program that has `name` among `shared`, which is made if this is its first binding.
    pub fn bind(&mut self, target: ProgramTarget, name: u32, shared: &SharedAssembly) -> Result<Dirty> {
        let state = self.target_mut(target);
        let object = match name {
            0 => state.default.clone(),
            _ => shared.lock().get_or_create(name, || AssemblyObject::new(name, target)).clone(),
        };
        if object.target != target {
            return Err(invalid_operation!("program {name} belongs to {}", object.target.name()));
        }
        Ok(state.bind(object))
    }

    /// Puts the default program in the place of one that has been deleted, if that is bound.
    pub fn unbind(&mut self, deleted: &Arc<AssemblyObject>) -> Dirty {
        let state = self.target_mut(deleted.target);
        if Arc::ptr_eq(&state.bound, deleted) { state.bind(state.default.clone()) } else { Dirty::empty() }
    }

    /// Gives the bound program a new text. One that fails to load leaves the old one in place.
    pub fn load(&mut self, target: ProgramTarget, text: &[u8], dialect: Dialect) -> Result<Dirty> {
        let object = self.target(target).bound.clone();
        let name = format!("program {}", object.name);
        match language::Assembly::parse_in(dialect, target, text) {
            Ok((parsed, warnings)) => {
                let warnings: String = warnings.iter().map(|warning| warning.render(&name, text)).collect();
                self.report(None, &warnings);
                let code =
                    AssemblyCode { text: text.into(), resources: parsed.resources, program: parsed.translate().into() };
                *object.code.lock() = Some(code.into());
                Ok(self.target_mut(target).bind(object))
            }
            Err(error) => {
                self.report(Some(error.position()), &error.render(&name, text));
                let message = self.error_string.to_string_lossy();
                Err(invalid_operation!("the text does not load:\n{}", message.trim_end()))
            }
        }
    }

    /// `PROGRAM_ERROR_POSITION_ARB`
    pub fn error_position(&self) -> i32 {
        self.error_position.map_or(-1, |position| position as i32)
    }

    /// `PROGRAM_ERROR_STRING_ARB`
    pub fn error_string(&self) -> &CStr {
        &self.error_string
    }

    fn report(&mut self, error_position: Option<usize>, message: &str) {
        self.error_position = error_position;
        // The message quotes the program's text, which may hold a NUL that a C string cannot.
        self.error_string = CString::new(message.replace('\0', " ")).unwrap_or_default();
    }

    #[inline]
    pub fn target(&self, target: ProgramTarget) -> &TargetState {
        &self.targets[target as usize]
    }

    #[inline]
    pub fn target_mut(&mut self, target: ProgramTarget) -> &mut TargetState {
        &mut self.targets[target as usize]
    }
}

impl ProgramSource for Assembly {
    #[inline]
    fn program(&self, stage: ProgramTarget, enables: &Enables) -> Result<Option<Arc<Program>>> {
        let switch = match stage {
            ProgramTarget::Vertex => Capability::VertexProgram,
            ProgramTarget::Fragment => Capability::FragmentProgram,
        };
        if !enables.has(switch) {
            return Ok(None);
        }
        let TargetState { bound, code, .. } = self.target(stage);
        match code {
            Some(code) => Ok(Some(code.program.clone())),
            None => {
                Err(invalid_operation!("{} is enabled, and program {} has no valid text", stage.name(), bound.name))
            }
        }
    }

    #[inline]
    fn parameter(&self, var: StateVar) -> Option<Vec4> {
        match var {
            StateVar::Env(stage, index) => Some(finite(self.target(stage).env.get(index.into()))),
            StateVar::Local(stage, index) => Some(finite(self.target(stage).bound.locals.get(index.into()))),
            _ => None,
        }
    }

    /// Only a position-invariant program is clipped by them (`ARB_vertex_program`, section 2.11).
    fn is_clipped_by_planes(&self, vertex: &Program) -> bool {
        vertex.options.position_invariant || vertex.writes(Output::PlaneDistances(0))
    }
}

/// Turns infinities into the largest floats, so that zero times a parameter is zero with no test in the shader.
#[inline]
fn finite(value: Vec4) -> Vec4 {
    Vec4::select(value.abs().cmpeq(Vec4::INFINITY), Vec4::MAX.copysign(value), value)
}
