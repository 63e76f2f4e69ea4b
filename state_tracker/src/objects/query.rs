//! Occlusion query objects (section 4.1.7).

use afterglow_renderer::{Query, Recorder};

use crate::base::{Enumerant, Names, Result};
use crate::objects::framebuffer::DrawTarget;

numbered_gl_enum! {
    /// What a query object counts.
    pub enum QueryTarget {
        SamplesPassed = SAMPLES_PASSED,
        AnySamplesPassed = ANY_SAMPLES_PASSED,
    }

    /// A parameter of a query target.
    pub enum QueryParameterName {
        CurrentQuery = CURRENT_QUERY,
        CounterBits = QUERY_COUNTER_BITS,
    }

    /// A parameter of a query object.
    pub enum QueryObjectName {
        Result = QUERY_RESULT,
        ResultAvailable = QUERY_RESULT_AVAILABLE,
    }
}

/// A query object. The GPU counts the samples that it renders, which can be several for each that GL knows of. That
/// ratio depends on the target, so a query starts a new segment whenever it changes.
pub(crate) struct QueryObject {
    pub target: QueryTarget,
    segments: Vec<Segment>,
}

struct Segment {
    query: Query,
    /// The [`DrawTarget::oversampling`] of what was drawn to meanwhile.
    oversampling: u32,
}

impl QueryObject {
    /// The samples that passed, as GL counts them, if the result is ready. It is rounded up, so that an object of which
    /// anything can be seen never gives 0.
    pub fn result(&self, recorder: &mut Recorder, wait: bool) -> Option<u64> {
        let mut samples = 0;
        for segment in &self.segments {
            let rendered = recorder.query_result(&segment.query, wait)?;
            samples += rendered.div_ceil(segment.oversampling.into());
        }
        Some(if self.target == QueryTarget::AnySamplesPassed { samples.min(1) } else { samples })
    }

    /// Whether it is known already, with no flush and no wait, that no sample passed.
    pub fn is_known_to_be_empty(&self) -> bool {
        self.segments.iter().all(|segment| segment.query.result() == Some(0))
    }
}

/// A context's query objects, which are never shared.
#[derive(Default)]
pub(crate) struct Queries {
    pub objects: Names<QueryObject>,
    pub active: Option<u32>,
    /// Whether the context is between `glBeginConditionalRenderNV` and its end.
    pub has_condition: bool,
}

impl Queries {
    /// The active query, if it has the target `counted`.
    pub fn active_for(&self, counted: QueryTarget) -> Option<u32> {
        self.active.filter(|&name| self.objects.get(name).is_some_and(|query| query.target == counted))
    }

    /// The query `name`, which has ended.
    pub fn ended(&self, name: u32) -> Result<&QueryObject> {
        if self.active == Some(name) {
            return Err(invalid_operation!("query {name} is still active"));
        }
        self.objects.get(name).ok_or_else(|| invalid_operation!("{name} is not a query object"))
    }

    /// Starts counting, for the query `name`, what is drawn to `target`.
    pub fn begin(&mut self, counted: QueryTarget, name: u32, recorder: &mut Recorder, target: &DrawTarget) -> Result {
        if let Some(query) = self.objects.get(name).filter(|query| query.target != counted) {
            return Err(invalid_operation!("query {name} has the target {}", query.target.name()));
        }
        if let Some(active) = self.active {
            return Err(invalid_operation!("query {active} is still active"));
        }
        let first = Segment { query: recorder.begin_query(), oversampling: target.oversampling() };
        self.objects.insert(name, QueryObject { target: counted, segments: vec![first] });
        self.active = Some(name);
        Ok(())
    }

    /// Ends the counts that a lost device owes, and goes on with the active query in `recorder`, of the next device.
    pub fn move_to(&mut self, recorder: &mut Recorder) {
        for QueryObject { segments, .. } in self.objects.objects() {
            segments.iter().for_each(|segment| segment.query.abandon());
        }
        if let Some(QueryObject { segments, .. }) = self.active.and_then(|name| self.objects.get_mut(name)) {
            let oversampling = segments.last().map_or(1, |segment| segment.oversampling);
            segments.push(Segment { query: recorder.begin_query(), oversampling });
        }
    }

    /// Starts a new segment of the active query, if `target` is oversampled differently from the last one.
    pub fn follow_target(&mut self, recorder: &mut Recorder, target: &DrawTarget) {
        if let Some(QueryObject { segments, .. }) = self.active.and_then(|name| self.objects.get_mut(name))
            && segments.last().is_some_and(|segment| segment.oversampling != target.oversampling())
        {
            segments.push(Segment { query: recorder.begin_query(), oversampling: target.oversampling() });
        }
    }
}
