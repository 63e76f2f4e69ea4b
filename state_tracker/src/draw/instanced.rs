//! Draws of several instances (`ARB_draw_instanced`, `ARB_instanced_arrays`).
//!
//! Within one instance, an array that has a divisor is one more attribute that the vertices lack, and so is the
//! instance's number. The renderer takes a row of such attributes for each instance, which makes many instances one GPU
//! draw. Where that is not possible or not worth while, each instance is a draw with current values of its own.

use afterglow_shader::Attribute;
use glam::Vec4;

use super::{Drawer, Route};
use crate::base::Result;
use crate::derive::Snapshot;
use crate::objects::ArrayVisit;
use crate::state::RenderResults;
use crate::vertices::{Instances, Primitive, id_value};

/// The most instances in one GPU draw, which bounds what their rows add to a batch.
const INSTANCES_AT_ONCE: u32 = 1 << 13;

/// The most vertices or indices of one instance, in such a draw. With more, a GPU draw for each instance costs nothing
/// beside them, and the renderer may have to cut them into runs.
const ELEMENTS_AT_ONCE: usize = 1 << 14;

impl Drawer {
    /// [`Self::draw_arrays`], `count` times over.
    pub fn draw_instances(
        &mut self,
        gl: &Snapshot,
        primitive: Primitive,
        visit: &ArrayVisit,
        count: u32,
        results: &mut RenderResults,
    ) -> Result {
        let mut current = *gl.current;
        let own = gl.objects.arrays.object.per_instance().iter().chain([Attribute::INSTANCE_ID]);
        let mut first = 0;
        while first < count {
            let at_once = (count - first).min(INSTANCES_AT_ONCE);
            let is_one_draw = at_once > 1 && self.can_draw_at_once(gl, primitive, visit.len(), at_once)?;
            let step = if is_one_draw { at_once } else { 1 };
            for instance in (first..first + at_once).step_by(step as usize) {
                for attribute in own.clone() {
                    current.attributes[attribute.index()] = instance_value(gl, attribute, instance);
                }
                let gl = gl.with_instances(Instances { first: instance, count: step }, &current);
                self.draw_arrays(&gl, primitive, visit.clone(), results)?;
            }
            first += at_once;
        }
        Ok(())
    }

    /// Whether the instances end in one call of the renderer's. In several they would not stay in order. A few small
    /// instances are better off merging as other small draws do.
    fn can_draw_at_once(
        &mut self,
        gl: &Snapshot,
        primitive: Primitive,
        elements: usize,
        instances: u32,
    ) -> Result<bool> {
        let route = self.prepare(gl, primitive, elements.saturating_mul(instances as usize))?;
        let arrays = &gl.objects.arrays.object;
        Ok(matches!(route, Route::Direct(_))
            && self.gpu.is_large
            && elements <= ELEMENTS_AT_ONCE
            && !self.gpu.shaders.pulls_attributes
            && !self.gpu.output.is_counted()
            && self.gpu.has_colors_in_place(gl, arrays.per_vertex())
            && !(self.gpu.attributes() & arrays.per_vertex()).is_empty())
    }
}

/// The value that an attribute which the vertices lack has in one instance.
#[inline]
pub(super) fn instance_value(gl: &Snapshot, attribute: Attribute, instance: u32) -> Vec4 {
    let arrays = &gl.objects.arrays.object;
    match attribute {
        Attribute::INSTANCE_ID => id_value(instance as usize),
        _ if arrays.per_instance().contains(attribute) => arrays.instance_value(attribute, instance),
        _ => gl.current.get(attribute),
    }
}
