//! The one interface of a source of programs.

use std::sync::Arc;

use afterglow_shader::ir::Program;
use afterglow_shader::{Dialect, SamplerId, Stage, StateVar};
use glam::Vec4;

use crate::base::Result;
use crate::state::Enables;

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

    /// Whether the client's clip planes apply while `vertex`, one of its own programs, is running.
    fn is_clipped_by_planes(&self, _vertex: &Program) -> bool {
        true
    }
}
