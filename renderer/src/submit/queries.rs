//! Gathering a batch's occlusion counts.

use crate::builtin::Builtins;
use crate::gpu::Gpu;
use crate::{Error, Image, Query};

/// The most segments in a batch.
pub(crate) const MAX_SEGMENTS: usize = wgpu::QUERY_SET_MAX_QUERIES as usize;

const SLOT_BYTES: u64 = wgpu::QUERY_SIZE as u64;
const CHANNELS: usize = 4;

/// The slot of the segment in each channel of a counter attachment.
pub(crate) type CounterChannels = arrayvec::ArrayVec<u32, CHANNELS>;

/// A part of a query's count that the GPU still owes. Dropping it pays what is known, so that a failed batch
/// leaves nobody waiting.
pub(crate) struct QuerySegment {
    query: Query,
    /// Whether wgpu counts it, rather than a counter attachment.
    native: bool,
    samples: u64,
}

impl QuerySegment {
    pub fn new(query: &Query, native: bool) -> Self {
        query.open_segment();
        Self { query: query.clone(), native, samples: 0 }
    }

    pub fn belongs_to(&self, query: &Query) -> bool {
        self.query.is(query)
    }
}

impl Drop for QuerySegment {
    fn drop(&mut self) {
        self.query.close_segment(self.samples);
    }
}

/// Where the GPU puts the counts of one batch.
pub(super) struct QueryBuffers {
    segments: Vec<QuerySegment>,
    pub query_set: wgpu::QuerySet,
    /// wgpu's own counts, by slot.
    resolved: wgpu::Buffer,
    /// For each channel of the counter attachment in hand: its sum, and then wgpu's count of the same draws.
    sum: wgpu::Buffer,
    readback: wgpu::Buffer,
}

impl QueryBuffers {
    /// Takes the `segments` over, unless it fails or there are none.
    pub fn new(gpu: &Gpu, segments: &mut Vec<QuerySegment>) -> Result<Option<Self>, Error> {
        use wgpu::BufferUsages as Usage;
        if segments.is_empty() {
            return Ok(None);
        }
        let count = segments.len() as u32;
        let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Occlusion, count };
        Ok(Some(Self {
            query_set: gpu.checked(|device| device.create_query_set(&descriptor))?,
            resolved: gpu.buffer(u64::from(count) * SLOT_BYTES, Usage::QUERY_RESOLVE | Usage::COPY_SRC)?,
            sum: gpu.buffer(CHANNELS as u64 * 2 * SLOT_BYTES, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST)?,
            readback: gpu.buffer(u64::from(count) * SLOT_BYTES, Usage::MAP_READ | Usage::COPY_DST)?,
            segments: std::mem::take(segments),
        }))
    }

    /// Adds up each channel of a counter attachment into its slot.
    pub fn add_up(&self, encoder: &mut wgpu::CommandEncoder, builtins: &Builtins, counter: &Image, slots: &[u32]) {
        let channels = || slots.iter().copied().zip((0..).step_by(2 * SLOT_BYTES as usize));
        encoder.clear_buffer(&self.sum, 0, None);
        for (slot, offset) in channels() {
            encoder.resolve_query_set(&self.query_set, slot..slot + 1, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.sum, offset + SLOT_BYTES, SLOT_BYTES);
        }
        builtins.add_up(encoder, counter, &self.sum);
        for (slot, offset) in channels() {
            encoder.copy_buffer_to_buffer(&self.sum, offset, &self.readback, u64::from(slot) * SLOT_BYTES, SLOT_BYTES);
        }
    }

    /// Hands the counts to their queries once the GPU is done.
    pub fn deliver(self, encoder: &mut wgpu::CommandEncoder) {
        let Self { mut segments, query_set, resolved, readback, .. } = self;
        let mut start = 0;
        for run in segments.chunk_by(|a, b| a.native == b.native) {
            let count = run.len() as u32;
            if run[0].native {
                encoder.resolve_query_set(&query_set, start..start + count, &resolved, 0);
                let [offset, size] = [start, count].map(|slots| u64::from(slots) * SLOT_BYTES);
                encoder.copy_buffer_to_buffer(&resolved, 0, &readback, offset, size);
            }
            start += count;
        }
        encoder.map_buffer_on_submit(&readback.clone(), wgpu::MapMode::Read, .., move |_| {
            let Ok(bytes) = readback.get_mapped_range(..) else { return };
            for (segment, &count) in segments.iter_mut().zip(bytes.as_chunks().0) {
                segment.samples = u64::from_ne_bytes(count);
            }
        });
    }
}
