//! From state and vertices to what the renderer records.
//!
//! [`Context::prepare`] brings the renderer's state up to date (`update`), from the programs (`stages`), their textures
//! (`samplers`), the shaders that join them (`shaders`), their constants (`constants`) and the per-fragment operations
//! (`output`). The vertices then go to the renderer's streams, or come from a mesh that is kept on the GPU (`meshes`).
//! A few states need a draw cut into pieces first (`order`), and flat-shaded quads may need other vertices (`flat_quads`).

mod cache;
mod constants;
mod flat_quads;
mod meshes;
mod order;
mod output;
mod samplers;
mod shaders;
mod stages;
mod update;

use afterglow_renderer::{Indices, MAX_STREAMED_VERTICES, Mesh, Stream, Texture, VertexLayout};
use afterglow_shader::{Attribute, AttributeSet, Interface, PixelSource};
use arrayvec::ArrayVec;
use glam::Vec4;

pub(crate) use update::Derived;
use update::Shape;

use crate::cpu::Expansion;
use crate::state::{Dirty, ProvokingVertex};
use crate::vertex::{Elements, Primitive, VertexSource, Vertices};
use crate::{Context, Result, heap};

/// Up to this many vertices, copying them into the open batch is cheaper than a GPU draw of their own.
pub(crate) const SMALL_DRAW: usize = 128;

/// How primitives reach the GPU in the current state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Route {
    /// As they are, assembled for this provoking vertex.
    Direct(ProvokingVertex),
    /// Each point as the four corners of a square, which the vertex stage spreads.
    Squares,
    /// Through the CPU's vertex path, which draws them or cuts them into pieces that keep their order.
    #[default]
    Cpu,
}

