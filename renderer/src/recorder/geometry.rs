//! Where a draw's vertices and indices come from: the batch's streams, or meshes.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::{Dirty, MAX_BATCH_BYTES, Recorder};
use crate::resource::{CONSTANTS_SLOT, VERTICES_SLOT, next_vertices_slot};
use crate::submit::{Op, Step};
use crate::{Error, Mesh, Vec4, VertexLayout};

/// The most vertices that one draw can stream.
pub const MAX_STREAMED_VERTICES: usize = 1 << 18;
/// The same for a shader that [pulls](afterglow_shader::Interface::pulled) attributes. With a whole batch before them,
/// that many of the widest vertices still fit in a storage binding.
pub const MAX_PULLED_VERTICES: usize = 1 << 16;

/// Room in the streams for one draw.
#[derive(Debug)]
pub struct Stream<'a> {
    /// Each has its header already. All of its attributes are to be written.
    pub vertices: &'a mut [u32],
    /// All are to be written. Each is `base` plus the number of a vertex of this draw.
    pub indices: &'a mut [u32],
    /// The index of this draw's first vertex.
    pub base: u32,
}

/// The vertices of a draw.
#[derive(Clone, Copy)]
pub enum VertexData<'a> {
    /// Those of a mesh.
    Stored(&'a Mesh),
    /// Vertices that go in the stream.
    Streamed {
        /// What each holds.
        layout: VertexLayout,
        /// How many there are.
        count: usize,
        /// Writes all their attributes.
        fill: &'a dyn Fn(&mut [u32]),
    },
}

impl VertexData<'_> {
    /// What each vertex holds.
    #[inline]
    pub fn layout(self) -> VertexLayout {
        match self {
            Self::Stored(mesh) => mesh.layout(),
            Self::Streamed { layout, .. } => layout,
        }
    }
}

/// The order in which a draw takes its vertices.
#[derive(Clone)]
pub enum Indices<'a> {
    /// By the indices of a mesh, once for each run. That need not be the mesh which has the vertices.
    Stored(&'a Mesh, &'a [IndexRun]),
    /// By indices that go in the stream.
    Streamed {
        /// How many there are.
        count: usize,
        /// Writes them, given the index of the first vertex.
        fill: &'a dyn Fn(u32, &mut [u32]),
    },
    /// These, in turn.
    Consecutive(Range<u32>),
}

/// The first indices of a mesh.
#[derive(Clone, Copy, Debug)]
pub struct IndexRun {
    /// How many.
    pub count: u32,
    /// What is added to each.
    pub base_vertex: i32,
}

/// What has last been put in the batch's streams.
#[derive(Default)]
pub(super) struct StreamTail {
    /// The index of the next vertex, in the layout in force.
    next_vertex: u32,
    /// The words of the last vertices that [`Recorder::draw`] streamed.
    vertices: Range<usize>,
    /// The last indices that it streamed, unless the executor may move them.
    indices: Range<usize>,
}

