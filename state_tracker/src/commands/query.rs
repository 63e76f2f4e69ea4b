//! Occlusion queries (sections 4.1.7 and 6.1.12), in the spellings of `NV_occlusion_query` too, and conditional rendering.
//!
//! OpenGL 2.1 refuses to make or delete query objects while one is active. Later versions dropped that rule, and
//! programs written for their drivers rely on it, so it is not enforced.

use super::Context;
use crate::base::{Result, Value};
use crate::command;
use crate::objects::{QueryObjectName, QueryParameterName, QueryTarget};
use crate::state::Dirty;

gl_enum! {
    /// Whether conditional rendering waits for its query's result. Without the result, it renders.
    pub enum ConditionMode {
        Wait = QUERY_WAIT,
        NoWait = QUERY_NO_WAIT,
        ByRegionWait = QUERY_BY_REGION_WAIT,
        ByRegionNoWait = QUERY_BY_REGION_NO_WAIT,
    }
}

impl Context {
    /// `glGenQueries`
    #[command]
    pub fn gen_queries(&mut self, names: &mut [u32]) -> Result {
        names.fill_with(|| self.objects.queries.objects.generate());
        Ok(())
    }

    /// `glDeleteQueries`. Deleting the active query ends it.
    #[command]
    pub fn delete_queries(&mut self, names: &[u32]) -> Result {
        for &name in names {
            if self.objects.queries.active == Some(name) {
                self.stop_counting();
            }
            self.objects.queries.objects.remove(name);
        }
        Ok(())
    }

    /// `glIsQuery`
    #[command]
    pub fn is_query(&mut self, name: u32) -> Result<bool> {
        Ok(name != 0 && self.objects.queries.objects.get(name).is_some())
    }

    /// `glBeginQuery`
    #[command(listed)]
    pub fn begin_query(&mut self, target: QueryTarget, name: u32) -> Result {
        if name == 0 {
            return Err(invalid_operation!("0 names no query object"));
        }
        self.start_counting(target, name)
    }

    fn start_counting(&mut self, target: QueryTarget, name: u32) -> Result {
        self.objects.queries.begin(target, name, self.drawer.recorder(), self.objects.framebuffers.target())?;
        self.dirty |= Dirty::MODE;
        Ok(())
    }

    /// `glEndQuery`
    #[command(listed)]
    pub fn end_query(&mut self, target: QueryTarget) -> Result {
        self.objects.queries.active_for(target).ok_or_else(|| invalid_operation!("no such query is active"))?;
        self.stop_counting();
        Ok(())
    }

    fn stop_counting(&mut self) {
        self.objects.queries.active = None;
        self.drawer.recorder().end_query();
        self.dirty |= Dirty::MODE;
    }

    /// `glBeginOcclusionQueryNV`, for which 0 is a name too.
    #[command(listed)]
    pub fn begin_occlusion_query_nv(&mut self, name: u32) -> Result {
        self.start_counting(QueryTarget::SamplesPassed, name)
    }

    /// `glEndOcclusionQueryNV`
    #[command(listed)]
    pub fn end_occlusion_query_nv(&mut self) -> Result {
        self.end_query_now(QueryTarget::SamplesPassed)
    }

    /// `glBeginConditionalRenderNV`. The GPU cannot skip draws by itself, so a mode that waits does so here.
    #[command(listed)]
    pub fn begin_conditional_render(&mut self, name: u32, mode: ConditionMode) -> Result {
        let queries = &mut self.objects.queries;
        if queries.has_condition {
            return Err(invalid_operation!("rendering is conditional already"));
        }
        if queries.objects.get(name).is_none() {
            return Err(invalid_value!("{name} is not a query object"));
        }
        let query = queries.ended(name)?;
        let is_empty = match mode {
            ConditionMode::Wait | ConditionMode::ByRegionWait => query.result(self.drawer.recorder(), true) == Some(0),
            ConditionMode::NoWait | ConditionMode::ByRegionNoWait => query.is_known_to_be_empty(),
        };
        queries.has_condition = true;
        self.dirty.assign(&mut self.state.fails_condition, is_empty, Dirty::SCISSOR);
        Ok(())
    }

    /// `glEndConditionalRenderNV`
    #[command(listed)]
    pub fn end_conditional_render(&mut self) -> Result {
        if !std::mem::take(&mut self.objects.queries.has_condition) {
            return Err(invalid_operation!("rendering is not conditional"));
        }
        self.dirty.assign(&mut self.state.fails_condition, false, Dirty::SCISSOR);
        Ok(())
    }

    /// `glGetQueryiv`
    #[command]
    pub fn get_query(&mut self, target: QueryTarget, name: QueryParameterName) -> Result<Value> {
        Ok(match name {
            QueryParameterName::CurrentQuery => self.objects.queries.active_for(target).unwrap_or(0).into(),
            QueryParameterName::CounterBits if target == QueryTarget::AnySamplesPassed => 1.into(),
            QueryParameterName::CounterBits => u32::BITS.into(),
        })
    }

    /// `glGetQueryObject`. A count too large for the caller's type saturates.
    #[command]
    pub fn get_query_object(&mut self, name: u32, param: QueryObjectName) -> Result<Value> {
        let query = self.objects.queries.ended(name)?;
        let waits = param == QueryObjectName::Result;
        let count = query.result(self.drawer.recorder(), waits);
        self.follow_device();
        Ok(match param {
            QueryObjectName::Result => (count.ok_or(afterglow_renderer::Error::CannotWait)? as f64).into(),
            QueryObjectName::ResultAvailable => count.is_some().into(),
        })
    }
}
