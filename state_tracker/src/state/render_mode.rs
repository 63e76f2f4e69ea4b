//! The render mode, and the arrays that selection and feedback fill.

use bytemuck::Pod;

use super::{Feedback, Selection};
use crate::base::Result;
use crate::base::client::Sink;

numbered_gl_enum! {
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
    pub fn new(size: usize, client: Sink<'static>) -> Self {
        Self { size: Some(size), client, values: Vec::new(), overflowed: false }
    }

    pub fn size(&self) -> usize {
        self.size.unwrap_or(0)
    }

    pub fn address(&self) -> usize {
        self.client.address()
    }

    pub fn values(&self) -> &[T] {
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

/// Where draws go in the render modes that draw nothing.
#[derive(Default)]
pub(crate) struct RenderResults {
    pub selection: Selection,
    pub feedback: Feedback,
}

impl RenderResults {
    /// Checks that the program has named the array that `mode` fills.
    pub fn require_array_for(&self, mode: RenderMode) -> Result {
        match mode {
            RenderMode::Select if self.selection.array.size.is_none() => {
                Err(invalid_operation!("selection needs an array from glSelectBuffer"))
            }
            RenderMode::Feedback if self.feedback.array.size.is_none() => {
                Err(invalid_operation!("feedback needs an array from glFeedbackBuffer"))
            }
            _ => Ok(()),
        }
    }

    /// Empties the array that `mode` fills.
    pub fn start(&mut self, mode: RenderMode) {
        match mode {
            RenderMode::Render => {}
            RenderMode::Select => self.selection.array.rewind(),
            RenderMode::Feedback => self.feedback.array.rewind(),
        }
    }

    /// Hands over what `mode` has gathered, and returns what `glRenderMode` does.
    pub fn finish(&mut self, mode: RenderMode) -> Result<i32> {
        match mode {
            RenderMode::Render => Ok(0),
            RenderMode::Select => {
                let hits = self.selection.finish();
                self.selection.array.deliver(hits)
            }
            RenderMode::Feedback => {
                let values = self.feedback.array.values.len();
                self.feedback.array.deliver(values)
            }
        }
    }
}