impl Recorder {
    /// Draws what `fill` writes into the streams. It is not called for a draw that can have no effect.
    ///
    /// `layout` is a [merging](VertexLayout::merging) one. If nothing but the record has changed since the last draw, the
    /// two become one GPU draw.
    #[inline]
    pub fn draw_small(
        &mut self,
        layout: VertexLayout,
        vertex_count: usize,
        index_count: usize,
        fill: impl FnOnce(Stream<'_>),
    ) {
        let streams = &self.batch.streams;
        let most_bytes = self.head_start.least_size().min(MAX_BATCH_BYTES);
        let is_full = (streams.vertices.len() + streams.indices.len()) * 4 >= most_bytes;
        let is_ready = !is_full && self.dirty.is_empty() && self.vertex_layout == layout;
        if !is_ready && !self.prepare_stream(layout) {
            return;
        }
        if !self.reserve(vertex_count * layout.stride(), index_count) {
            return;
        }
        let streams = &mut self.batch.streams;
        let indices = streams.indices.len() as u32..(streams.indices.len() + index_count) as u32;
        let vertices = streams.vertices.extend(vertex_count * layout.stride());
        write_headers(vertices, layout, vertex_count, self.constants.record_word());
        fill(Stream { vertices, indices: streams.indices.extend(index_count), base: self.tail.next_vertex });
        self.tail.next_vertex += vertex_count as u32;
        match &mut self.pass {
            Some(pass) if self.dirty.is_empty() => pass.draw(indices),
            _ => self.emit_small(indices),
        }
    }

    /// Draws any vertices in any order. `constants` has a value for each of the shader's attributes that they lack.
    ///
    /// Programs draw a surface in several passes from the same arrays. So streamed vertices or indices that only repeat
    /// those of the last call are not sent again.
    ///
    /// A shader that [pulls](afterglow_shader::Interface::pulled) attributes can draw only streamed, merging vertices,
    /// none of whose attributes is narrow.
    pub fn draw(&mut self, vertices: VertexData<'_>, indices: Indices<'_>, constants: &[Vec4]) {
        self.draw_instances(vertices, indices, constants, 1);
    }

    /// [`Self::draw`], several times over. `constants` has its values for each of `instances` in turn.
    ///
    /// For more than one instance, the vertices must have no record word, and the indices only one run.
    pub fn draw_instances(
        &mut self,
        vertices: VertexData<'_>,
        indices: Indices<'_>,
        constants: &[Vec4],
        instances: u32,
    ) {
        let Some(first_vertex) = self.place_vertices(vertices) else { return };
        let mut geometry = self.vertex_buffers(if let VertexData::Stored(mesh) = vertices { Some(mesh) } else { None });
        if !self.vertex_layout.has_record() {
            geometry.push(self.constant_attributes(constants, instances));
        }
        match indices {
            Indices::Stored(mesh, runs) => {
                geometry.push(Op::Indices(Some(mesh.clone())));
                for run in runs {
                    let base_vertex = run.base_vertex.wrapping_add_unsigned(first_vertex);
                    self.emit(&geometry, Op::DrawFrom { indices: mesh.locate(run.count), base_vertex, instances });
                }
            }
            Indices::Streamed { count, fill } => {
                let Some(indices) = self.stream_indices(count, |out| fill(first_vertex, out)) else { return };
                geometry.push(Op::Indices(None));
                let draw = if instances == 1 {
                    Op::Draw(indices)
                } else {
                    Op::DrawFrom { indices, base_vertex: 0, instances }
                };
                self.emit(&geometry, draw);
            }
            Indices::Consecutive(Range { start, end }) => {
                self.emit(
                    &geometry,
                    Op::DrawConsecutive { vertices: first_vertex + start..first_vertex + end, instances },
                );
            }
        }
    }

    /// Puts vertices of `layout`, or indices, or both on the GPU. Any recorder of the device can draw them.
    pub fn create_mesh(&mut self, layout: VertexLayout, vertices: &[u32], indices: &[u32]) -> Result<Mesh, Error> {
        self.make_room();
        let mesh = self.device.allocate(|| Mesh::new(&self.device.gpu, layout, vertices, indices))?;
        self.batch.mesh_bytes += mesh.bytes();
        Ok(mesh)
    }

    /// Replaces some of a mesh's vertices, from `first` on. It ends the pass if that [draws](Self::is_drawing) the mesh.
    pub fn update_mesh(&mut self, mesh: &Mesh, first: usize, vertices: &[u32]) -> Result<(), Error> {
        self.make_room();
        let gpu = &self.device.gpu;
        let staged = gpu.make(|| gpu.staged(&[bytemuck::cast_slice(vertices)]))?;
        gpu.counters.lock().uploaded_bytes += size_of_val(vertices) as u64;
        if self.is_drawing(mesh) {
            self.close_pass();
        }
        self.batch.mesh_bytes += size_of_val(vertices);
        let offset = mesh.layout().bytes(first) as u64;
        self.batch.steps.push(Step::UpdateMesh { staged, mesh: mesh.clone(), offset });
        Ok(())
    }

    /// Whether the open pass has drawn the vertices of `mesh`.
    pub fn is_drawing(&self, mesh: &Mesh) -> bool {
        self.pass.as_ref().is_some_and(|pass| pass.draws(mesh))
    }

    /// Prepares a draw of `vertices`, and returns the index of the first. `None` if the draw can have no effect.
    fn place_vertices(&mut self, vertices: VertexData<'_>) -> Option<u32> {
        let (layout, count, fill) = match vertices {
            VertexData::Stored(mesh) => return self.prepare(mesh.layout()).then_some(0),
            VertexData::Streamed { layout, count, fill } => (layout, count, fill),
        };
        if !self.prepare_stream(layout) || !self.reserve(count * layout.stride(), 0) {
            return None;
        }
        let stream = &mut self.batch.streams.vertices;
        let start = stream.len();
        let words = stream.extend(count * layout.stride());
        if layout.has_record() {
            write_headers(words, layout, count, self.constants.record_word());
        }
        fill(words);
        let earlier = self.tail.vertices.clone();
        let is_aligned = earlier.start.is_multiple_of(layout.stride() * self.plan.figure_vertices);
        if !(is_aligned && stream.drop_if_repeats(start, earlier)) {
            self.tail.vertices = start..stream.len();
        }
        Some((self.tail.vertices.start / layout.stride()) as u32)
    }

    /// Returns where the indices lie in their stream, unless there are none or there is no room.
    fn stream_indices(&mut self, count: usize, fill: impl FnOnce(&mut [u32])) -> Option<Range<u32>> {
        if count == 0 || !self.reserve(0, count) {
            return None;
        }
        let stream = &mut self.batch.streams.indices;
        let start = stream.len();
        fill(stream.extend(count));
        // Indices that the executor may move can serve only one draw.
        let placed = if self.plan.is_order_free {
            start..stream.len()
        } else if stream.drop_if_repeats(start, self.tail.indices.clone()) {
            self.tail.indices.clone()
        } else {
            self.tail.indices = start..stream.len();
            start..stream.len()
        };
        Some(placed.start as u32..placed.end as u32)
    }

    /// The ops that bind `mesh`, or else the stream, for the layout and the shader in force.
    fn vertex_buffers(&self, mesh: Option<&Mesh>) -> ArrayVec<Op, 4> {
        let layout = self.vertex_layout;
        let mut ops = ArrayVec::new();
        ops.push(Op::Vertices { slot: VERTICES_SLOT, mesh: mesh.cloned(), skipped_bytes: 0 });
        if self.plan.reads_next_vertex {
            let skipped_bytes = layout.bytes(1) as u32;
            ops.push(Op::Vertices { slot: next_vertices_slot(layout), mesh: mesh.cloned(), skipped_bytes });
        }
        ops
    }

    /// The op that binds the record word and `constants`. Draws with the same ones share them, and so can merge.
    fn constant_attributes(&mut self, constants: &[Vec4], instances: u32) -> Op {
        let parameters = &mut self.batch.streams.parameters;
        let record = [f32::from_bits(self.constants.record_word()), 0.0, 0.0, 0.0];
        let width = constants.len() / instances as usize;
        let start = parameters.len();
        for instance in 0..instances as usize {
            parameters.push(record);
            parameters.extend_from_slice(&constants[instance * width..][..width]);
        }
        // They are compared as bits, since they may be integers.
        let (earlier, added) = parameters.split_at(start);
        let added_len = added.len();
        if bytemuck::cast_slice::<_, u32>(earlier).ends_with(bytemuck::cast_slice(added)) {
            parameters.truncate(start);
        }
        Op::Parameters { slot: CONSTANTS_SLOT, offset: (parameters.len() - added_len) as u32 }
    }

    /// Returns false if memory has run out, which the device then reports.
    #[inline]
    fn reserve(&mut self, words: usize, indices: usize) -> bool {
        let reserved = self.batch.streams.reserve(words, indices);
        reserved.map_err(|error| self.device.gpu.note_dropped_work(error.into())).is_ok()
    }

    #[inline(never)]
    fn prepare_stream(&mut self, layout: VertexLayout) -> bool {
        if !self.prepare(layout) {
            return false;
        }
        // Starting on a multiple of the stride lets every layout share one binding of the stream.
        let alignment = layout.stride() * self.plan.figure_vertices;
        if !self.reserve(alignment, 0) {
            return false;
        }
        let vertices = &mut self.batch.streams.vertices;
        let start = vertices.len().next_multiple_of(alignment);
        vertices.extend(start - vertices.len());
        self.tail.next_vertex = (start / layout.stride()) as u32;
        true
    }

    #[inline(never)]
    fn emit_small(&mut self, indices: Range<u32>) {
        if indices.is_empty() {
            return;
        }
        let mut geometry = self.vertex_buffers(None);
        geometry.push(Op::Indices(None));
        self.emit(&geometry, Op::Draw(indices));
        if self.plan.is_plain() && self.merges {
            self.dirty -= Dirty::GEOMETRY;
        }
    }
}

#[inline]
fn write_headers(vertices: &mut [u32], layout: VertexLayout, count: usize, record_word: u32) {
    for vertex in 0..count {
        vertices[vertex * layout.stride()] = record_word;
    }
}
