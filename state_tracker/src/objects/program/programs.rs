//! A context's sources of programs, and the choice of what each stage runs.

use std::sync::Arc;

use afterglow_shader::ir::Program;
use afterglow_shader::{Dialect, SamplerId, Stage, StateVar};
use glam::Vec4;

use super::{ProgramRules, ProgramSource, StageProgram};
use crate::base::{Result, SweptCache};
use crate::objects::program::assembly::Assembly;
use crate::objects::program::ati::Ati;
use crate::objects::program::glsl::Glsl;
use crate::state::{Capability, Dirty, Enables};
use crate::vertices::Aliases;

#[derive(Default)]
pub(crate) struct Programs {
    pub glsl: Glsl,
    pub assembly: Assembly,
    pub ati: Ati,
    /// What the last [`Self::choose`] chose.
    pub active: ActivePrograms,
    /// Programs that have been active, by address, so that switching back to one does not scan its instructions again.
    known: SweptCache<usize, StageProgram, 4096>,
}

/// The programs that run in place of fixed function.
#[derive(Default)]
pub(crate) struct ActivePrograms {
    vertex: Option<StageProgram>,
    fragment: Option<StageProgram>,
    pub rules: ProgramRules,
    /// The vertex program writes no colour, and has been made to write the current one for fixed function.
    pub supply_current_color: bool,
}

impl ActivePrograms {
    #[inline]
    pub fn get(&self, stage: Stage) -> Option<&StageProgram> {
        match stage {
            Stage::Vertex => self.vertex.as_ref(),
            Stage::Fragment => self.fragment.as_ref(),
        }
    }

    #[inline]
    pub fn has(&self, stage: Stage) -> bool {
        self.get(stage).is_some()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &StageProgram> {
        self.vertex.iter().chain(&self.fragment)
    }
}

/// A program, and what its source says of it.
struct Choice {
    rules: ProgramRules,
    program: Arc<Program>,
}

impl Programs {
    /// Every source. Of two that are in use for a stage, the earlier wins.
    #[inline(always)]
    fn sources(&self) -> [&dyn ProgramSource; 3] {
        [&self.glsl, &self.assembly, &self.ati]
    }

    /// Brings [`Self::active`] up to date, and returns what else that makes dirty.
    pub fn choose(&mut self, enables: &Enables) -> Result<Dirty> {
        let vertex = self.first_in_use(Stage::Vertex, enables)?;
        let fragment = self.first_in_use(Stage::Fragment, enables)?;
        let rules = vertex.iter().chain(&fragment).map(|choice| choice.rules).collect();
        let overridden = if rules == self.active.rules { Dirty::empty() } else { Dirty::TRANSFORM | Dirty::FOG };
        let vertex = vertex.map(|choice| choice.program);
        let fragment = fragment.map(|choice| choice.program);

        let vertex = vertex.map(|program| self.stage_program(program));
        let fragment = fragment.map(|program| self.stage_program(program));

        let with_color = match (&vertex, &fragment) {
            (Some(vertex), None) => vertex.with_current_color().cloned(),
            _ => None,
        };
        let supply_current_color = with_color.is_some();
        let vertex = with_color.or(vertex);
        self.active = ActivePrograms { vertex, fragment, rules, supply_current_color };
        Ok(overridden)
    }

    /// Those of the vertex program in use, whether or not it has been [chosen](Self::choose) yet.
    #[inline]
    pub fn aliases(&self, enables: &Enables) -> Aliases {
        let has_shader = || self.glsl.executable().is_some_and(|executable| executable.vertex.is_some());
        if enables.has(Capability::VertexProgram) && !has_shader() { self.assembly.aliases } else { Aliases::default() }
    }

    #[inline]
    fn first_in_use(&self, stage: Stage, enables: &Enables) -> Result<Option<Choice>> {
        for source in self.sources() {
            if let Some(program) = source.program(stage, enables)? {
                return Ok(Some(Choice { rules: source.rules(stage, enables), program }));
            }
        }
        Ok(None)
    }

    /// `program` with what draws ask about it, from the cache if it is there.
    fn stage_program(&mut self, program: Arc<Program>) -> StageProgram {
        let address = Arc::as_ptr(&program).addr();
        if let Some(known) = self.known.get(&address) {
            return known.clone();
        }
        let new = StageProgram::new(program);
        // An entry is dead once the cache is the only owner of its program.
        self.known.insert(address, new.clone(), |_, known| Arc::strong_count(&known.program) > 1);
        new
    }

    /// Refuses a draw that a source's programs cannot make.
    pub fn validate(&self, enables: &Enables, dialect: Dialect) -> Result {
        self.sources().into_iter().try_for_each(|source| source.validate(enables, dialect))
    }

    /// The value of a uniform, a program parameter or a constant.
    #[inline]
    pub fn parameter(&self, var: StateVar) -> Vec4 {
        self.sources().into_iter().find_map(|source| source.parameter(var)).unwrap_or_default()
    }

    /// The texture image unit that a sampler of an active program reads.
    #[inline]
    pub fn sampler_unit(&self, sampler: SamplerId) -> Option<usize> {
        match sampler {
            SamplerId::Unit(unit) => Some(unit.into()),
            _ => self.sources().into_iter().find_map(|source| source.sampler_unit(sampler)),
        }
    }
}
