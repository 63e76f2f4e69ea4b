//! Evaluators.

#[derive(Clone, Copy, Default)]
pub(crate) struct Grids {}

#[derive(Default)]
pub(crate) struct Evaluators {
    pub grids: Grids,
}
