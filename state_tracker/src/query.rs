//! Occlusion queries.

#[derive(Clone, Copy, Default)]
pub(crate) struct Queries {}
