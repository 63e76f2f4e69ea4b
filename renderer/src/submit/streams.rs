//! The data that a batch carries, and the one GPU buffer that it goes to.

use std::collections::TryReserveError;
use std::ops::Range;

use afterglow_shader::Interface;
use arrayvec::ArrayVec;

use super::Op;
use super::staging::{Placed, StagingPool};
use super::texels::TexelStream;
use crate::gpu::Gpu;
use crate::resource::{IndexedConstants, SHARED_STORAGE_BINDING};
use crate::{Error, Vec4};

/// The most vec4s that one binding of records or of shared constants reaches.
pub(crate) const MAX_BOUND_CONSTANTS: usize = Interface::MAX_CONSTANTS as usize;
/// Uniform buffer offsets are multiples of this many vec4s.
pub(crate) const UNIFORM_ALIGNMENT: usize = 16;

/// The records, and four banks of shared constants on a device with the least uniform binding, of 16 KiB.
const MOST_CONSTANT_BINDINGS: usize = 5;

const VEC4: u64 = size_of::<Vec4>() as u64;

/// A growing array that keeps its old elements when it is emptied. It can then lend out room without first filling
/// that with zeros, which the caller would only overwrite.
#[derive(Default)]
pub(crate) struct ReusedVec<T> {
    storage: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> ReusedVec<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn reserve(&mut self, count: usize) -> Result<(), TryReserveError> {
        if self.len + count > self.storage.len() { self.grow(self.len + count) } else { Ok(()) }
    }

    /// Takes room that has been reserved.
    #[inline]
    pub fn extend(&mut self, count: usize) -> &mut [T] {
        let start = self.len;
        self.len += count;
        &mut self.storage[start..self.len]
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<(), TryReserveError> {
        let len = needed + needed / 4;
        self.storage.try_reserve(len - self.storage.len())?;
        self.storage.resize(len, T::default());
        Ok(())
    }

    /// Takes back the elements from `start` on, if they only repeat those of `earlier`. Returns whether it did.
    pub fn drop_if_repeats(&mut self, start: usize, earlier: Range<usize>) -> bool
    where
        T: PartialEq,
    {
        let is_repeat = self.as_slice().get(earlier) == Some(&self.as_slice()[start..]);
        if is_repeat {
            self.len = start;
        }
        is_repeat
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.storage[..self.len]
    }

    fn as_slice(&self) -> &[T] {
        &self.storage[..self.len]
    }
}

/// The vertices, indices, constants and texels of one batch, on their way to the GPU.
#[derive(Default)]
pub struct Streams {
    pub(crate) vertices: ReusedVec<u32>,
    pub(crate) indices: ReusedVec<u32>,
    /// The constants that change between merged draws. Each vertex says where its own record starts.
    pub(crate) records: Vec<Vec4>,
    /// The constants that all vertices of a GPU draw share.
    pub(crate) shared: Vec<Vec4>,
    /// Attributes that are the same for a whole draw.
    pub(crate) parameters: Vec<Vec4>,
    /// Padded rows of texture uploads.
    pub(crate) texels: TexelStream,
}

impl Streams {
    pub(crate) fn bytes(&self) -> usize {
        self.parts().iter().map(|part| part.len()).sum::<usize>() + self.texels.len()
    }

    /// Makes room for a draw's vertex words and indices.
    #[inline]
    pub(crate) fn reserve(&mut self, words: usize, indices: usize) -> Result<(), TryReserveError> {
        self.vertices.reserve(words)?;
        self.indices.reserve(indices)
    }

    /// Stores the two inputs of a built-in pipeline, and returns the op that binds them.
    pub(crate) fn fill_parameters(&mut self, values: [Vec4; 2]) -> Op {
        let offset = self.parameters.len() as u32;
        self.parameters.extend(values);
        Op::Parameters { slot: 0, offset }
    }

    /// Empties the streams that only a program's draws read.
    pub(crate) fn clear_draws(&mut self) {
        self.vertices.len = 0;
        self.indices.len = 0;
        self.records.clear();
        self.shared.clear();
    }

    /// Empties the streams, and keeps their memory for the next batch.
    pub(crate) fn clear(&mut self) {
        self.clear_draws();
        self.parameters.clear();
        self.texels.clear();
    }

    /// The streams that go to the [`StreamBuffer`], in the order of [`Part`]. Texels go to their textures instead.
    fn parts(&self) -> [&[u8]; Part::COUNT] {
        use bytemuck::cast_slice;
        let vertices = cast_slice(self.vertices.as_slice());
        let indices = cast_slice(self.indices.as_slice());
        [cast_slice(&self.records), cast_slice(&self.shared), cast_slice(&self.parameters), vertices, indices]
    }
}

#[derive(Clone, Copy)]
enum Part {
    Records,
    Shared,
    Parameters,
    Vertices,
    Indices,
}

impl Part {
    const COUNT: usize = Self::Indices as usize + 1;
}

/// Holds one batch's streams at a time. The queue orders each batch's upload after the draws of the one before.
pub(super) struct StreamBuffer {
    buffer: wgpu::Buffer,
    /// Where each of [`Streams::parts`] starts.
    starts: [u64; Part::COUNT],
    /// Where the last of them ends.
    end: u64,
    /// Group 0, for each power of two that the shared constants' length rounds up to. lavapipe copies the whole
    /// of a fragment stage's binding at each change, so the binding is kept small.
    constant_groups: [Option<wgpu::BindGroup>; MAX_BOUND_CONSTANTS.ilog2() as usize + 1],
}

impl StreamBuffer {
    /// A buffer with room for the streams of a few clears and blits.
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        Self::of_size(gpu, 2 * MAX_BOUND_CONSTANTS as u64 * VEC4)
    }

