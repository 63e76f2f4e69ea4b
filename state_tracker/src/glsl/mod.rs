//! GLSL shaders and programs.

#[derive(Clone, Copy, Default)]
pub(crate) struct Glsl {}

#[derive(Clone, Copy, Default)]
pub(crate) struct SharedGlsl {}
