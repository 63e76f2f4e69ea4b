//! The one interface of a source of programs.

use std::sync::Arc;

use afterglow_shader::ir::Program;
use afterglow_shader::{Dialect, SamplerId, Stage, StateVar};
use glam::Vec4;

use crate::base::Result;
use crate::state::Enables;

bitflags::bitflags! {
    /// The ways in which a program overrides the state of the fixed stages around it.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(crate) struct ProgramRules: u8 {
        /// The client's clip planes are off.
        const NO_CLIP_PLANES = 1 << 0;
        /// So are the near and the far plane, because the program gives each fragment a depth of its own.
        const NO_DEPTH_CLIPPING = 1 << 1;
        /// Fog is off.
        const NO_FOG = 1 << 2;
        /// The colour sum is on.
        const COLOR_SUM = 1 << 3;
    }
}

/// One of the ways to give GL the code of a stage, with the parameters that the code reads.
pub(super) trait ProgramSource {
    /// What it gives `stage` to run, if it is in use for that stage. It is an error if it is in use and cannot run.
    fn program(&self, stage: Stage, enables: &Enables) -> Result<Option<Arc<Program>>>;

    /// The value of `var`, if that is one of its parameters.
    fn parameter(&self, var: StateVar) -> Option<Vec4>;

    /// The texture image unit that a sampler of its own reads.
    fn sampler_unit(&self, _sampler: SamplerId) -> Option<usize> {
        None
    }

    /// Refuses a draw that its programs cannot make in this state.
    fn validate(&self, _enables: &Enables, _dialect: Dialect) -> Result {
        Ok(())
    }

    /// What differs about the rest of the pipeline while its program for `stage` is running.
    fn rules(&self, _stage: Stage, _enables: &Enables) -> ProgramRules {
        ProgramRules::empty()
    }
}
