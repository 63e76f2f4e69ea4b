//! Occlusion queries (sections 4.1.7 and 6.1.12).
//!
//! OpenGL 2.1 refuses to make or delete query objects while one is active. Later versions dropped that rule, and
//! programs written for their drivers rely on it, so it is not enforced.

use super::Context;
use crate::base::{Result, Value};
use crate::command;
use crate::objects::{QueryObjectName, QueryParameterName, QueryTarget};
use crate::state::Dirty;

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
                self.end_query_now(QueryTarget::SamplesPassed)?;
            }
            self.objects.queries.objects.remove(name);
        }
        Ok(())
    }

    /// `glIsQuery`
    #[command]
    pub fn is_query(&mut self, name: u32) -> Result<bool> {
        Ok(self.objects.queries.objects.get(name).is_some())
    }

    /// `glBeginQuery`
    #[command(listed)]
    pub fn begin_query(&mut self, target: QueryTarget, name: u32) -> Result {
        let QueryTarget::SamplesPassed = target;
        self.objects.queries.begin(name, self.drawer.recorder(), self.objects.framebuffers.target())?;
        self.dirty |= Dirty::MODE;
        Ok(())
    }

    /// `glEndQuery`
    #[command(listed)]
    pub fn end_query(&mut self, target: QueryTarget) -> Result {
        let QueryTarget::SamplesPassed = target;
        self.objects.queries.active.take().ok_or_else(|| invalid_operation!("no query is active"))?;
        self.drawer.recorder().end_query();
        self.dirty |= Dirty::MODE;
        Ok(())
    }

    /// `glGetQueryiv`
    #[command]
    pub fn get_query(&mut self, target: QueryTarget, name: QueryParameterName) -> Result<Value> {
        let QueryTarget::SamplesPassed = target;
        Ok(match name {
            QueryParameterName::CurrentQuery => self.objects.queries.active.unwrap_or(0).into(),
            QueryParameterName::CounterBits => u32::BITS.into(),
        })
    }

    /// `glGetQueryObject`. A count too large for the caller's type saturates.
    #[command]
    pub fn get_query_object(&mut self, name: u32, param: QueryObjectName) -> Result<Value> {
        let query = self.objects.queries.objects.get(name);
        let query = query.ok_or_else(|| invalid_operation!("{name} is not a query object"))?;
        if self.objects.queries.active == Some(name) {
            return Err(invalid_operation!("query {name} is still active"));
        }
        let waits = param == QueryObjectName::Result;
        let count = query.result(self.drawer.recorder(), waits);
        self.follow_device();
        Ok(match param {
            QueryObjectName::Result => (count.ok_or(afterglow_renderer::Error::CannotWait)? as f64).into(),
            QueryObjectName::ResultAvailable => count.is_some().into(),
        })
    }
}
