//! Draws of several instances, and draws that add a base vertex to each index.

use afterglow_state_tracker::{Context as Gl, Result, vertices};

use super::array::Indices;
use super::table::{Argument, sized};
use super::{Index, IndexType, Primitive};

impl Indices<'_> {
    /// Fails unless the arrays have what the draw reads.
    fn require(self, gl: &mut Gl, primitive: Primitive, instances: u32, base_vertex: i32) -> Result {
        gl.require_indexed_elements(primitive.convert()?, self.count, self.ty, self.source, instances, base_vertex)
    }

    fn draw_instances(self, gl: &mut Gl, primitive: Primitive, instances: u32, base_vertex: i32) -> Result {
        self.require(gl, primitive, instances, base_vertex)?;
        let Self { count, ty, source } = self;
        gl.draw_elements_instanced_base_vertex(primitive.convert()?, count, ty, source, instances, base_vertex)
    }
}

commands! {
    /// Makes a generic attribute's array advance once in every `divisor` instances. With 0 it advances with each vertex.
    "glVertexAttribDivisor" fn vertex_attrib_divisor(index: u32, divisor: u32);
    /// [`draw_arrays`](Self::draw_arrays) several times. A vertex shader tells the instances apart by `gl_InstanceIDARB`,
    /// or by attributes that have a [divisor](Self::vertex_attrib_divisor).
    "glDrawArraysInstanced" fn draw_arrays_instanced(primitive: Primitive, first: usize, count: usize, instances: u32) = |gl| {
        gl.require_elements(primitive.convert()?, sized(first)?, count, instances)?;
        gl.draw_arrays_instanced(primitive.convert()?, first, count, instances)
    };
    /// [`draw_elements`](Self::draw_elements) several times.
    "glDrawElementsInstanced"
    fn draw_elements_instanced(primitive: Primitive, count: usize, ty: IndexType, offset: usize, instances: u32)
        = |gl| Indices::in_buffer(count, ty, offset)?.draw_instances(gl, primitive, instances, 0);
    /// [`draw_elements_slice`](Self::draw_elements_slice) several times.
    "glDrawElementsInstanced" fn draw_elements_instanced_slice(primitive: Primitive, indices: &[impl Index], instances: u32)
        = |gl| Indices::of_slice(indices).draw_instances(gl, primitive, instances, 0);

    /// [`draw_elements`](Self::draw_elements), with `base_vertex` added to each index. Meshes that share a buffer can
    /// then each count their vertices from 0.
    "glDrawElementsBaseVertex" | "glDrawRangeElementsBaseVertex"
    fn draw_elements_base_vertex(primitive: Primitive, count: usize, ty: IndexType, offset: usize, base_vertex: i32) = |gl| {
        let indices = Indices::in_buffer(count, ty, offset)?;
        indices.require(gl, primitive, 1, base_vertex)?;
        gl.draw_elements_base_vertex(primitive.convert()?, count, indices.ty, indices.source, base_vertex)
    };
    /// [`draw_elements_base_vertex`](Self::draw_elements_base_vertex) several times.
    "glDrawElementsInstancedBaseVertex"
    fn draw_elements_instanced_base_vertex(
        primitive: Primitive, count: usize, ty: IndexType, offset: usize, instances: u32, base_vertex: i32
    ) = |gl| Indices::in_buffer(count, ty, offset)?.draw_instances(gl, primitive, instances, base_vertex);
    /// Makes several calls of [`draw_elements_base_vertex`](Self::draw_elements_base_vertex), each with a count, an
    /// offset and a base vertex.
    "glMultiDrawElementsBaseVertex"
    fn multi_draw_elements_base_vertex(primitive: Primitive, ty: IndexType, draws: &[(usize, usize, i32)]) = |gl| {
        let mut sources = Vec::new();
        let mut base_vertices = Vec::new();
        for &(count, offset, base_vertex) in draws {
            let indices = Indices::in_buffer(count, ty, offset)?;
            indices.require(gl, primitive, 1, base_vertex)?;
            sources.push((count, indices.source));
            base_vertices.push(base_vertex);
        }
        let ty: vertices::IndexType = ty.convert()?;
        gl.multi_draw_elements_base_vertex(primitive.convert()?, ty, &sources, &base_vertices)
    };
}
