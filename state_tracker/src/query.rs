//! Occlusion queries (sections 4.1.7 and 6.1.12).
//!
//! OpenGL 2.1 refuses to make or delete query objects while one is active. Later versions dropped that rule, and
//! programs written for their drivers rely on it, so it is not enforced.

use afterglow_renderer::{Query, Recorder};

use crate::framebuffer::DrawTarget;
use crate::state::Dirty;
use crate::{Context, Names, Result, Value, command};

gl_enum! {
    /// What a query counts.
    pub enum QueryTarget {
        SamplesPassed = SAMPLES_PASSED,
    }

    /// A parameter of a query target.
    pub enum QueryParam {
        CurrentQuery = CURRENT_QUERY,
        CounterBits = QUERY_COUNTER_BITS,
    }

    /// A parameter of a query object.
    pub enum QueryObjectParam {
        Result = QUERY_RESULT,
        ResultAvailable = QUERY_RESULT_AVAILABLE,
    }
}

/// A query object: a count for each stretch of drawing to targets that are oversampled alike.
pub(crate) struct Counts(Vec<Stretch>);

struct Stretch {
    query: Query,
    /// That of the [target](DrawTarget::oversampling).
    oversampling: u32,
}

impl Counts {
    /// The samples that GL knows of. Any part of one counts, so that what can be seen never gives 0.
    fn result(&self, recorder: &mut Recorder, wait: bool) -> Option<u64> {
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
    pub objects: Names<Counts>,
    active: Option<u32>,
}

impl Queries {
    /// Has the active query count apart what is drawn to a target that is oversampled differently.
    pub fn follow_target(&mut self, recorder: &mut Recorder, target: &DrawTarget) {
        if let Some(Counts(counts)) = self.active.and_then(|name| self.objects.get_mut(name))
            && counts.last().is_some_and(|stretch| stretch.oversampling != target.oversampling())
        {
            counts.push(Stretch { query: recorder.begin_query(), oversampling: target.oversampling() });
        }
    }
}

impl Context {
    /// `glGenQueries`
    #[command]
    pub fn gen_queries(&mut self, names: &mut [u32]) -> Result {
        names.fill_with(|| self.queries.objects.generate());
        Ok(())
    }

    /// `glDeleteQueries`. Deleting the active query ends it.
    #[command]
    pub fn delete_queries(&mut self, names: &[u32]) -> Result {
        for &name in names {
            if self.queries.active == Some(name) {
                self.end_query_now(QueryTarget::SamplesPassed)?;
            }
            self.queries.objects.remove(name);
        }
        Ok(())
    }

    /// `glIsQuery`
    #[command]
    pub fn is_query(&mut self, name: u32) -> Result<bool> {
        Ok(self.queries.objects.get(name).is_some())
    }

    /// `glBeginQuery`
    #[command(listed)]
    pub fn begin_query(&mut self, target: QueryTarget, name: u32) -> Result {
        let QueryTarget::SamplesPassed = target;
        if name == 0 {
            return Err(invalid_operation!("0 names no query object"));
        }
        if let Some(active) = self.queries.active {
            return Err(invalid_operation!("query {active} is still active"));
        }
        let oversampling = self.framebuffers.target().oversampling();
        self.queries.objects.insert(name, Counts(vec![Stretch { query: self.recorder.begin_query(), oversampling }]));
        self.queries.active = Some(name);
        self.dirty |= Dirty::MODE;
        Ok(())
    }

    /// `glEndQuery`
    #[command(listed)]
    pub fn end_query(&mut self, target: QueryTarget) -> Result {
        let QueryTarget::SamplesPassed = target;
        self.queries.active.take().ok_or_else(|| invalid_operation!("no query is active"))?;
        self.recorder.end_query();
        self.dirty |= Dirty::MODE;
        Ok(())
    }

    /// `glGetQueryiv`
    #[command]
    pub fn get_query(&mut self, target: QueryTarget, name: QueryParam) -> Result<Value> {
        let QueryTarget::SamplesPassed = target;
        Ok(match name {
            QueryParam::CurrentQuery => self.queries.active.unwrap_or(0).into(),
            QueryParam::CounterBits => u32::BITS.into(),
        })
    }

    /// `glGetQueryObject`. A count too large for the caller's type saturates.
    #[command]
    pub fn get_query_object(&mut self, name: u32, param: QueryObjectParam) -> Result<Value> {
        let query = self.queries.objects.get(name).ok_or_else(|| invalid_operation!("{name} is not a query object"))?;
        if self.queries.active == Some(name) {
            return Err(invalid_operation!("query {name} is still active"));
        }
        let count = query.result(&mut self.recorder, param == QueryObjectParam::Result);
        Ok(match param {
            QueryObjectParam::Result => (count.unwrap_or(0) as f64).into(),
            QueryObjectParam::ResultAvailable => count.is_some().into(),
        })
    }
}
