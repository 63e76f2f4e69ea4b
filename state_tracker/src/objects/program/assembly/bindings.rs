//! What a context keeps for assembly programs: the bound ones, the environment parameters and the last error.

use std::ffi::{CStr, CString};
use std::sync::Arc;

use afterglow_shader::assembly::{Assembly as Parsed, ENV_PARAMETERS, Parameter, Register};
use afterglow_shader::ir::Program;
use afterglow_shader::{Dialect, Stage, StateVar};
use glam::Vec4;

use super::{AssemblyCode, AssemblyObject, EnvParameters, ProgramTarget, SharedAssembly, Tracking, parameter_range};
use crate::base::{Enumerant, Result};
use crate::objects::program::{ProgramRules, ProgramSource};
use crate::state::{Capability, Dirty, Enables, Matrices};
use crate::vertices::Aliases;

/// What a context keeps for a target that programs are bound to.
pub(crate) struct TargetState {
    default: Arc<AssemblyObject>,
    pub bound: Arc<AssemblyObject>,
    /// The code of `bound`, so that draws take no lock. Another context's change shows at the next binding.
    pub code: Option<Arc<AssemblyCode>>,
}

impl TargetState {
    fn new(target: ProgramTarget) -> Self {
        let default = AssemblyObject::new(0, target);
        Self { bound: default.clone(), default, code: None }
    }
}

/// A context's assembly programs.
pub(crate) struct Assembly {
    /// By [`ProgramTarget`], the last of which has no binding.
    targets: [TargetState; 3],
    /// By stage.
    environments: [EnvParameters; 2],
    pub tracking: Tracking,
    /// Those of the bound vertex program. Every attribute command asks for them.
    pub aliases: Aliases,
    /// Where the last text failed to load, if it did.
    error_position: Option<usize>,
    /// Why it failed, or else the warnings about it.
    error_string: CString,
}

impl Default for Assembly {
    fn default() -> Self {
        Self {
            targets: [ProgramTarget::Vertex, ProgramTarget::Fragment, ProgramTarget::FragmentNv].map(TargetState::new),
            environments: Default::default(),
            tracking: Tracking::default(),
            aliases: Aliases::default(),
            error_position: None,
            error_string: CString::default(),
        }
    }
}

impl Assembly {
    #[inline]
    pub fn target(&self, target: ProgramTarget) -> Result<&TargetState> {
        self.targets.get(target as usize).ok_or_else(|| invalid_enum!("no program is bound to {}", target.name()))
    }

    /// Binds the program that has `name` among `shared`, which is made if this is its first binding.
    pub fn bind(&mut self, target: ProgramTarget, name: u32, shared: &SharedAssembly) -> Result<Dirty> {
        let state = self.target(target)?;
        let object = if name == 0 { state.default.clone() } else { AssemblyObject::named(name, target, shared)? };
        Ok(self.bind_object(object))
    }

    fn bind_object(&mut self, object: Arc<AssemblyObject>) -> Dirty {
        let code = object.code();
        if object.target == ProgramTarget::Vertex {
            self.aliases = code.as_ref().map(|code| code.aliases).unwrap_or_default();
        }
        let state = &mut self.targets[object.target as usize];
        let same_code = code.as_ref().map(Arc::as_ptr) == state.code.as_ref().map(Arc::as_ptr);
        state.bound = object;
        state.code = code;
        if same_code { Dirty::PARAMETERS } else { Dirty::PROGRAMS | Dirty::PARAMETERS }
    }

    /// The target that `object` is bound to.
    fn binding_of(&self, object: &Arc<AssemblyObject>) -> Option<&TargetState> {
        self.targets.iter().find(|state| Arc::ptr_eq(&state.bound, object))
    }

    /// Puts the default program in the place of one that has been deleted, if that is bound.
    pub fn unbind(&mut self, deleted: &Arc<AssemblyObject>) -> Dirty {
        let default = self.binding_of(deleted).map(|state| state.default.clone());
        default.map_or(Dirty::empty(), |default| self.bind_object(default))
    }

    /// Compiles a text for program `name`, and keeps the messages for `glGet`.
    pub fn compile(&mut self, target: ProgramTarget, name: u32, text: &[u8], dialect: Dialect) -> Result<AssemblyCode> {
        let name = format!("program {name}");
        let (mut parsed, warnings) = match Parsed::parse_in(dialect, target.stage(), text) {
            Ok(loaded) => loaded,
            Err(error) => return Err(self.refuse(error.position(), &error.render(&name, text))),
        };
        let language = parsed.options.language;
        let proper_target = ProgramTarget::of(parsed.stage, language);
        // NVIDIA's driver loads its own fragment programs under ARB's target too.
        if dialect == Dialect::Lenient
            && (proper_target, target) == (ProgramTarget::FragmentNv, ProgramTarget::Fragment)
        {
            read_arb_locals(&mut parsed);
        } else if proper_target != target {
            let header = language.header(parsed.stage);
            return Err(self.refuse(0, &format!("a `{header}` program is for {}", proper_target.name())));
        }
        let warnings: String = warnings.iter().map(|warning| warning.render(&name, text)).collect();
        self.report(None, &warnings);
        Ok(AssemblyCode::new(text, parsed))
    }

    /// Gives a program new code, which takes effect at once if the program is bound.
    pub fn install(&mut self, object: Arc<AssemblyObject>, code: AssemblyCode) -> Dirty {
        object.set_code(code);
        if self.binding_of(&object).is_some() { self.bind_object(object) } else { Dirty::empty() }
    }

    /// `PROGRAM_ERROR_POSITION_ARB`
    pub fn error_position(&self) -> i32 {
        self.error_position.map_or(-1, |position| position as i32)
    }

