//! The commands that draw from the vertex arrays (section 2.8).

use afterglow_shader::{Attribute, AttributeSet};

use crate::base::client::Source;
use crate::base::limits::DRAW_VERTICES;
use crate::base::{Listed, Result};
use crate::command;
use crate::commands::{Context, Node};
use crate::derive::Snapshot;
use crate::objects::{Array, ArraySlot, ArraySource, ArrayVisit, Geometry};
use crate::vertices::{Aliases, Draw, IndexType, Primitive};

impl Context {
    /// `glArrayElement`
    pub fn array_element(&mut self, element: usize) -> Result<Listed> {
        // Setting an attribute sets its alias too, if there is need.
        self.objects.arrays.object.aliases = Aliases::default();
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
            let arrays = &self.objects.arrays.object;
            if let Some(value) = arrays.feeding(attribute).map(read) {
                self.attribute(attribute, value)?;
            } else if arrays.per_instance().contains(attribute) {
                self.attribute(attribute, arrays.instance_value(attribute, 0))?;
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
        self.draw_elements_base_vertex(primitive, count, ty, indices, 0)
    }

    /// `glDrawElementsBaseVertex`
    #[inline]
    pub fn draw_elements_base_vertex(
        &mut self,
        primitive: Primitive,
        count: usize,
        ty: IndexType,
        indices: Source,
        base_vertex: i32,
    ) -> Result<Listed> {
        require_drawable(count)?;
        self.require_outside_begin()?;
        self.visit_arrays(
            primitive,
            ArrayVisit::Indexed { ty, count: primitive.used_count(count), indices, base_vertex },
        )
    }

    /// `glDrawArraysInstancedARB`
    #[command]
    pub fn draw_arrays_instanced(
        &mut self,
        primitive: Primitive,
        first: usize,
        count: usize,
        instances: u32,
    ) -> Result {
        require_drawable(count)?;
        let range = first..first.saturating_add(primitive.used_count(count));
        self.visit_instances(primitive, &ArrayVisit::InTurn(range), instances)
    }

    /// `glDrawElementsInstancedARB`
    pub fn draw_elements_instanced(
        &mut self,
        primitive: Primitive,
        count: usize,
        ty: IndexType,
        indices: Source,
        instances: u32,
    ) -> Result {
        self.draw_elements_instanced_base_vertex(primitive, count, ty, indices, instances, 0)
    }

    /// `glDrawElementsInstancedBaseVertex`
    #[command]
    pub fn draw_elements_instanced_base_vertex(
        &mut self,
        primitive: Primitive,
        count: usize,
        ty: IndexType,
        indices: Source,
        instances: u32,
        base_vertex: i32,
    ) -> Result {
        require_drawable(count)?;
        let visit = ArrayVisit::Indexed { ty, count: primitive.used_count(count), indices, base_vertex };
        self.visit_instances(primitive, &visit, instances)
    }

    #[inline(never)]
    fn visit_instances(&mut self, primitive: Primitive, visit: &ArrayVisit, instances: u32) -> Result {
        if self.lists.is_recording() {
            return Err(invalid_operation!("a display list cannot hold an instanced draw"));
        }
        if instances as usize > DRAW_VERTICES {
            return Err(gl_error!(OutOfMemory, "the draw has {instances} instances, and the limit is {DRAW_VERTICES}"));
        }
        self.drawer.count_draws(1);
        self.resolve()?;
        let gl = Snapshot::new(&self.state, &self.objects);
        self.drawer.draw_instances(&gl, primitive, visit, instances, &mut self.results)
    }

    #[inline]
    fn visit_arrays(&mut self, primitive: Primitive, visit: ArrayVisit) -> Result<Listed> {
        if self.lists.is_recording() {
            return self.record_arrays(primitive, &visit);
        }
        if !self.objects.arrays.object.per_instance().is_empty() {
            return self.visit_instances(primitive, &visit, 1).map(|()| Listed);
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
        self.draw_range_elements_base_vertex(primitive, start, end, count, ty, indices, 0)
    }

    /// `glDrawRangeElementsBaseVertex`
    #[allow(clippy::too_many_arguments, reason = "GL chose the signature")]
    pub fn draw_range_elements_base_vertex(
        &mut self,
        primitive: Primitive,
        start: u32,
        end: u32,
        count: usize,
        ty: IndexType,
        indices: Source,
        base_vertex: i32,
    ) -> Result<Listed> {
        if end < start {
            return Err(invalid_value!("the range ends at {end}, before its start at {start}"));
        }
        self.draw_elements_base_vertex(primitive, count, ty, indices, base_vertex)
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

    /// `glMultiDrawElementsBaseVertex`: the same, with a base vertex for each draw.
    pub fn multi_draw_elements_base_vertex(
        &mut self,
        primitive: Primitive,
        ty: IndexType,
        draws: &[(usize, Source)],
        base_vertices: &[i32],
    ) -> Result<Listed> {
        self.require_outside_begin()?;
        let draws = draws.iter().zip(base_vertices);
        first_error(
            draws.map(|(&(count, indices), &base)| self.draw_elements_base_vertex(primitive, count, ty, indices, base)),
        )
    }

    /// Adds a draw to the open list, which keeps the vertices as they are now (section 5.4).
    fn record_arrays(&mut self, primitive: Primitive, visit: &ArrayVisit) -> Result<Listed> {
        // The list may be called under any program.
        self.objects.arrays.object.aliases = Aliases::default();
        // The draw is of instance 0, for which an array that has a divisor gives one value.
        for attribute in self.objects.arrays.object.per_instance() - AttributeSet::of(Attribute::Position) {
            self.attribute(attribute, self.objects.arrays.object.instance_value(attribute, 0))?;
        }
        let arrays = &self.objects.arrays.object;
        let mut indices = Vec::new();
        let range = visit.read(arrays, &mut indices)?;
        if (arrays.attributes() & arrays.per_vertex()).is_empty() {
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
