//! Gathering a batch's occlusion counts.
//!
//! One of GL's queries can span many passes and batches, and one of wgpu's lies within a pass. So a query is the sum of
//! *segments*, and each segment of a batch has one of the queries in that batch's query set.

use crate::builtin::Builtins;
use crate::gpu::Gpu;
use crate::{Error, Image, Query};

/// The most segments in a batch.
pub(crate) const MAX_SEGMENTS: usize = wgpu::QUERY_SET_MAX_QUERIES as usize;

/// The size of one count.
const COUNT_BYTES: u64 = wgpu::QUERY_SIZE as u64;
/// The channels of a counter attachment, each of which counts for one segment.
const CHANNELS: usize = 4;
/// What `count.wgsl` keeps for a channel: its sum, and then wgpu's count of the same draws.
const CHANNEL_BYTES: u64 = 2 * COUNT_BYTES;

/// For each channel of a counter attachment that is in use, the index of its segment in the batch.
pub(crate) type CounterChannels = arrayvec::ArrayVec<u32, CHANNELS>;

/// What counts a segment's samples.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CountedBy {
    /// wgpu's own query.
    QuerySet,
    /// A counter attachment, which a [`Step::Count`](super::Step::Count) adds up. Without that step the count is 0.
    Attachment,
}

/// A part of a query's count that the GPU has yet to deliver.
///
/// Dropping it adds the samples that are known to the query, so that a failed batch leaves nobody waiting.
pub(crate) struct QuerySegment {
    query: Query,
    counted_by: CountedBy,
    samples: u64,
}

impl QuerySegment {
    pub fn new(query: &Query, counted_by: CountedBy) -> Self {
        query.open_segment();
        Self { query: query.clone(), counted_by, samples: 0 }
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
    /// wgpu's counts on their way elsewhere. A query can be resolved only to an aligned offset, so each goes to 0.
    resolved: wgpu::Buffer,
    /// [`CHANNEL_BYTES`] for each channel of the counter attachment that is being added up.
    sums: wgpu::Buffer,
    /// The final count of each segment.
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
            resolved: gpu.buffer(bytes_of(count), Usage::QUERY_RESOLVE | Usage::COPY_SRC)?,
            sums: gpu.buffer(CHANNELS as u64 * CHANNEL_BYTES, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST)?,
            readback: gpu.buffer(bytes_of(count), Usage::MAP_READ | Usage::COPY_DST)?,
            segments: std::mem::take(segments),
        }))
    }

    /// Adds up each channel of a counter attachment, as the count of the segment that `channels` gives for it.
    pub fn add_up(&self, commands: &mut wgpu::CommandEncoder, builtins: &Builtins, counter: &Image, channels: &[u32]) {
        commands.clear_buffer(&self.sums, 0, None);
        // wgpu's own counts let the shader skip the work if no sample passed at all.
        for (channel, &segment) in (0..).zip(channels) {
            let after_sum = channel * CHANNEL_BYTES + COUNT_BYTES;
            commands.resolve_query_set(&self.query_set, segment..segment + 1, &self.resolved, 0);
            commands.copy_buffer_to_buffer(&self.resolved, 0, &self.sums, after_sum, COUNT_BYTES);
        }
        builtins.add_up(commands, counter, &self.sums);
        for (channel, &segment) in (0..).zip(channels) {
            let sum = channel * CHANNEL_BYTES;
            commands.copy_buffer_to_buffer(&self.sums, sum, &self.readback, bytes_of(segment), COUNT_BYTES);
        }
    }

    /// Hands the counts to their queries once the GPU is done.
    pub fn deliver(self, commands: &mut wgpu::CommandEncoder) {
        let Self { mut segments, query_set, resolved, readback, .. } = self;
        let mut start = 0;
        for run in segments.chunk_by(|a, b| a.counted_by == b.counted_by) {
            let count = run.len() as u32;
            if run[0].counted_by == CountedBy::QuerySet {
                commands.resolve_query_set(&query_set, start..start + count, &resolved, 0);
                commands.copy_buffer_to_buffer(&resolved, 0, &readback, bytes_of(start), bytes_of(count));
            }
            start += count;
        }
        // The callback drops the segments, which is what adds their samples to the queries.
        commands.map_buffer_on_submit(&readback.clone(), wgpu::MapMode::Read, .., move |_| {
            let Ok(bytes) = readback.get_mapped_range(..) else { return };
            for (segment, &count) in segments.iter_mut().zip(bytes.as_chunks().0) {
                segment.samples = u64::from_ne_bytes(count);
            }
        });
    }
}

fn bytes_of(counts: u32) -> u64 {
    u64::from(counts) * COUNT_BYTES
}
