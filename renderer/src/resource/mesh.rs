//! Geometry that stays on the GPU.

use std::ops::Range;

use crate::gpu::{Gpu, Handle};
use crate::{Error, VertexLayout};

/// Vertices, indices or both. Compares by identity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mesh(Handle<Storage>);

#[derive(Debug)]
struct Storage {
    /// The vertices, then the indices.
    buffer: wgpu::Buffer,
    /// The [`Gpu::id`] of its maker.
    gpu: u64,
    layout: VertexLayout,
    /// Where the indices start, counted in words.
    first_index: u32,
    index_count: u32,
}

impl Mesh {
    pub(crate) fn new(gpu: &Gpu, layout: VertexLayout, vertices: &[u32], indices: &[u32]) -> Result<Self, Error> {
        u32::try_from(vertices.len() + indices.len()).map_err(|_| Error::OutOfMemory)?;
        let parts = [bytemuck::cast_slice(vertices), bytemuck::cast_slice(indices)];
        let storage = || {
            Ok(Storage {
                buffer: gpu.buffer_of(&parts, wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX)?,
                gpu: gpu.id,
                layout,
                first_index: vertices.len() as u32,
                index_count: indices.len() as u32,
            })
        };
        gpu.make(storage).map(Self)
    }

    /// What each vertex holds.
    #[inline]
    pub fn layout(&self) -> VertexLayout {
        self.0.layout
    }

    /// How many indices it has.
    pub fn index_count(&self) -> u32 {
        self.0.index_count
    }

    /// The GPU memory that it takes.
    pub fn bytes(&self) -> usize {
        self.0.buffer.size() as usize
    }

    #[inline]
    pub(crate) fn is_of(&self, gpu: &Gpu) -> bool {
        self.0.gpu == gpu.id
    }

    pub(crate) fn buffer(&self) -> &wgpu::Buffer {
        &self.0.buffer
    }

    /// Where its first `count` indices lie in its buffer.
    pub(crate) fn locate(&self, count: u32) -> Range<u32> {
        self.0.first_index..self.0.first_index + count.min(self.0.index_count)
    }
}
