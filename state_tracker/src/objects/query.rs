//! Occlusion query objects (section 4.1.7).

use afterglow_renderer::{Query, Recorder};

use crate::base::{Names, Result};
use crate::objects::framebuffer::DrawTarget;

numbered_gl_enum! {
    /// What a query object counts.
    pub enum QueryTarget {
        SamplesPassed = SAMPLES_PASSED,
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

/// A query object: a count for each stretch of drawing to targets that are oversampled alike.
pub(crate) struct QueryObject(Vec<Stretch>);

struct Stretch {
    query: Query,
    /// That of the [target](DrawTarget::oversampling).
    oversampling: u32,
}

impl QueryObject {
    /// The samples that GL knows of. Any part of one counts, so that what can be seen never gives 0.
    pub fn result(&self, recorder: &mut Recorder, wait: bool) -> Option<u64> {
        self.0
            .iter()
            .map(|Stretch { query, oversampling }| {
                Some(recorder.query_result(query, wait)?.div_ceil((*oversampling).into()))
            })
            .sum()
    }
}

/// A context's query objects, which are never shared.
#[derive(Default)]
pub(crate) struct Queries {
    pub objects: Names<QueryObject>,
    pub active: Option<u32>,
}

impl Queries {
    /// Starts counting, for the query `name`, what is drawn to `target`.
    pub fn begin(&mut self, name: u32, recorder: &mut Recorder, target: &DrawTarget) -> Result {
        if name == 0 {
            return Err(invalid_operation!("0 names no query object"));
        }
        if let Some(active) = self.active {
            return Err(invalid_operation!("query {active} is still active"));
        }
        let first = Stretch { query: recorder.begin_query(), oversampling: target.oversampling() };
        self.objects.insert(name, QueryObject(vec![first]));
        self.active = Some(name);
        Ok(())
    }

    /// Has the active query count apart what is drawn to a target that is oversampled differently.
    pub fn follow_target(&mut self, recorder: &mut Recorder, target: &DrawTarget) {
        if let Some(QueryObject(counts)) = self.active.and_then(|name| self.objects.get_mut(name))
            && counts.last().is_some_and(|stretch| stretch.oversampling != target.oversampling())
        {
            counts.push(Stretch { query: recorder.begin_query(), oversampling: target.oversampling() });
        }
    }
}
