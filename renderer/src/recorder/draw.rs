//! Draws, and how they merge.

use std::ops::Range;

use afterglow_shader::AttributeSet;

use super::counter::Claim;
use super::{Dirty, MAX_BATCH_BYTES, Recorder};
use crate::resource::{PipelineKey, VertexSource};
use crate::submit::{Op, Order};
use crate::{Cull, Error, Mesh, PipelineState, Rect, Shader, Topology, Vec4, VertexLayout};

/// The most vertices in one [`Recorder::draw_streamed`].
pub const MAX_STREAMED_VERTICES: usize = 1 << 18;
/// The same for a shader that [pulls](afterglow_shader::Interface::pulled) attributes. With a whole batch before them,
/// that many of the widest vertices still fit in a storage binding.
pub const MAX_PULLED_VERTICES: usize = 1 << 16;

/// Room in the streams for one draw. All of both slices is to be written.
#[derive(Debug)]
pub struct Stream<'a> {
    /// They are [`VertexLayout::streamed`] for the shader's attributes. The header is `f32::from_bits(record | corner << 30)`.
    pub vertices: &'a mut [f32],
    /// Each is `base` plus the number of a vertex of this draw.
    pub indices: &'a mut [u32],
    /// The index of this draw's first vertex.
    pub base: u32,
    /// The word that leads to this draw's record.
    pub record: u32,
}

/// Which vertices of a mesh to draw.
#[derive(Clone, Debug)]
pub enum Indices<'a> {
    /// A range of the mesh's own indices.
    Stored(Range<u32>),
    /// Numbers of the mesh's vertices, each below its vertex count.
    Streamed(&'a [u32]),
}

/// How the state in force is drawn.
#[derive(Default)]
pub(super) struct Plan {
    /// The floats in a streamed vertex.
    stride: usize,
    /// The index of the next streamed vertex, at that stride.
    next_vertex: u32,
    /// A pipeline and a stencil reference for each face, if no one pair serves both.
    faces: Option<[[Op; 2]; 2]>,
    reads_copies: bool,
    footprint: Option<Rect>,
}

