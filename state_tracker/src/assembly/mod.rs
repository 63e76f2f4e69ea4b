//! `ARB_vertex_program` and `ARB_fragment_program`: program objects, their text and their bindings.

mod parameters;
mod query;

use std::ffi::{CStr, CString};
use std::sync::Arc;

pub use afterglow_shader::Stage as ProgramTarget;
use afterglow_shader::assembly::{self as language, Resources};
use afterglow_shader::ir::Program;
use parking_lot::Mutex;

use self::parameters::{EnvParameters, LocalParameters};
pub use self::query::ProgramStringName;
use crate::state::{Capability, Dirty};
use crate::{Context, Enumerant, Names, Result, command};

gl_enum! {
    impl ProgramTarget { Vertex = VERTEX_PROGRAM_ARB, Fragment = FRAGMENT_PROGRAM_ARB }
}

gl_enum! {
    /// How a program's text is encoded.
    pub enum ProgramFormat { Ascii = PROGRAM_FORMAT_ASCII_ARB }
}

/// The named programs of a share group. Both targets have one namespace.
pub(crate) type SharedAssembly = Mutex<Names<Arc<ProgramObject>>>;

pub(crate) struct ProgramObject {
    name: u32,
    target: ProgramTarget,
    code: Mutex<Option<Arc<Code>>>,
    locals: LocalParameters,
}

impl ProgramObject {
    fn new(name: u32, target: ProgramTarget) -> Arc<Self> {
        Arc::new(Self { name, target, code: Mutex::default(), locals: LocalParameters::default() })
    }
}

/// A text that has loaded.
struct Code {
    text: Box<[u8]>,
    resources: Resources,
    program: Arc<Program>,
}

/// What a context keeps for one target.
struct TargetState {
    default: Arc<ProgramObject>,
    bound: Arc<ProgramObject>,
    /// The code of `bound`, so that draws take no lock. Another context's change shows at the next binding.
    code: Option<Arc<Code>>,
    env: EnvParameters,
}

impl TargetState {
    fn new(target: ProgramTarget) -> Self {
        let default = ProgramObject::new(0, target);
        Self { bound: default.clone(), default, code: None, env: EnvParameters::default() }
    }

    fn bind(&mut self, object: Arc<ProgramObject>) -> Dirty {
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
    /// The program that draws run while `target` is enabled.
    pub fn program(&self, target: ProgramTarget) -> Result<Arc<Program>> {
        let state = self.target(target);
        let code = state.code.as_ref().ok_or_else(|| {
            invalid_operation!("{} is enabled, and program {} has no valid text", target.name(), state.bound.name)
        })?;
        Ok(code.program.clone())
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
        // The message quotes the program, which may hold a terminator.
        self.error_string = CString::new(message.replace('\0', " ")).unwrap_or_default();
    }

    #[inline]
    fn target(&self, target: ProgramTarget) -> &TargetState {
        &self.targets[target as usize]
    }

    #[inline]
    fn target_mut(&mut self, target: ProgramTarget) -> &mut TargetState {
        &mut self.targets[target as usize]
    }
}

impl Context {
    /// A bit for each clip plane in force. They are all off under a vertex program that is not position invariant
    /// (ARB_vertex_program, 2.11).
    pub(crate) fn clip_planes_in_force(&self) -> u8 {
        let enables = &self.state.enables;
        let code = self.assembly.target(ProgramTarget::Vertex).code.as_ref();
        let bypassed = enables.has(Capability::VertexProgram)
            && code.is_some_and(|code| !code.program.options.position_invariant)
            && self.glsl.stages()[ProgramTarget::Vertex as usize].is_none();
        if bypassed { 0 } else { enables.clip_planes() }
    }

    /// `glGenProgramsARB`
    #[command]
    pub fn gen_programs_arb(&mut self, names: &mut [u32]) -> Result {
        let mut programs = self.shared.assembly.lock();
        names.fill_with(|| programs.generate());
        Ok(())
    }

    /// `glDeleteProgramsARB`
    #[command]
    pub fn delete_programs_arb(&mut self, names: &[u32]) -> Result {
        let mut programs = self.shared.assembly.lock();
        for object in names.iter().filter_map(|&name| programs.remove(name)) {
            let state = self.assembly.target_mut(object.target);
            if Arc::ptr_eq(&state.bound, &object) {
                self.dirty |= state.bind(state.default.clone());
            }
        }
        Ok(())
    }

    /// `glIsProgramARB`
    #[command]
    pub fn is_program_arb(&mut self, name: u32) -> Result<bool> {
        Ok(self.shared.assembly.lock().get(name).is_some())
    }

    /// `glBindProgramARB`
    #[command(listed)]
    pub fn bind_program_arb(&mut self, target: ProgramTarget, name: u32) -> Result {
        let state = self.assembly.target_mut(target);
        let object = match name {
            0 => state.default.clone(),
            _ => self.shared.assembly.lock().get_or_create(name, || ProgramObject::new(name, target)).clone(),
        };
        if object.target != target {
            return Err(invalid_operation!("program {name} belongs to {}", object.target.name()));
        }
        self.dirty |= state.bind(object);
        Ok(())
    }

    /// `glProgramStringARB`. A text that fails to load leaves the old one in place.
    #[command(listed)]
    pub fn program_string_arb(&mut self, target: ProgramTarget, format: ProgramFormat, text: &[u8]) -> Result {
        let ProgramFormat::Ascii = format;
        for observer in &self.options.shader_observers {
            observer.assembly_text(target, text);
        }
        let object = self.assembly.target(target).bound.clone();
        let name = format!("program {}", object.name);
        match language::Assembly::parse_in(self.options.dialect, target, text) {
            Ok((parsed, warnings)) => {
                let code = Code { text: text.into(), resources: parsed.resources, program: parsed.translate().into() };
                *object.code.lock() = Some(code.into());
                self.dirty |= self.assembly.target_mut(target).bind(object);
                let warnings: String = warnings.iter().map(|warning| warning.render(&name, text)).collect();
                self.assembly.report(None, &warnings);
                Ok(())
            }
            Err(error) => {
                self.assembly.report(Some(error.position()), &error.render(&name, text));
                let message = self.assembly.error_string.to_string_lossy();
                Err(invalid_operation!("the text does not load:\n{}", message.trim_end()))
            }
        }
    }
}
