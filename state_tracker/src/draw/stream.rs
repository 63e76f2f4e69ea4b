//! Gives the renderer a draw's vertices and indices, once it is prepared for them.

use afterglow_renderer::{
    IndexRun, Indices, MAX_PULLED_VERTICES, MAX_STREAMED_VERTICES, Mesh, Stream, VertexData, VertexLayout,
};
use afterglow_shader::{Attribute, AttributeSet};

use glam::Vec4;

use super::instanced::instance_value;
use super::{GpuPath, KEPT_INDICES, SMALL_DRAW};
use crate::base::{Result, heap};
use crate::derive::{DrawKind, GpuShape, Snapshot};
use crate::state::ProvokingVertex;
use crate::vertices::{CopyShape, Draw, Elements, Part, Primitive, VertexSource, Vertices};

impl GpuPath {
    /// Adds a primitive's vertices to the open batch, as a list of points or of triangles.
    #[inline]
    pub fn stream_primitive(
        &mut self,
        gl: &Snapshot,
        draw: Draw<impl VertexSource>,
        convention: ProvokingVertex,
    ) -> Result {
        let Draw { primitive, source, elements } = draw;
        if self.is_large && source.count() <= self.most_streamed_vertices() {
            let layout = self.streamed_layout(gl, source);
            let fill = |out: &mut [u32]| source.interleave(layout, gl.current, out);
            self.draw_part(
                gl,
                VertexData::Streamed { layout, count: source.count(), fill: &fill },
                draw.part(),
                convention,
            );
            return Ok(());
        }
        let index_count = primitive.index_count(elements.len());
        self.stream(gl, source, index_count, |base, out| primitive.assemble(elements, convention, base, out))
    }

    /// Draws a list of triangles, or of points, that is already in clip space.
    pub fn draw_expanded(&mut self, gl: &Snapshot, vertices: &Vertices, indices: &[u32]) -> Result {
        if self.output.reads_target() {
            return self.draw_expanded_in_order(gl, vertices, indices);
        }
        self.stream_assembled(gl, vertices, indices)
    }

    /// Draws a list of triangles, or of points, which may have to become squares.
    fn stream_assembled(&mut self, gl: &Snapshot, vertices: &Vertices, indices: &[u32]) -> Result {
        if self.shape != GpuShape::Squares {
            return self.stream_indexed(gl, vertices, indices);
        }
        let points = Part { primitive: Primitive::Points, elements: Elements::Indexed(indices), first_vertex: 0 };
        self.stream_copies(gl, self.copying(gl, CopyShape::Squares), vertices, [points])
    }

    /// Adds vertices, and the assembled indices into them, to the open batch.
    #[inline]
    pub fn stream_indexed(&mut self, gl: &Snapshot, source: &impl VertexSource, indices: &[u32]) -> Result {
        self.stream(gl, source, indices.len(), |base, out| {
            for (out, index) in out.iter_mut().zip(indices) {
                *out = base + index;
            }
        })
    }

    /// Adds vertices to the open batch. `assemble` writes the indices, given that of the first vertex.
    #[inline]
    pub fn stream(
        &mut self,
        gl: &Snapshot,
        source: &impl VertexSource,
        index_count: usize,
        assemble: impl Fn(u32, &mut [u32]),
    ) -> Result {
        let count = source.count();
        if count > self.most_streamed_vertices() {
            let mut indices = heap::zeroed(index_count)?;
            assemble(0, &mut indices);
            return self.draw_beyond_batch(gl, source, &indices);
        }
        if count > SMALL_DRAW || self.is_large {
            self.stream_with(gl, source, Indices::Streamed { count: index_count, fill: &assemble });
            return Ok(());
        }
        let layout = self.streamed_layout(gl, source);
        self.recorder.draw_small(layout, count, index_count, |Stream { vertices, indices, base }| {
            source.interleave(layout, gl.current, vertices);
            assemble(base, indices);
        });
        Ok(())
    }

    /// Adds no more than [`Self::most_streamed_vertices`] to the open batch, and draws them by any `indices`.
    pub fn stream_with(&mut self, gl: &Snapshot, source: &impl VertexSource, indices: Indices) {
        let layout = self.streamed_layout(gl, source);
        let fill = |out: &mut [u32]| source.interleave(layout, gl.current, out);
        self.draw(gl, VertexData::Streamed { layout, count: source.count(), fill: &fill }, indices);
    }

