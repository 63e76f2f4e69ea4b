//! `ATI_fragment_shader`.

#[derive(Clone, Copy, Default)]
pub(crate) struct Ati {}

#[derive(Clone, Copy, Default)]
pub(crate) struct SharedAti {}
