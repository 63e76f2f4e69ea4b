//! Occlusion queries that count.
//!
//! wgpu promises only zero or not. Its queries are used on the drivers that are known to count all the same, if a probe
//! agrees. Elsewhere each fragment adds 1 to an extra attachment, which is summed when the pass ends. The blend colour
//! picks one of its channels, so the queries that [share it](super::counter) need no pipelines of their own.

use super::counter::Claim;
use super::{Dirty, Purpose, Recorder};
use crate::builtin::{Fill, FillKey};
use crate::submit::{CountedBy, Op, QuerySegment, Timing};
use crate::{Compare, Format, Query, Rect, Target};

/// It holds whole tiles, which a GPU may accept without counting their samples, and parts of others.
const PROBE_AREA: Rect = Rect::new(1, 1, 101, 83);

impl Recorder {
    /// Counts the samples that draws pass, until [`end_query`](Self::end_query). Clears and blits never count.
    pub fn begin_query(&mut self) -> Query {
        self.end_query();
        let device = &self.device;
        device.counts_natively.get_or_init(|| Self::new(device.clone()).probe().unwrap_or(false));
        self.dirty |= Dirty::PASS;
        self.query.insert(Query::default()).clone()
    }

    /// Stops counting.
    pub fn end_query(&mut self) {
        let Some(query) = self.query.take() else { return };
        if query.result().is_some() {
            // An empty segment keeps it from being ready before the queries that came first (section 6.1.12).
            self.make_room();
            self.batch.segments.push(QuerySegment::new(&query, CountedBy::Attachment));
        }
        self.stop_counting();
    }

    /// Runs `record`, whose draws the active query does not count.
    pub fn uncounted(&mut self, record: impl FnOnce(&mut Self)) {
        let query = self.query.take();
        self.stop_counting();
        record(self);
        self.query = query;
        self.dirty |= Dirty::PASS;
    }

    fn stop_counting(&mut self) {
        if let Some(pass) = &mut self.pass {
            pass.pause_count();
        }
        self.dirty |= Dirty::PASS;
    }

    /// The count of a query that has ended. `None` if it is not ready and `wait` is false, or the device
    /// [cannot wait](crate::Device::can_wait); asking again gets there.
    pub fn query_result(&mut self, query: &Query, wait: bool) -> Option<u64> {
        let wait = wait && self.device.can_wait();
        if query.result().is_none() {
            if wait {
                self.submit(Timing::Now);
                self.device.queue.poll();
                self.wait_for_gpu();
            } else if self.batch.segments.iter().any(|segment| segment.belongs_to(query)) {
                self.flush();
            } else {
                self.device.queue.poll();
            }
        }
        // A lost device never pays the segments that it owes, and a program may ask until it has an answer.
        query
            .result()
            .or_else(|| (wait || self.device.is_lost() || self.device.queue.scheduler.drops_batches()).then_some(0))
    }

    /// Where shaders that draw to `target` have to write 1 for the active query, if anywhere.
    ///
    /// If the target has no location left for that, or a shader does not write there, wgpu's own count is taken.
    pub fn counter_location(&self, target: &Target) -> Option<u8> {
        if self.query.is_none() || self.device.counts_natively.get() != Some(&false) {
            return None;
        }
        let locations = self.device.limits().color_attachments as usize;
        let location = target.colors.iter().take(locations).position(Option::is_none)?;
        let features = self.device.gpu.format_features(self.device.counter_format());
        features.flags.sample_count_supported(target.samples()).then_some(location as u8)
    }

    /// Whether wgpu's query gives the exact count of a draw like a program's own test of a bounding box: with a depth
    /// buffer, and changing nothing. A GPU takes the most short cuts with those.
    fn probe(mut self) -> Option<bool> {
        let size = [128; 2];
        let color = self.scratch.flat(Purpose::Counter, Format::Rgba8, size, 1)?;
        let depth_stencil = Some(self.scratch.flat(Purpose::Counter, Format::Depth24Stencil8, size, 1)?);
        self.open_pass(&Target { depth_stencil, ..Target::of(&color) }, None)?;
        let pass = self.pass.as_mut()?;
        pass.loads().depth = Some(1.0);
        let mut key = FillKey::new(Fill::Clear, *pass.layout());
        key.depth_compare = Compare::Less;
        let query = Query::default();
        pass.set(Op::Pipeline(self.device.builtins.fill(&key)?));
        pass.set(self.batch.streams.fill_parameters(Default::default()));
        pass.set(Op::Scissor(PROBE_AREA));
        pass.count(&query, Claim { rect: PROBE_AREA, needs_red: false }, &mut self.batch.segments);
        pass.set(Op::Fill { instance: 0 });
        Some(self.query_result(&query, true)? == u64::from(PROBE_AREA.width * PROBE_AREA.height))
    }
}
