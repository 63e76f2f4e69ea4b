//! Geometry that stays on the GPU.

use afterglow_shader::AttributeSet;

use crate::gpu::{Gpu, Handle};
use crate::{Error, Vec4};

/// Vertices that never change, with indices or without. Compares by identity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mesh(Handle<Storage>);

#[derive(Debug)]
struct Storage {
    /// The vertices, then the indices.
    buffer: wgpu::Buffer,
    /// The [`Gpu::id`] of its maker.
    gpu: u64,
    attributes: AttributeSet,
    vertex_count: u32,
    /// Where the indices start, counted in indices.
    first_index: u32,
    index_count: u32,
}

impl Mesh {
    pub(crate) fn new(gpu: &Gpu, attributes: AttributeSet, vertices: &[Vec4], indices: &[u32]) -> Result<Self, Error> {
        let count = |length: usize| u32::try_from(length).map_err(|_| Error::OutOfMemory);
        count(vertices.len() * 4 + indices.len())?;
        let parts = [bytemuck::cast_slice(vertices), bytemuck::cast_slice(indices)];
        let storage = || {
            Ok(Storage {
                buffer: gpu.buffer_of(&parts, wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX)?,
                gpu: gpu.id,
                attributes,
                vertex_count: count(vertices.len() / attributes.len().max(1))?,
                first_index: count(vertices.len() * 4)?,
                index_count: count(indices.len())?,
            })
        };
        gpu.make(storage).map(Self)
    }

    /// What each vertex holds.
    pub fn attributes(&self) -> AttributeSet {
        self.0.attributes
    }

    /// How many vertices there are.
    pub fn vertex_count(&self) -> u32 {
        self.0.vertex_count
    }

    #[inline]
    pub(crate) fn is_of(&self, gpu: &Gpu) -> bool {
        self.0.gpu == gpu.id
    }

    pub(crate) fn buffer(&self) -> &wgpu::Buffer {
        &self.0.buffer
    }

    /// Where a range of the mesh's indices lies in its buffer.
    pub(crate) fn locate(&self, indices: std::ops::Range<u32>) -> std::ops::Range<u32> {
        let at = |index: u32| self.0.first_index + index.min(self.0.index_count);
        at(indices.start)..at(indices.end)
    }
}
