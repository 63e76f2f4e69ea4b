//! The hooks that `draw` has yet to provide.
#![allow(unused)]
use crate::{Context, Result};
use afterglow_shader::{AttributeSet, StateVar, ir::Program};
impl crate::draw::Derived {
    pub fn has_vertex_program(&self) -> bool {
        false
    }
}
impl Context {
    pub(crate) fn vertex_program(&mut self) -> Result<std::sync::Arc<Program>> {
        Err(invalid_operation!("drawing is not written yet"))
    }
    pub(crate) fn state_var(&mut self, var: StateVar) -> glam::Vec4 {
        glam::Vec4::ZERO
    }
    pub(crate) fn is_multisampled(&self) -> bool {
        false
    }
    pub(crate) fn prepare_expanded(&mut self, expansion: super::Expansion) -> Result<AttributeSet> {
        Ok(AttributeSet::EMPTY)
    }
    pub(crate) fn draw_expanded(&mut self, vertices: &crate::vertex::Vertices, indices: &[u32]) -> Result {
        Ok(())
    }
}