    /// `PROGRAM_ERROR_STRING_ARB`
    pub fn error_string(&self) -> &CStr {
        &self.error_string
    }

    fn refuse(&mut self, position: usize, message: &str) -> crate::Error {
        self.report(Some(position), message);
        invalid_operation!("the text does not load:\n{}", self.error_string.to_string_lossy().trim_end())
    }

    fn report(&mut self, error_position: Option<usize>, message: &str) {
        self.error_position = error_position;
        // The message quotes the program's text, which may hold a NUL that a C string cannot.
        self.error_string = CString::new(message.replace('\0', " ")).unwrap_or_default();
    }

    /// The stage whose environment parameters `target` names.
    #[inline]
    fn environment_of(target: ProgramTarget) -> Result<Stage> {
        match target {
            ProgramTarget::Vertex | ProgramTarget::Fragment => Ok(target.stage()),
            _ => Err(invalid_enum!("{} has no environment parameters", target.name())),
        }
    }

    pub fn environment(&self, target: ProgramTarget, index: u32) -> Result<Vec4> {
        let parameters = &self.environments[Self::environment_of(target)? as usize];
        Ok(parameters.get(parameter_range(index, 1, ENV_PARAMETERS)?.start))
    }

    /// Sets the environment parameters from `first` on.
    #[inline]
    pub fn set_environment(&mut self, target: ProgramTarget, first: u32, values: &[[f32; 4]]) -> Result<Dirty> {
        let stage = Self::environment_of(target)?;
        let range = parameter_range(first, values.len(), ENV_PARAMETERS)?;
        if stage == Stage::Vertex {
            self.tracking.require_untracked(range.clone())?;
        }
        Ok(self.environments[stage as usize].store(range, values))
    }

    /// Brings the parameters that track matrices up to date, if `dirty` says that a matrix has changed.
    #[inline]
    pub fn follow_matrices(&mut self, matrices: &Matrices, dirty: &mut Dirty) {
        if !self.tracking.is_unused() && dirty.intersects(Dirty::MATRICES | Dirty::TEXTURE_MATRICES) {
            *dirty |= self.tracking.update(matrices, &mut self.environments[Stage::Vertex as usize]);
        }
    }

    /// Runs a vertex state program, with `argument` as its one attribute.
    pub fn execute(&mut self, object: &AssemblyObject, argument: Vec4) -> Result<Dirty> {
        let code = object.code();
        let Some(program) = code.as_ref().and_then(|code| code.state_program.as_ref()) else {
            return Err(invalid_operation!("program {} is not a vertex state program", object.name));
        };
        let mut program = program.lock();
        let written: Vec<_> = program.written().iter().map(|&index| usize::from(index)).collect();
        written.iter().try_for_each(|&index| self.tracking.require_untracked(index..index + 1))?;

        let values = program.run(argument, |var| self.parameter(var).unwrap_or_default());
        let mut dirty = Dirty::empty();
        for (index, value) in written.into_iter().zip(values) {
            dirty |= self.environments[Stage::Vertex as usize].store(index..index + 1, &[value.into()]);
        }
        Ok(dirty)
    }

    /// The enabled target of `stage`. ARB's fragment program takes precedence over NVIDIA's.
    #[inline]
    fn enabled(&self, stage: Stage, enables: &Enables) -> Option<&TargetState> {
        let target = match stage {
            Stage::Vertex if enables.has(Capability::VertexProgram) => ProgramTarget::Vertex,
            Stage::Fragment if enables.has(Capability::FragmentProgram) => ProgramTarget::Fragment,
            Stage::Fragment if enables.has(Capability::FragmentProgramNv) => ProgramTarget::FragmentNv,
            _ => return None,
        };
        Some(&self.targets[target as usize])
    }
}

impl ProgramSource for Assembly {
    #[inline]
    fn program(&self, stage: Stage, enables: &Enables) -> Result<Option<Arc<Program>>> {
        let Some(TargetState { bound, code, .. }) = self.enabled(stage, enables) else { return Ok(None) };
        match code {
            Some(code) => Ok(Some(code.program.clone())),
            None => Err(invalid_operation!(
                "{} is enabled, and program {} has no valid text",
                bound.target.name(),
                bound.name
            )),
        }
    }

    #[inline]
    fn parameter(&self, var: StateVar) -> Option<Vec4> {
        let local = |target: ProgramTarget, index: u16| self.targets[target as usize].bound.locals.get(index.into());
        let value = match var {
            StateVar::Env(stage, index) => self.environments[stage as usize].get(index.into()),
            StateVar::Local(Stage::Vertex, index) => local(ProgramTarget::Vertex, index),
            StateVar::Local(Stage::Fragment, index) => local(ProgramTarget::Fragment, index),
            StateVar::NvLocal(index) => local(ProgramTarget::FragmentNv, index),
            _ => return None,
        };
        Some(finite(value))
    }

    fn rules(&self, stage: Stage, enables: &Enables) -> ProgramRules {
        self.enabled(stage, enables).and_then(|state| state.code.as_ref()).map(|code| code.rules).unwrap_or_default()
    }
}

/// Makes a `!!FP1.0` program read the local parameters of the program that is bound to ARB's target.
fn read_arb_locals(parsed: &mut Parsed) {
    for source in parsed.instructions.iter_mut().flat_map(|instruction| &mut instruction.sources) {
        if let Register::Parameter(Parameter::State(var)) = &mut source.register
            && let StateVar::NvLocal(index) = *var
        {
            *var = StateVar::Local(Stage::Fragment, index);
        }
    }
}

/// Turns infinities into the largest floats, so that zero times a parameter is zero with no test in the shader.
#[inline]
fn finite(value: Vec4) -> Vec4 {
    Vec4::select(value.abs().cmpeq(Vec4::INFINITY), Vec4::MAX.copysign(value), value)
}
