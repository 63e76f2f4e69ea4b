//! The commands that draw from the vertex arrays (section 2.8).

use afterglow_shader::{Attribute, AttributeSet};

use crate::base::client::Source;
use crate::base::limits::DRAW_VERTICES;
use crate::base::{Listed, Result};
use crate::commands::{Context, Node};
use crate::derive::Snapshot;
use crate::objects::{Array, ArraySlot, ArraySource, ArrayVisit, Geometry};
use crate::vertices::{Draw, IndexType, Primitive};

impl Context {
    /// `glArrayElement`
    pub fn array_element(&mut self, element: usize) -> Result<Listed> {
        let read = |array: &Array| array.element(element);
        if let Some(flag) = self.objects.arrays.object.enabled(ArraySlot::EDGE_FLAG).map(read) {
            self.edge_flag(flag.x != 0.0)?;
        }
        if let Some(index) = self.objects.arrays.object.enabled(ArraySlot::COLOR_INDEX).map(read) {
            self.index(index.x)?;
        }
        // The position comes last, because it makes the vertex.
        let others = self.objects.arrays.object.attributes() - AttributeSet::of(Attribute::Position);
        for attribute in others.iter().chain([Attribute::Position]) {
            if let Some(value) = self.objects.arrays.object.feeding(attribute).map(read) {
                self.attribute(attribute, value)?;
            }
        }
        Ok(Listed)
    }

    /// `glDrawArrays`
    pub fn draw_arrays(&mut self, primitive: Primitive, first: usize, count: usize) -> Result<Listed> {
        require_drawable(count)?;
        self.require_outside_begin()?;
        let range = first..first.saturating_add(primitive.used_count(count));
        self.visit_arrays(primitive, ArrayVisit::InTurn(range))
    }

    /// `glDrawElements`
    pub fn draw_elements(
        &mut self,
        primitive: Primitive,
        count: usize,
        ty: IndexType,
        indices: Source,
    ) -> Result<Listed> {
        require_drawable(count)?;
        self.require_outside_begin()?;
        self.visit_arrays(primitive, ArrayVisit::Indexed { ty, count: primitive.used_count(count), indices })
    }

    #[inline]
    fn visit_arrays(&mut self, primitive: Primitive, visit: ArrayVisit) -> Result<Listed> {
        if self.lists.is_recording() {
            return self.record_arrays(primitive, &visit);
        }
        self.drawer.count_draws(1);
        self.resolve()?;
        let gl = Snapshot::new(&self.state, &self.objects);
        self.drawer.draw_arrays(&gl, primitive, visit, &mut self.results)?;
        Ok(Listed)
    }

    /// `glDrawRangeElements`. Programs get the range wrong, so the indices themselves say what is read.
    pub fn draw_range_elements(
        &mut self,
        primitive: Primitive,
        start: u32,
        end: u32,
        count: usize,
        ty: IndexType,
        indices: Source,
    ) -> Result<Listed> {
        if end < start {
            return Err(invalid_value!("the range ends at {end}, before its start at {start}"));
        }
        self.draw_elements(primitive, count, ty, indices)
    }

    /// `glMultiDrawArrays`, with a first element and a count for each draw.
    pub fn multi_draw_arrays(&mut self, primitive: Primitive, draws: &[(usize, usize)]) -> Result<Listed> {
        self.require_outside_begin()?;
        first_error(draws.iter().map(|&(first, count)| self.draw_arrays(primitive, first, count)))
    }

    /// `glMultiDrawElements`, with a count and indices for each draw.
    pub fn multi_draw_elements(
        &mut self,
        primitive: Primitive,
        ty: IndexType,
        draws: &[(usize, Source)],
    ) -> Result<Listed> {
        self.require_outside_begin()?;
        first_error(draws.iter().map(|&(count, indices)| self.draw_elements(primitive, count, ty, indices)))
    }

    /// Adds a draw to the open list, which keeps the vertices as they are now (section 5.4).
    fn record_arrays(&mut self, primitive: Primitive, visit: &ArrayVisit) -> Result<Listed> {
        let arrays = &self.objects.arrays.object;
        let mut indices = Vec::new();
        let range = visit.read(arrays, &mut indices)?;
        if arrays.attributes().is_empty() {
            // There is nothing to draw, but the call is still an error if the list runs between `glBegin` and `glEnd`.
            return self.record(|gl| gl.require_outside_begin());
        }
        let (source, elements) = ArraySource::of_draw(arrays, range, visit.is_indexed().then_some(&mut indices));
        let geometry = Geometry::new(Draw { primitive, source: &source, elements })?;
        self.record_node(Node::Geometry(Box::new(geometry)))
    }
}

pub(super) fn require_drawable(count: usize) -> Result {
    if count > DRAW_VERTICES {
        return Err(gl_error!(OutOfMemory, "the draw has {count} vertices, and the limit is {DRAW_VERTICES}"));
    }
    Ok(())
}

/// Makes every draw, and returns the first error. An open list has to record them all, even if they fail now.
fn first_error(draws: impl Iterator<Item = Result<Listed>>) -> Result<Listed> {
    let mut result = Ok(Listed);
    for outcome in draws {
        result = result.and(outcome);
    }
    result
}