    #[inline]
    fn streamed_layout(&self, gl: &Snapshot, source: &impl VertexSource) -> VertexLayout {
        let attributes = self.attributes();
        // What the CPU has transformed can have any values. One layout for all of it saves pipelines.
        let is_transformed = matches!(self.kind, DrawKind::Expanded(_) | DrawKind::Pixels(_));
        if self.shaders.pulls_attributes || is_transformed {
            VertexLayout::merging(attributes, AttributeSet::EMPTY)
        } else if self.is_large && !(attributes & source.attributes()).is_empty() {
            source.plain_layout(attributes, gl.current)
        } else {
            VertexLayout::merging(attributes, source.narrow(attributes, gl.current))
        }
    }

    /// How many vertices one draw can add to a batch.
    #[inline]
    pub fn most_streamed_vertices(&self) -> usize {
        if self.shaders.pulls_attributes { MAX_PULLED_VERTICES } else { MAX_STREAMED_VERTICES }
    }

    /// Draws more vertices than fit in a batch: from a mesh that serves this one draw, or else a part at a time.
    #[cold]
    fn draw_beyond_batch(&mut self, gl: &Snapshot, source: &impl VertexSource, indices: &[u32]) -> Result {
        let attributes = self.attributes() | AttributeSet::of(Attribute::Position);
        let layout = source.plain_layout(attributes, gl.current);
        let mesh_bytes = layout.bytes(source.count()).saturating_add(size_of_val(indices));
        let can_be_mesh = !self.shaders.pulls_attributes && !layout.attributes().is_empty();
        if can_be_mesh && mesh_bytes as u64 <= self.recorder.device().limits().mesh_bytes {
            let mesh = self.create_mesh(gl, source, attributes, indices)?;
            self.draw_mesh(gl, &mesh);
            return Ok(());
        }
        let data = source.collect(attributes, gl.current)?;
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
        let in_turn = Vec::from_iter(0..indices.len() as u32);
        self.stream_assembled(gl, &Vertices { data: &data, ..*vertices }, &in_turn)
    }

    /// Puts those of `attributes` that the vertices have, and their indices if there are any, on the GPU.
    pub fn create_mesh(
        &mut self,
        gl: &Snapshot,
        source: &impl VertexSource,
        attributes: AttributeSet,
        indices: &[u32],
    ) -> Result<Mesh> {
        let layout = source.plain_layout(attributes, gl.current);
        Ok(self.recorder.create_mesh(layout, &source.pack(layout, gl.current)?, indices)?)
    }

    /// Draws a mesh by its own indices.
    pub fn draw_mesh(&mut self, gl: &Snapshot, mesh: &Mesh) {
        let all = IndexRun { count: mesh.index_count(), base_vertex: 0 };
        self.draw(gl, VertexData::Stored(mesh), Indices::Stored(mesh, &[all]));
    }

    /// Draws points or polygons from `vertices`. A long primitive that takes them in turn uploads no indices.
    pub fn draw_part(&mut self, gl: &Snapshot, vertices: VertexData, part: Part, convention: ProvokingVertex) {
        let Part { primitive, elements, first_vertex } = part;
        if let Elements::Sequence(count @ KEPT_INDICES..) = elements {
            if primitive == Primitive::Points {
                return self.draw(gl, vertices, Indices::Consecutive(first_vertex..first_vertex + count as u32));
            }
            // Those may come in several runs, between which instances would not stay in order.
            if gl.instances.count == 1
                && let Some(kept) =
                    self.sequences.get(&mut self.recorder, primitive, convention, first_vertex as usize, count)
            {
                return self.draw(gl, vertices, Indices::Stored(&kept.mesh, &kept.runs));
            }
        }
        let fill =
            |base: u32, out: &mut [u32]| primitive.assemble(elements, convention, base.wrapping_add(first_vertex), out);
        self.draw(gl, vertices, Indices::Streamed { count: primitive.index_count(elements.len()), fill: &fill });
    }

    /// Draws any vertices. The attributes that they lack take their current values.
    pub fn draw(&mut self, gl: &Snapshot, vertices: VertexData, indices: Indices) {
        let provoked = self.provoked_inputs(gl);
        let lacking = (self.attributes() - vertices.layout().attributes()).iter();
        let sources = lacking.map(|input| provoked.source_of(input).unwrap_or(input));
        self.lacking.clear();
        self.lacking.extend(sources.clone().map(|attribute| gl.current.get(attribute)));
        for instance in gl.instances.numbers().skip(1) {
            self.lacking.extend(sources.clone().map(|attribute| instance_value(gl, attribute, instance)));
        }
        self.recorder.draw_instances(vertices, indices, bytemuck::cast_slice(&self.lacking), gl.instances.count);
    }
}
