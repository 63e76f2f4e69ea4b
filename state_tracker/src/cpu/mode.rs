//! `glRenderMode`, and the arrays that selection and feedback fill.

use bytemuck::Pod;

use crate::client::Sink;
use crate::state::Dirty;
use crate::{Context, Result, command};

gl_enum! {
    /// What becomes of primitives.
    #[derive(Default)]
    pub enum RenderMode {
        #[default]
        Render = RENDER,
        Select = SELECT,
        Feedback = FEEDBACK,
    }
}

/// A selection or feedback array. Values gather here, and reach the client's memory when the mode ends.
#[derive(Debug, Default)]
pub(crate) struct ResultArray<T> {
    /// `None` until the client names an array.
    size: Option<usize>,
    client: Sink<'static>,
    values: Vec<T>,
    overflowed: bool,
}

impl<T: Pod> ResultArray<T> {
    pub(super) fn new(size: usize, client: Sink<'static>) -> Self {
        Self { size: Some(size), client, values: Vec::new(), overflowed: false }
    }

    pub fn size(&self) -> usize {
        self.size.unwrap_or(0)
    }

    pub(super) fn address(&self) -> usize {
        self.client.address()
    }

    pub(super) fn values(&self) -> &[T] {
        &self.values
    }

    /// Adds as many of `values` as fit.
    pub(super) fn write(&mut self, values: &[T]) {
        let room = self.size() - self.values.len();
        self.overflowed |= values.len() > room;
        self.values.extend_from_slice(&values[..values.len().min(room)]);
    }

    fn rewind(&mut self) {
        self.values.clear();
        self.overflowed = false;
    }

    /// Hands the values over, and returns `count`, or −1 if they did not all fit.
    fn deliver(&mut self, count: usize) -> Result<i32> {
        if !self.client.is_null() {
            let bytes: &[u8] = bytemuck::cast_slice(&self.values);
            self.client.bytes(0..bytes.len())?.copy_from_slice(bytes);
        }
        Ok(if self.overflowed { -1 } else { count as i32 })
    }
}

impl Context {
    /// `glRenderMode`
    #[command]
    pub fn render_mode(&mut self, mode: RenderMode) -> Result<i32> {
        let selection = &mut self.cpu.selection;
        let feedback = &mut self.cpu.feedback;
        match mode {
            RenderMode::Select if selection.array.size.is_none() => {
                return Err(invalid_operation!("selection needs an array from glSelectBuffer"));
            }
            RenderMode::Feedback if feedback.array.size.is_none() => {
                return Err(invalid_operation!("feedback needs an array from glFeedbackBuffer"));
            }
            _ => {}
        }
        let result = match self.cpu.mode {
            RenderMode::Render => Ok(0),
            RenderMode::Select => {
                let hits = selection.finish();
                selection.array.deliver(hits)
            }
            RenderMode::Feedback => feedback.array.deliver(feedback.array.values.len()),
        };
        match mode {
            RenderMode::Render => {}
            RenderMode::Select => selection.array.rewind(),
            RenderMode::Feedback => feedback.array.rewind(),
        }
        self.dirty.assign(&mut self.cpu.mode, mode, Dirty::MODE);
        result
    }
}
