//! Gathering a batch's occlusion counts.
//!
//! One of GL's queries can span many passes and batches, and one of wgpu's lies within a pass. So a query is the sum of
//! *segments*, and each segment of a batch has one of the queries in that batch's query set.

use std::ops::Range;

use super::Streams;
use super::streams::StreamBuffer;
use crate::builtin::Builtins;
use crate::gpu::Gpu;
use crate::{Error, Image, Query, Rect, Vec4};

/// The most segments in a batch.
pub(crate) const MAX_SEGMENTS: usize = wgpu::QUERY_SET_MAX_QUERIES as usize;

/// The size of one count.
const COUNT_BYTES: u64 = wgpu::QUERY_SIZE as u64;
/// The channels of a counter attachment.
pub(crate) const CHANNELS: u8 = 4;
/// The most segments that one pass's counter attachment counts for.
pub(crate) const MAX_COUNTED_AREAS: usize = 512;

/// Where the second and the third array of `count.wgsl`'s `Tallies` start, and the size of an element of the third.
const SEEN_START: u64 = MAX_COUNTED_AREAS as u64 * COUNT_BYTES;
const AREAS_START: u64 = 2 * SEEN_START;
const AREA_BYTES: u64 = size_of::<[Vec4; 2]>() as u64;

/// The part of a counter attachment that only one segment's draws add to.
#[derive(Clone, Copy)]
pub(crate) struct CountedArea {
    /// The segment's index in the batch.
    pub segment: u32,
    pub channel: u8,
    pub rect: Rect,
}

impl CountedArea {
    /// 1 in its channel, and 0 in the others.
    pub fn channel_weights(&self) -> Vec4 {
        std::array::from_fn(|channel| f32::from(channel == self.channel.into()))
    }
}

/// The step that adds up each of a counter attachment's areas, as the count of its segment.
pub(crate) struct Count {
    counter: Image,
    areas: Vec<CountedArea>,
    /// Where the areas are in the parameter stream, for the GPU to read.
    parameters: u32,
}

impl Count {
    pub fn new(counter: Image, areas: Vec<CountedArea>, streams: &mut Streams) -> Self {
        let parameters = streams.parameters.len() as u32;
        for area in &areas {
            let Rect { x, y, width, height } = area.rect;
            streams.parameters.push([x as f32, y as f32, width as f32, height as f32]);
            streams.parameters.push(area.channel_weights());
        }
        Self { counter, areas, parameters }
    }

    /// Each run of consecutive segments, and the index of its first area. One copy serves a whole run.
    fn runs(&self) -> impl Iterator<Item = (Range<u32>, u32)> {
        let mut next_area = 0;
        self.areas.chunk_by(|a, b| a.segment + 1 == b.segment).map(move |run| {
            let first_area = next_area;
            next_area += run.len() as u32;
            (run[0].segment..run[0].segment + run.len() as u32, first_area)
        })
    }
}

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
    /// `count.wgsl`'s, for the counter attachment that is being added up.
    tallies: wgpu::Buffer,
    /// The final count of each segment.
    readback: wgpu::Buffer,
    /// The most that wgpu's own count is taken to say.
    most_seen: u64,
}

impl QueryBuffers {
    /// Takes the `segments` over, unless it fails or there are none.
    pub fn new(gpu: &Gpu, segments: &mut Vec<QuerySegment>) -> Result<Option<Self>, Error> {
        use wgpu::BufferUsages as Usage;
        if segments.is_empty() {
            return Ok(None);
        }
        let count = segments.len() as u32;
        let tallies_bytes = AREAS_START + MAX_COUNTED_AREAS as u64 * AREA_BYTES;
        let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Occlusion, count };
        Ok(Some(Self {
            query_set: gpu.checked(|device| device.create_query_set(&descriptor))?,
            resolved: gpu.buffer(bytes_of(count), Usage::QUERY_RESOLVE | Usage::COPY_SRC)?,
            tallies: gpu.buffer(tallies_bytes, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST)?,
            readback: gpu.buffer(bytes_of(count), Usage::MAP_READ | Usage::COPY_DST)?,
            segments: std::mem::take(segments),
            most_seen: if gpu.options.baseline { 1 } else { u64::MAX },
        }))
    }

    /// Carries out `count`.
    pub fn add_up(
        &self,
        commands: &mut wgpu::CommandEncoder,
        builtins: &Builtins,
        streams: &StreamBuffer,
        count: &Count,
    ) {
        let Self { query_set, resolved, tallies, readback, .. } = self;
        commands.clear_buffer(tallies, 0, Some(SEEN_START));
        let areas = streams.parameters(count.parameters);
        let areas_bytes = count.areas.len() as u64 * AREA_BYTES;
        commands.copy_buffer_to_buffer(areas.buffer(), areas.offset(), tallies, AREAS_START, areas_bytes);
        // wgpu's own counts let the shader skip an area in which no sample passed.
        for (segments, first_area) in count.runs() {
            let bytes = bytes_of(segments.len() as u32);
            commands.resolve_query_set(query_set, segments, resolved, 0);
            commands.copy_buffer_to_buffer(resolved, 0, tallies, SEEN_START + bytes_of(first_area), bytes);
        }
        builtins.add_up(commands, &count.counter, count.areas.iter().map(|area| area.rect), tallies);
        for (segments, first_area) in count.runs() {
            let bytes = bytes_of(segments.len() as u32);
            commands.copy_buffer_to_buffer(tallies, bytes_of(first_area), readback, bytes_of(segments.start), bytes);
        }
    }

    /// Hands the counts to their queries once the GPU is done.
    pub fn deliver(self, commands: &mut wgpu::CommandEncoder) {
        let Self { mut segments, query_set, resolved, readback, most_seen, .. } = self;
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
                let count = u64::from_ne_bytes(count);
                segment.samples = if segment.counted_by == CountedBy::QuerySet { count.min(most_seen) } else { count };
            }
        });
    }
}

fn bytes_of(counts: u32) -> u64 {
    u64::from(counts) * COUNT_BYTES
}