impl Context {
    /// Gets the renderer ready for `primitive`, or says why it cannot be drawn.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, primitive: Primitive) -> Result<Route> {
        let topology = primitive.topology();
        self.update_draw_target()?;
        if self.needs_cpu(topology) {
            return self.update_stages().map(|()| Route::Cpu);
        }
        self.note_flat_quads(primitive);
        self.update(Shape::Plain(topology))?;
        Ok(if self.derived.output.needs_order { Route::Cpu } else { self.derived.route })
    }

    /// Gets ready for what the CPU's vertex path made, and returns the attributes that its vertices need.
    pub(crate) fn prepare_expanded(&mut self, expansion: Expansion) -> Result<AttributeSet> {
        self.derived.flat_quads = false;
        self.update(Shape::Expanded(expansion))?;
        Ok(self.derived.attributes())
    }

    /// [`Self::prepare_expanded`], for quads that show `texture`. Clip space spans the target and the depths 0 to 1.
    pub(crate) fn prepare_pixels(&mut self, source: PixelSource, texture: &Texture) -> Result<AttributeSet> {
        self.recorder.gl_calls.draws += 1;
        self.update_draw_target()?;
        if self.derived.samplers.rectangle.as_ref() != Some(texture) {
            self.derived.samplers.rectangle = Some(texture.clone());
            self.dirty |= Dirty::BINDINGS;
        }
        self.derived.flat_quads = false;
        self.update(Shape::Pixels(source))?;
        Ok(self.derived.attributes())
    }

    /// Draws a list of triangles, or of points, that is already in clip space.
    pub(crate) fn draw_expanded(&mut self, vertices: &Vertices, indices: &[u32]) -> Result {
        if self.derived.output.reads_target() {
            return self.draw_expanded_in_order(vertices, indices);
        }
        if self.derived.route == Route::Squares {
            return self.stream_squares(vertices, Elements::Indexed(indices));
        }
        self.stream_indexed(vertices, indices)
    }

    /// Draws a primitive.
    #[inline]
    pub(crate) fn draw(&mut self, primitive: Primitive, source: &impl VertexSource, elements: Elements) -> Result {
        let route = self.prepare(primitive)?;
        if primitive.index_count(elements.len()) == 0 {
            Ok(())
        } else if route == Route::Cpu && self.needs_cpu(primitive.topology()) {
            self.draw_on_cpu(primitive, source, elements)
        } else if self.derived.has_colors_in_place(source.attributes()) {
            self.draw_on_gpu(route, primitive, source, elements)
        } else {
            self.draw_flat_quads(route, source, elements)
        }
    }

    /// Draws a primitive whose vertices the GPU transforms, for which the renderer is prepared.
    #[inline]
    fn draw_on_gpu(
        &mut self,
        route: Route,
        primitive: Primitive,
        source: &impl VertexSource,
        elements: Elements,
    ) -> Result {
        match route {
            Route::Direct(provoking) => {
                let index_count = primitive.index_count(elements.len());
                self.stream(source, index_count, |base, out| primitive.assemble(elements, provoking, base, out))
            }
            Route::Squares => self.stream_squares(source, elements),
            Route::Cpu => self.draw_in_order(primitive, source, elements),
        }
    }

    /// Adds vertices, and the assembled indices into them, to the open batch.
    #[inline]
    pub(crate) fn stream_indexed(&mut self, vertices: &Vertices, indices: &[u32]) -> Result {
        self.stream(vertices, indices.len(), |base, out| {
            out.iter_mut().zip(indices).for_each(|(out, index)| *out = base + index)
        })
    }

    /// Adds vertices to the open batch. `assemble` writes the indices, given that of the first vertex.
    #[inline]
    fn stream(
        &mut self,
        source: &impl VertexSource,
        index_count: usize,
        assemble: impl FnOnce(u32, &mut [u32]),
    ) -> Result {
        let attributes = self.derived.attributes();
        let count = source.count();
        if count > MAX_STREAMED_VERTICES {
            let mut indices = heap::zeroed(index_count)?;
            assemble(0, &mut indices);
            let mesh = self.create_mesh(source, attributes | AttributeSet::of(Attribute::Position), &indices)?;
            self.draw_mesh(&mesh, Indices::Stored(0..index_count as u32));
            return Ok(());
        }
        let current = &self.state.current;
        self.recorder.draw_streamed(count, index_count, |Stream { vertices, indices, base, record }| {
            let layout = VertexLayout::streamed(attributes);
            let stride = layout.stride();
            (0..count).for_each(|vertex| vertices[vertex * stride] = f32::from_bits(record));
            source.interleave(layout, current, vertices);
            assemble(base, indices);
        });
        Ok(())
    }

    fn stream_squares(&mut self, source: &impl VertexSource, elements: Elements) -> Result {
        let attributes = self.derived.attributes();
        let points = &mut self.derived.scratch;
        source.collect_into(attributes, &self.state.current, points)?;
        let floats: &[f32] = bytemuck::cast_slice(points);
        let width = VertexLayout::stored(attributes).stride();
        let stride = VertexLayout::streamed(attributes).stride();
        for first in (0..elements.len()).step_by(MAX_STREAMED_VERTICES / 4) {
            let count = (elements.len() - first).min(MAX_STREAMED_VERTICES / 4);
            self.recorder.draw_streamed(4 * count, 6 * count, |Stream { vertices, indices, base, record }| {
                for (nth, vertex) in vertices.chunks_exact_mut(stride).enumerate() {
                    vertex[0] = f32::from_bits(record | (nth as u32 % 4) << Interface::CORNER_SHIFT);
                    vertex[1..].copy_from_slice(&floats[elements.get(first + nth / 4) as usize * width..][..width]);
                }
                for (square, corner) in indices.as_chunks_mut().0.iter_mut().zip((base..).step_by(4)) {
                    *square = [0, 1, 2, 2, 1, 3].map(|nth| corner + nth);
                }
            });
        }
        Ok(())
    }

    /// Puts `attributes` of the vertices, and their indices if there are any, on the GPU.
    pub(crate) fn create_mesh(
        &mut self,
        source: &impl VertexSource,
        attributes: AttributeSet,
        indices: &[u32],
    ) -> Result<Mesh> {
        let vertices = source.collect(attributes, &self.state.current)?;
        Ok(self.recorder.create_mesh(attributes, bytemuck::cast_slice(&vertices), indices)?)
    }

    /// Draws from a mesh. The attributes that it lacks take their current values.
    pub(crate) fn draw_mesh(&mut self, mesh: &Mesh, indices: Indices) {
        let provoked = self.derived.provoked_inputs();
        let lacking = (self.derived.attributes() - mesh.attributes()).iter();
        let constants: ArrayVec<Vec4, { Attribute::COUNT }> =
            lacking.map(|input| self.state.current.get(provoked.source_of(input).unwrap_or(input))).collect();
        self.recorder.draw_mesh(mesh, indices, bytemuck::cast_slice(&constants));
    }
}
