//! Program objects, and the code that a text loads as.

use std::sync::Arc;

use afterglow_shader::assembly::{
    Assembly as Parsed, LOCAL_PARAMETERS, Language, NV_LOCAL_PARAMETERS, NamedParameter, Resources, StateProgram,
};
use afterglow_shader::ir::{Output, Program};
use afterglow_shader::{Stage, Varying};
use parking_lot::Mutex;

use super::LocalParameters;
use crate::base::{Enumerant, Names, Result};
use crate::objects::program::ProgramRules;
use crate::vertices::Aliases;

gl_enum! {
    /// A kind of assembly program.
    pub enum ProgramTarget {
        Vertex = VERTEX_PROGRAM_ARB,
        Fragment = FRAGMENT_PROGRAM_ARB,
        FragmentNv = FRAGMENT_PROGRAM_NV,
        /// These are never bound, but executed by name.
        VertexState = VERTEX_STATE_PROGRAM_NV,
    }

    /// How a program's text is encoded.
    pub enum ProgramFormat { Ascii = PROGRAM_FORMAT_ASCII_ARB }
}

impl ProgramTarget {
    #[inline]
    pub(crate) fn stage(self) -> Stage {
        match self {
            Self::Vertex | Self::VertexState => Stage::Vertex,
            Self::Fragment | Self::FragmentNv => Stage::Fragment,
        }
    }

    /// The one that takes programs of `stage` in `language`.
    pub(super) fn of(stage: Stage, language: Language) -> Self {
        match (stage, language) {
            (_, Language::VertexState) => Self::VertexState,
            (_, Language::Fragment1) => Self::FragmentNv,
            (Stage::Vertex, _) => Self::Vertex,
            (Stage::Fragment, _) => Self::Fragment,
        }
    }

    /// How many local parameters its programs have that go by number.
    #[inline]
    pub(crate) fn local_parameters(self) -> usize {
        const { assert!(2 * NV_LOCAL_PARAMETERS <= LOCAL_PARAMETERS, "the named ones need room too") };
        if self == Self::FragmentNv { NV_LOCAL_PARAMETERS } else { LOCAL_PARAMETERS }
    }

    /// Refuses it, unless it is the one that a command takes.
    #[inline]
    pub(crate) fn require(self, wanted: Self) -> Result {
        if self == wanted { Ok(()) } else { Err(invalid_enum!("the target must be {}", wanted.name())) }
    }
}

/// The named programs of a share group. All targets have one namespace.
pub(crate) type SharedAssembly = Mutex<Names<Arc<AssemblyObject>>>;

pub(crate) struct AssemblyObject {
    pub name: u32,
    pub target: ProgramTarget,
    code: Mutex<Option<Arc<AssemblyCode>>>,
    pub locals: LocalParameters,
}

impl AssemblyObject {
    pub(super) fn new(name: u32, target: ProgramTarget) -> Arc<Self> {
        Arc::new(Self { name, target, code: Mutex::default(), locals: LocalParameters::default() })
    }

    /// The program that has `name` among `shared`, which is made if there is none.
    pub fn named(name: u32, target: ProgramTarget, shared: &SharedAssembly) -> Result<Arc<Self>> {
        let object = shared.lock().get_or_create(name, || Self::new(name, target)).clone();
        if object.target != target {
            return Err(invalid_operation!("program {name} belongs to {}", object.target.name()));
        }
        Ok(object)
    }

    pub fn code(&self) -> Option<Arc<AssemblyCode>> {
        self.code.lock().clone()
    }

    pub(super) fn set_code(&self, code: AssemblyCode) {
        for parameter in &code.named {
            self.locals.set(parameter.index.into(), &[parameter.initial]);
        }
        *self.code.lock() = Some(code.into());
    }

    /// The number among [`Self::locals`] of the parameter that the program declares as `name`.
    pub fn named_parameter(&self, name: &[u8]) -> Result<usize> {
        let Some(code) = self.code().filter(|code| code.language == Language::Fragment1) else {
            return Err(invalid_operation!("program {} is not in a language that has named parameters", self.name));
        };
        match code.named.iter().find(|parameter| parameter.name.as_bytes() == name) {
            Some(parameter) => Ok(parameter.index.into()),
            None => Err(invalid_value!("program {} does not declare `{}`", self.name, name.escape_ascii())),
        }
    }
}

/// A text that has loaded.
pub(crate) struct AssemblyCode {
    pub text: Box<[u8]>,
    pub resources: Resources,
    language: Language,
    pub(super) program: Arc<Program>,
    pub(super) rules: ProgramRules,
    pub(super) aliases: Aliases,
    named: Vec<NamedParameter>,
    /// What runs, if it is a vertex state program.
    pub(super) state_program: Option<Mutex<StateProgram>>,
}

impl AssemblyCode {
    pub(super) fn new(text: &[u8], parsed: Parsed) -> Self {
        let language = parsed.options.language;
        let program = parsed.translate();
        Self {
            text: text.into(),
            resources: parsed.resources,
            language,
            rules: rules(&program, language),
            aliases: Aliases::of(program.attributes()),
            state_program: (language == Language::VertexState).then(|| StateProgram::new(&parsed).into()),
            named: parsed.named,
            program: program.into(),
        }
    }
}

fn rules(program: &Program, language: Language) -> ProgramRules {
    let writes = |varying| program.writes(Output::Varying(varying));
    let mut rules = ProgramRules::empty();
    if program.stage() == Stage::Fragment {
        // NV_fragment_program, section 2.11.
        rules.set(ProgramRules::NO_DEPTH_CLIPPING, language.is_nv() && program.writes(Output::Depth));
        return rules;
    }
    // ARB_vertex_program, section 2.11.
    let is_clipped = program.options.position_invariant || program.writes(Output::PlaneDistances(0));
    rules.set(ProgramRules::NO_CLIP_PLANES, !is_clipped);
    // NV_vertex_program, sections 2.14.1.5 and 3.9.
    if language.is_nv() {
        rules.set(ProgramRules::NO_FOG, !writes(Varying::Fog));
        rules.set(ProgramRules::COLOR_SUM, writes(Varying::SecondaryColor) || writes(Varying::BackSecondaryColor));
    }
    rules
}
