//! Gives the renderer a draw's vertices, once it is prepared for them.

use afterglow_renderer::{Indices, MAX_PULLED_VERTICES, MAX_STREAMED_VERTICES, Mesh, Stream, VertexLayout};
use afterglow_shader::{Attribute, AttributeSet, Interface};
use arrayvec::ArrayVec;
use glam::Vec4;

use super::GpuPath;
use crate::base::{Result, heap};
use crate::derive::Snapshot;
use crate::state::ProvokingVertex;
use crate::vertices::{Draw, Elements, VertexSource, Vertices};

impl GpuPath {
    /// Adds a primitive's vertices to the open batch, as a list of points or of triangles.
    #[inline]
    pub fn stream_primitive(
        &mut self,
        gl: &Snapshot,
        draw: Draw<impl VertexSource>,
        provoking: ProvokingVertex,
    ) -> Result {
        let Draw { primitive, source, elements } = draw;
        let index_count = primitive.index_count(elements.len());
        self.stream(gl, source, index_count, |base, out| primitive.assemble(elements, provoking, base, out))
    }

    /// Draws a list of triangles, or of points, that is already in clip space.
    pub fn draw_expanded(&mut self, gl: &Snapshot, vertices: &Vertices, indices: &[u32]) -> Result {
        if self.output.reads_target() {
            return self.draw_expanded_in_order(gl, vertices, indices);
        }
        if self.spreads_points {
            return self.stream_squares(gl, vertices, Elements::Indexed(indices));
        }
        self.stream_indexed(gl, vertices, indices)
    }

    /// Adds vertices, and the assembled indices into them, to the open batch.
    #[inline]
    pub fn stream_indexed(&mut self, gl: &Snapshot, vertices: &Vertices, indices: &[u32]) -> Result {
        self.stream(gl, vertices, indices.len(), |base, out| {
            for (out, index) in out.iter_mut().zip(indices) {
                *out = base + index;
            }
        })
    }

    /// Adds vertices to the open batch. `assemble` writes the indices, given that of the first vertex.
    #[inline]
    fn stream(
        &mut self,
        gl: &Snapshot,
        source: &impl VertexSource,
        index_count: usize,
        assemble: impl FnOnce(u32, &mut [u32]),
    ) -> Result {
        let attributes = self.attributes();
        let count = source.count();
        if count > self.most_streamed_vertices() {
            let mut indices = heap::zeroed(index_count)?;
            assemble(0, &mut indices);
            return self.draw_beyond_batch(gl, source, &indices);
        }
        let current = &gl.state.current;
        self.recorder.draw_streamed(count, index_count, |Stream { vertices, indices, base, record }| {
            let layout = VertexLayout::streamed(attributes);
            let stride = layout.stride();
            // Each vertex starts with the index of its draw's record of constants.
            for vertex in 0..count {
                vertices[vertex * stride] = f32::from_bits(record);
            }
            source.interleave(layout, current, vertices);
            assemble(base, indices);
        });
        Ok(())
    }

    /// How many vertices one draw can add to a batch.
    #[inline]
    fn most_streamed_vertices(&self) -> usize {
        if self.shaders.pulls_attributes { MAX_PULLED_VERTICES } else { MAX_STREAMED_VERTICES }
    }

    /// Draws more vertices than fit in a batch: from a mesh that serves this one draw, or else a part at a time.
    #[cold]
    fn draw_beyond_batch(&mut self, gl: &Snapshot, source: &impl VertexSource, indices: &[u32]) -> Result {
        let attributes = self.attributes() | AttributeSet::of(Attribute::Position);
        let mesh_bytes = VertexLayout::stored(attributes).bytes(source.count()).saturating_add(size_of_val(indices));
        if !self.shaders.pulls_attributes && mesh_bytes as u64 <= self.recorder.device().limits().mesh_bytes {
            let mesh = self.create_mesh(gl, source, attributes, indices)?;
            self.draw_mesh(gl, &mesh, Indices::Stored(0..indices.len() as u32));
            return Ok(());
        }
        let data = source.collect(attributes, &gl.state.current)?;
        let vertices = Vertices { attributes, data: &data, edge_flags: &[] };
        // A multiple of 3 leaves every triangle whole.
        let part_len = MAX_PULLED_VERTICES / 3 * 3;
        indices.chunks(part_len).try_for_each(|part| self.stream_gathered(gl, &vertices, part))
    }

