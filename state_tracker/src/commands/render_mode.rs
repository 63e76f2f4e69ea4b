//! `glRenderMode`, and the commands of selection and feedback (sections 5.2 and 5.3).

use super::Context;
use crate::base::Result;
use crate::base::client::Sink;
use crate::command;
use crate::state::{Dirty, Feedback, FeedbackType, RenderMode, ResultArray, Selection};

impl Context {
    /// `glRenderMode`
    #[command]
    pub fn render_mode(&mut self, mode: RenderMode) -> Result<i32> {
        self.results.require_array_for(mode)?;
        let count = self.results.finish(self.state.render_mode);
        self.results.start(mode);
        self.dirty.assign(&mut self.state.render_mode, mode, Dirty::MODE);
        count
    }

    /// `glSelectBuffer`. With a null `array`, the records are only kept for [`Self::selected`].
    #[command]
    pub fn select_buffer(&mut self, size: usize, array: Sink<'static>) -> Result {
        if self.state.render_mode == RenderMode::Select {
            return Err(invalid_operation!("the selection array cannot change during selection"));
        }
        self.results.selection.array = ResultArray::new(size, array);
        Ok(())
    }

    /// The hit records of the last selection.
    pub fn selected(&self) -> &[u32] {
        self.results.selection.array.values()
    }

    /// `glInitNames`
    #[command(listed)]
    pub fn init_names(&mut self) -> Result {
        if let Some(selection) = self.selection() {
            selection.clear_names();
        }
        Ok(())
    }

    /// `glPushName`
    #[command(listed)]
    pub fn push_name(&mut self, name: u32) -> Result {
        self.selection().map_or(Ok(()), |selection| selection.push_name(name))
    }

    /// `glPopName`
    #[command(listed)]
    pub fn pop_name(&mut self) -> Result {
        self.selection().map_or(Ok(()), Selection::pop_name)
    }

    /// `glLoadName`
    #[command(listed)]
    pub fn load_name(&mut self, name: u32) -> Result {
        self.selection().map_or(Ok(()), |selection| selection.load_name(name))
    }

    /// `glFeedbackBuffer`. With a null `array`, the values are only kept for [`Self::fed_back`].
    #[command]
    pub fn feedback_buffer(&mut self, size: usize, ty: FeedbackType, array: Sink<'static>) -> Result {
        if self.state.render_mode == RenderMode::Feedback {
            return Err(invalid_operation!("the feedback array cannot change during feedback"));
        }
        self.results.feedback = Feedback { array: ResultArray::new(size, array), ty };
        Ok(())
    }

    /// The values of the last feedback.
    pub fn fed_back(&self) -> &[f32] {
        self.results.feedback.array.values()
    }

    /// `glPassThrough`
    #[command(listed)]
    pub fn pass_through(&mut self, token: f32) -> Result {
        if self.state.render_mode == RenderMode::Feedback {
            self.results.feedback.pass_through(token);
        }
        Ok(())
    }

    /// The selection that is under way, if one is. Outside one, the name stack's commands do nothing.
    pub(super) fn selection(&mut self) -> Option<&mut Selection> {
        (self.state.render_mode == RenderMode::Select).then_some(&mut self.results.selection)
    }
}