impl Recorder {
    /// Draws what `fill` writes into the streams. It is not called for a draw that can have no effect.
    ///
    /// If nothing but the record has changed since the last one, the two become one GPU draw.
    #[inline]
    pub fn draw_streamed(&mut self, vertex_count: usize, index_count: usize, fill: impl FnOnce(Stream<'_>)) {
        let streams = &self.batch.streams;
        let is_full = (streams.vertices.len() + streams.indices.len()) * 4 >= MAX_BATCH_BYTES;
        if is_full || !self.dirty.is_empty() {
            let can_draw = self.prepare_stream();
            if !can_draw {
                return;
            }
        }
        let has_room = self.reserve(vertex_count * self.plan.stride, index_count);
        if !has_room {
            return;
        }
        let streams = &mut self.batch.streams;
        let indices = streams.indices.len() as u32..(streams.indices.len() + index_count) as u32;
        fill(Stream {
            vertices: streams.vertices.extend(vertex_count * self.plan.stride),
            indices: streams.indices.extend(index_count),
            base: self.plan.next_vertex,
            record: self.constants.record_word(),
        });
        self.plan.next_vertex += vertex_count as u32;
        match &mut self.pass {
            Some(pass) if self.dirty.is_empty() => pass.draw(indices),
            _ => self.emit_streamed(indices),
        }
    }

    /// Promises that draws make fragments only within `footprint`, so that one which reads a copy of the target copies
    /// no more than that, and one which is [counted](Self::counter_location) leaves the rest to other queries.
    pub fn set_footprint(&mut self, footprint: Option<Rect>) {
        self.plan.footprint = footprint;
        if self.query.is_some() {
            self.dirty |= Dirty::FOOTPRINT;
        }
    }

    /// Vertices that never change: for each vertex, a vec4 for each of `attributes`. `indices` may be empty.
    /// Any recorder of the device can draw them.
    pub fn create_mesh(&mut self, attributes: AttributeSet, vertices: &[Vec4], indices: &[u32]) -> Result<Mesh, Error> {
        self.make_room();
        let mesh = self.device.allocate(|| Mesh::new(&self.device.gpu, attributes, vertices, indices))?;
        self.batch.mesh_bytes += size_of_val(vertices) + size_of_val(indices);
        Ok(mesh)
    }

    /// Draws from a mesh. `constants` has a value for each of the shader's attributes that the mesh lacks, in order.
    ///
    /// A shader that [pulls](afterglow_shader::Interface::pulled) attributes can draw only from the streams.
    pub fn draw_mesh(&mut self, mesh: &Mesh, indices: Indices<'_>, constants: &[Vec4]) {
        let streamed = if let Indices::Streamed(indices) = indices { indices.len() } else { 0 };
        if !self.prepare(VertexSource::Mesh(mesh.attributes())) || !self.reserve(0, streamed) {
            return;
        }
        let streams = &mut self.batch.streams;
        let (index_buffer, indices) = match indices {
            Indices::Stored(range) => (Some(mesh.clone()), mesh.locate(range)),
            Indices::Streamed(indices) => {
                let start = streams.indices.len() as u32;
                streams.indices.extend(indices.len()).copy_from_slice(indices);
                (None, start..streams.indices.len() as u32)
            }
        };
        // Draws with the same parameters share them, and so can merge.
        let record = [f32::from_bits(self.constants.record_word()), 0.0, 0.0, 0.0];
        let last = streams.parameters.rchunks_exact(1 + constants.len()).next();
        if !last.is_some_and(|last| last[0][0].to_bits() == record[0].to_bits() && last[1..] == *constants) {
            streams.parameters.push(record);
            streams.parameters.extend_from_slice(constants);
        }
        let offset = (streams.parameters.len() - 1 - constants.len()) as u32;
        let vertices = Op::Vertices(Some(mesh.clone()));
        self.emit(&[vertices, Op::Parameters { slot: 1, offset }, Op::Indices(index_buffer)], indices);
    }

    /// Returns false if memory has run out, which the device then reports.
    #[inline]
    fn reserve(&mut self, floats: usize, indices: usize) -> bool {
        self.batch
            .streams
            .reserve(floats, indices)
            .map_err(|error| self.device.gpu.note_dropped_work(error.into()))
            .is_ok()
    }

    #[inline(never)]
    fn prepare_stream(&mut self) -> bool {
        if !self.prepare(VertexSource::Stream) || !self.reserve(self.plan.stride, 0) {
            return false;
        }
        // Starting on a multiple of the stride lets every layout share one binding of the stream.
        let vertices = &mut self.batch.streams.vertices;
        let next_vertex = vertices.len().div_ceil(self.plan.stride);
        vertices.extend(next_vertex * self.plan.stride - vertices.len());
        self.plan.next_vertex = next_vertex as u32;
        true
    }

    #[inline(never)]
    fn emit_streamed(&mut self, indices: Range<u32>) {
        let is_plain = self.plan.faces.is_none() && !self.plan.reads_copies && !indices.is_empty();
        self.emit(&[Op::Vertices(None), Op::Indices(None)], indices);
        if is_plain && self.merges {
            self.dirty -= Dirty::GEOMETRY;
        }
    }

    /// Gets ready for a draw. Returns false if it would have no effect.
    fn prepare(&mut self, source: VertexSource) -> bool {
        self.make_room();
        self.dirty |= Dirty::GEOMETRY;
        if self.source != source {
            self.source = source;
            self.dirty |= Dirty::PIPELINE;
        }
        self.dirty == Dirty::GEOMETRY || self.apply().is_some()
    }

    /// The pixels that draws may change.
    fn drawn_area(&self) -> Rect {
        Rect::sized(self.target.size).clipped(self.dynamic.scissor)
    }

    /// Brings the pass up to date with the setters.
    fn apply(&mut self) -> Option<()> {
        let area = self.drawn_area();
        let largest = self.device.limits().texture_size;
        let Rect { x, y, width, height } = self.dynamic.viewport;
        let viewport = Rect::new(x, y, width.min(largest), height.min(largest));
        let culls_all = self.state.cull == Cull::Both && self.state.topology == Topology::Triangles;
        let reach = area.intersection(viewport).clipped(self.plan.footprint);
        if culls_all || reach.is_empty() {
            return None;
        }
        let shader = self.shader.clone()?;
        let counter = self.counter_location(&self.target).filter(|&location| shader.writes(location));
        let claim = Claim { rect: reach, needs_red: self.state.reads_blend_color() };
        if let Some(pass) = &self.pass {
            let has_other_target = self.dirty.contains(Dirty::PASS) && !pass.serves(&self.target);
            let suits_counting = match (&self.query, pass.layout().counter) {
                (Some(_), attached) => attached == counter && pass.can_count(claim),
                // Programs draw each object straight after its query, so the counter stays attached between queries.
                (None, attached) => attached.is_none_or(|location| !shader.writes(location)),
            };
            if has_other_target || !suits_counting {
                self.close_pass();
            }
        }
        // This may copy an attachment, and so comes before the pass is opened.
        let has_textures = !shader.interface().samplers.is_empty();
        let textures = if self.dirty.contains(Dirty::TEXTURES) && has_textures {
            Some(self.bind_textures(&shader)?)
        } else {
            None
        };
        if self.pass.is_none() {
            self.open_pass(&self.target.clone(), counter)?;
        }
        if self.dirty.contains(Dirty::PIPELINE) {
            self.apply_pipeline(&shader)?;
        }
        let pass = self.pass.as_mut()?;
        if let Some(groups) = textures {
            pass.set(Op::Textures(groups.textures));
            if let Some(samplers) = groups.samplers {
                pass.set(Op::Samplers(samplers));
            }
            self.textures.drain_bound().for_each(|texture| pass.note_sampled(texture));
        }
        if self.dirty.contains(Dirty::CONSTANTS) {
            pass.set(self.constants.binding(shader.interface().shared.len()));
        }
        if self.dirty.contains(Dirty::DYNAMIC) {
            let [near, far] = self.dynamic.depth_range.map(unit);
            pass.set(Op::Viewport { rect: viewport, depth_range: [near.min(far), near.max(far)] });
            pass.set(Op::Scissor(area.intersection(pass.rect())));
        }
        if let Some(query) = &self.query {
            pass.count(query, claim, &mut self.batch.segments);
        }
        let own_color = self.state.reads_blend_color().then_some(self.dynamic.blend_color);
        if let Some(color) = own_color.or(pass.counter_channel()) {
            pass.set(Op::BlendColor(color));
        }
        self.dirty = Dirty::GEOMETRY;
        Some(())
    }

    fn apply_pipeline(&mut self, shader: &Shader) -> Option<()> {
        let pass = self.pass.as_mut()?;
        let layout = *pass.layout();
        let mut ops = |state, reference| {
            let key = |layout| PipelineKey { state, layout, source: self.source };
            let pipeline = pass.pipeline(|&layout| shader.pipeline(&self.device.gpu, &key(layout)))?;
            Some([pipeline, Op::StencilReference(reference)])
        };
        let state = self.state.canonical(&layout);
        let [front, back] = self.dynamic.stencil_reference;
        self.plan.faces = match state.common_stencil_reference([front, back]) {
            Some(reference) => {
                ops(state, reference)?.into_iter().for_each(|op| pass.set(op));
                None
            }
            None => {
                let culling = |cull| PipelineState { cull, ..state }.canonical(&layout);
                Some([ops(culling(Cull::Back), front)?, ops(culling(Cull::Front), back)?])
            }
        };
        self.plan.reads_copies = shader.reads_copies();
        let is_one_draw = self.plan.faces.is_none() && !self.plan.reads_copies && pass.can_reorder();
        let is_free = is_one_draw && state.only_adds(&layout);
        pass.set(Op::Order(if is_free { Order::Free } else { Order::Fixed }));
        if !shader.interface().pulled.is_empty() {
            pass.set(Op::PulledVertices);
        }
        self.plan.stride = VertexLayout::streamed(shader.interface().attributes).stride();
        Some(())
    }

    /// Adds a prepared draw to the pass.
    ///
    /// Its primitives take effect in order, unless it reads a copy of the target or
    /// [is drawn a face at a time](PipelineState::draws_faces_apart). The caller has to part those that overlap.
    fn emit(&mut self, geometry: &[Op], indices: Range<u32>) {
        if indices.is_empty() {
            return;
        }
        if self.plan.reads_copies {
            self.update_copies(self.drawn_area().clipped(self.plan.footprint));
            if self.apply().is_none() {
                return;
            }
        }
        let Some(pass) = &mut self.pass else { return };
        geometry.iter().for_each(|op| pass.set(op.clone()));
        match &self.plan.faces {
            None => pass.draw(indices),
            Some(faces) => {
                for face in faces {
                    face.iter().for_each(|op| pass.set(op.clone()));
                    pass.draw(indices.clone());
                }
            }
        }
    }
}

/// Clamps to [0, 1], and takes NaN for 0.
pub(super) fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