    /// Draws the points or the triangles that `indices` make, and copies only the vertices that they name.
    pub fn stream_gathered(&mut self, gl: &Snapshot, vertices: &Vertices, indices: &[u32]) -> Result {
        let width = vertices.attributes.len();
        let row = |&index: &u32| (0..width).map(move |column| vertices.data.get(index as usize * width + column));
        let data: Vec<Vec4> = indices.iter().flat_map(row).map(|value| value.copied().unwrap_or(Vec4::W)).collect();
        let vertices = Vertices { data: &data, ..*vertices };
        if self.spreads_points {
            self.stream_squares(gl, &vertices, Elements::Sequence(indices.len()))
        } else {
            self.stream_indexed(gl, &vertices, &(0..indices.len() as u32).collect::<Vec<_>>())
        }
    }

    /// Adds each point as the four corners of a square, which the vertex stage spreads.
    pub fn stream_squares(&mut self, gl: &Snapshot, source: &impl VertexSource, elements: Elements) -> Result {
        let attributes = self.attributes();
        let most_points = self.most_streamed_vertices() / 4;
        let points = &mut self.scratch;
        source.collect_into(attributes, &gl.state.current, points)?;
        let floats: &[f32] = bytemuck::cast_slice(points);
        let width = VertexLayout::stored(attributes).stride();
        let stride = VertexLayout::streamed(attributes).stride();
        for first in (0..elements.len()).step_by(most_points) {
            let count = (elements.len() - first).min(most_points);
            self.recorder.draw_streamed(4 * count, 6 * count, |Stream { vertices, indices, base, record }| {
                // The four corners are copies of the point. They differ only in the header, which says which each is.
                for (nth, vertex) in vertices.chunks_exact_mut(stride).enumerate() {
                    let point = elements.get(first + nth / 4) as usize;
                    let corner = nth as u32 % 4;
                    vertex[0] = f32::from_bits(record | corner << Interface::CORNER_SHIFT);
                    vertex[1..].copy_from_slice(&floats[point * width..][..width]);
                }
                for (square, first_corner) in indices.as_chunks_mut().0.iter_mut().zip((base..).step_by(4)) {
                    *square = [0, 1, 2, 2, 1, 3].map(|corner| first_corner + corner);
                }
            });
        }
        Ok(())
    }

    /// Puts `attributes` of the vertices, and their indices if there are any, on the GPU.
    pub fn create_mesh(
        &mut self,
        gl: &Snapshot,
        source: &impl VertexSource,
        attributes: AttributeSet,
        indices: &[u32],
    ) -> Result<Mesh> {
        let vertices = source.collect(attributes, &gl.state.current)?;
        Ok(self.recorder.create_mesh(attributes, bytemuck::cast_slice(&vertices), indices)?)
    }

    /// Draws from a mesh. The attributes that it lacks take their current values.
    pub fn draw_mesh(&mut self, gl: &Snapshot, mesh: &Mesh, indices: Indices) {
        let provoked = self.provoked_inputs(gl);
        let lacking = (self.attributes() - mesh.attributes()).iter();
        let constants: ArrayVec<Vec4, { Attribute::COUNT }> =
            lacking.map(|input| gl.state.current.get(provoked.source_of(input).unwrap_or(input))).collect();
        self.recorder.draw_mesh(mesh, indices, bytemuck::cast_slice(&constants));
    }
}
