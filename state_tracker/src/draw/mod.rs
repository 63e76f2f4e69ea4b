//! From state to shaders, pipelines and constants.
#![allow(unused)]
use crate::vertex::*;
use crate::{Context, Result};
use afterglow_renderer::{Indices, Mesh, Topology};
use afterglow_shader::AttributeSet;
pub(crate) const SMALL_DRAW: usize = 128;
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Route {
    Direct(Order),
    Cpu,
}
#[derive(Default)]
pub(crate) struct Derived {
    pub vertex_materials: AttributeSet,
}
impl Derived {
    pub fn inputs(&self) -> AttributeSet {
        AttributeSet::EMPTY
    }
    pub fn has_fixed_lighting(&self) -> bool {
        false
    }
}
impl Context {
    pub(crate) fn prepare(&mut self, topology: Topology) -> Result<Route> {
        Ok(Route::Cpu)
    }
    pub(crate) fn draw(&mut self, primitive: Primitive, source: &impl VertexSource, elements: Elements) -> Result {
        Ok(())
    }
    pub(crate) fn draw_mesh(&mut self, mesh: &Mesh, indices: Indices) {}
    pub(crate) fn stream(
        &mut self,
        source: &impl VertexSource,
        count: usize,
        fill: impl FnOnce(u32, &mut [u32]),
    ) -> Result {
        Ok(())
    }
    pub(crate) fn draw_kept_arrays(
        &mut self,
        route: Route,
        primitive: Primitive,
        range: std::ops::Range<usize>,
        indices: Option<&[u32]>,
    ) -> bool {
        false
    }
}