    fn of_size(gpu: &Gpu, size: u64) -> Result<Self, Error> {
        use wgpu::BufferUsages as Usage;
        let bound = Usage::VERTEX | Usage::INDEX | Usage::UNIFORM | Usage::STORAGE;
        let buffer = gpu.buffer(size, bound | Usage::COPY_SRC | Usage::COPY_DST)?;
        Ok(Self { buffer, starts: [0; _], end: 0, constant_groups: Default::default() })
    }

    /// Finds a place for each of `streams`, in a larger buffer if they need one. If that fails, the old one stays.
    pub fn lay_out(&mut self, gpu: &Gpu, streams: &Streams) -> Result<(), Error> {
        let mut end = 0u64;
        let starts = streams.parts().map(|part| {
            let start = end.next_multiple_of(UNIFORM_ALIGNMENT as u64 * VEC4);
            end = start + part.len() as u64;
            start
        });
        // A binding has a fixed size, and must lie inside the buffer even if it starts at the last constant.
        let size = end + MAX_BOUND_CONSTANTS as u64 * VEC4;
        if self.buffer.size() < size {
            *self = Self::of_size(gpu, size.next_power_of_two())?;
        }
        self.starts = starts;
        self.end = end;
        Ok(())
    }

    pub fn raw(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    /// Each of the `streams` that it was laid out for, and where that goes.
    pub fn placed<'a>(&self, streams: &'a Streams) -> impl Iterator<Item = Placed<'a>> + use<'a> {
        self.starts.into_iter().zip(streams.parts()).map(|(offset, bytes)| Placed { offset, bytes })
    }

    /// Adds the upload of the `streams` that it was laid out for. Returns a buffer that starts with their texels.
    pub fn upload(
        &self,
        gpu: &Gpu,
        staging: &StagingPool,
        commands: &mut wgpu::CommandEncoder,
        streams: &Streams,
    ) -> Result<Option<wgpu::Buffer>, Error> {
        // One staging buffer holds the texels, and after them all that this buffer is to hold.
        let after_texels = (streams.texels.len() as u64).next_multiple_of(wgpu::MAP_ALIGNMENT);
        let size = after_texels + self.end;
        if size == 0 {
            return Ok(None);
        }
        let texels = Placed { offset: 0, bytes: streams.texels.as_slice() };
        let parts = self.placed(streams).map(|part| Placed { offset: after_texels + part.offset, ..part });
        let staged = staging.fill(gpu, commands, size, parts.chain([texels]))?;
        if self.end > 0 {
            commands.copy_buffer_to_buffer(&staged, after_texels, &self.buffer, 0, self.end);
        }
        gpu.counters.lock().uploaded_bytes += size;
        Ok(Some(staged))
    }

    /// Group 0, for a draw that reads `shared_len` shared constants. That is a power of two.
    pub fn constant_group(&mut self, gpu: &Gpu, shared_len: u32) -> &wgpu::BindGroup {
        let group = &mut self.constant_groups[shared_len.ilog2() as usize];
        group.get_or_insert_with(|| create_constant_group(gpu, &self.buffer, shared_len))
    }

    /// The dynamic offsets of group 0, for constants that start at these vec4s of their streams.
    pub fn constant_offsets(&self, gpu: &Gpu, records: u32, shared: u32) -> ArrayVec<u32, MOST_CONSTANT_BINDINGS> {
        let offset = |part, index| (self.start(part) + u64::from(index) * VEC4) as u32;
        // They go in the order of their bindings.
        let mut offsets: ArrayVec<_, _> =
            gpu.banks().map(|bank| offset(Part::Shared, shared + bank * gpu.bank_len())).collect();
        offsets.insert(Interface::RECORD_BINDING as usize, offset(Part::Records, records));
        if gpu.indexed_constants() == IndexedConstants::Storage {
            offsets.insert(SHARED_STORAGE_BINDING as usize, offset(Part::Shared, shared));
        }
        offsets
    }

    /// The group through which a vertex stage [pulls](Interface::pulled) attributes from the stream.
    pub fn vertex_group(&self, gpu: &Gpu) -> wgpu::BindGroup {
        let offset = self.start(Part::Vertices);
        let size = wgpu::BufferSize::new(self.start(Part::Indices) - offset);
        let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.buffer, offset, size });
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource }];
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &gpu.vertices_layout(),
            entries,
        })
    }

    fn start(&self, part: Part) -> u64 {
        self.starts[part as usize]
    }

    pub fn parameters(&self, offset: u32) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(self.start(Part::Parameters) + u64::from(offset) * VEC4..self.start(Part::Vertices))
    }

    pub fn vertices(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(self.start(Part::Vertices)..)
    }

    pub fn indices(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(self.start(Part::Indices)..)
    }
}

fn create_constant_group(gpu: &Gpu, buffer: &wgpu::Buffer, shared_len: u32) -> wgpu::BindGroup {
    let entry = |binding, len: u32| {
        let size = wgpu::BufferSize::new(u64::from(len) * VEC4);
        let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size });
        wgpu::BindGroupEntry { binding, resource }
    };
    let records = entry(Interface::RECORD_BINDING, gpu.max_bound_records());
    let bank_len = shared_len.min(gpu.bank_len());
    let banks = gpu.banks().map(|bank| entry(Interface::shared_binding(bank), bank_len));
    let mut entries = Vec::from_iter(banks.chain([records]));
    if gpu.indexed_constants() == IndexedConstants::Storage {
        entries.push(entry(SHARED_STORAGE_BINDING, shared_len));
    }
    let layout = &gpu.constants_layout();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
