//! Checks that a draw stays inside its arrays.
//!
//! OpenGL leaves it undefined what lies beyond them, and a draw from C reads zeros there, as on Mesa. The Rust API makes
//! these checks first, so that the mistake is an error and not a wrong picture.

use std::ops::Range;

use afterglow_shader::{Attribute, AttributeSet};

use crate::base::Result;
use crate::base::client::Source;
use crate::base::limits::DRAW_VERTICES;
use crate::commands::Context;
use crate::derive::Snapshot;
use crate::objects::{ArraySlot, Buffer, IndexSpan};
use crate::vertices::{IndexType, Primitive};

/// How much of the arrays a draw reads.
#[derive(Clone, Copy)]
struct Reach {
    /// One more than the last element of an array that has no divisor.
    length: usize,
    instances: u32,
}

impl Reach {
    fn of(length: usize) -> Self {
        Self { length, instances: 1 }
    }
}

impl Context {
    /// Fails unless every enabled array has `element`, since `glArrayElement` reads them all.
    pub fn require_element(&self, element: usize) -> Result {
        self.require_length(self.objects.arrays.object.attributes(), Reach::of(element.saturating_add(1)))
    }

    /// Fails unless the arrays have the elements that [`Self::draw_arrays`] would read.
    pub fn require_elements(&mut self, primitive: Primitive, first: usize, count: usize, instances: u32) -> Result {
        match primitive.used_count(count) {
            0 => Ok(()),
            used => self.require_length_for(primitive, Reach { length: first.saturating_add(used), instances }),
        }
    }

    /// Fails unless there are the indices that [`Self::draw_elements`] would read, and the arrays have their elements.
    pub fn require_indexed_elements(
        &mut self,
        primitive: Primitive,
        count: usize,
        ty: IndexType,
        indices: Source,
        instances: u32,
        base_vertex: i32,
    ) -> Result {
        let count = primitive.used_count(count);
        // The draw has its own error for too many.
        if count == 0 || count > DRAW_VERTICES {
            return Ok(());
        }
        let arrays = &self.objects.arrays.object;
        let scan = || arrays.read_indices(ty, count, indices, &mut Vec::new());
        let range = match indices.buffer(arrays.elements.as_ref()) {
            Some(buffer) => range_in_buffer(buffer, IndexSpan { ty, offset: indices.address(), count }, scan)?,
            None => scan()?,
        };
        if range.start.checked_add_signed(base_vertex as isize).is_none() {
            return Err(invalid_operation!("index {} and a base vertex of {base_vertex} name no element", range.start));
        }
        self.require_length_for(
            primitive,
            Reach { length: range.end.saturating_add_signed(base_vertex as isize), instances },
        )
    }

    /// Programs leave arrays enabled that a draw has no use for, so only those that it reads have to be long enough.
    fn require_length_for(&mut self, primitive: Primitive, reach: Reach) -> Result {
        if reach.instances == 0 {
            return Ok(());
        }
        let enabled = self.objects.arrays.object.attributes();
        let of_all = self.require_length(enabled, reach);
        // A list keeps every enabled array, since it may be called in any state.
        if of_all.is_ok() || self.lists.is_recording() {
            return of_all;
        }
        self.require_outside_begin()?;
        self.resolve()?;
        let read = self.drawer.attributes_read(&Snapshot::new(&self.state, &self.objects), primitive)?;
        self.require_length(self.objects.arrays.object.attributes() & read, reach)
    }

    fn require_length(&self, attributes: AttributeSet, reach: Reach) -> Result {
        let arrays = &self.objects.arrays.object;
        for attribute in attributes.iter() {
            let (array, length) = match arrays.feeding(attribute) {
                Some(array) => (array, reach.length),
                None => {
                    let array = &arrays[ArraySlot::generic(attribute)];
                    (array, reach.instances.div_ceil(array.divisor().max(1)) as usize)
                }
            };
            let capacity = array.capacity();
            if capacity < length {
                return Err(too_short(attribute, array.memory.buffer.is_some(), capacity, length));
            }
        }
        Ok(())
    }
}

fn range_in_buffer(
    buffer: &Buffer,
    span: IndexSpan,
    scan: impl FnOnce() -> Result<Range<usize>>,
) -> Result<Range<usize>> {
    let present = buffer.size().saturating_sub(span.offset) / span.ty.size();
    if present < span.count {
        let IndexSpan { offset, count, .. } = span;
        return Err(invalid_operation!(
            "{count} indices are needed, and the buffer has {present} from byte {offset} on"
        ));
    }
    // A mapped buffer's contents change without a new version.
    if buffer.is_mapped() { scan() } else { buffer.index_ranges.lock().get(buffer.version(), span, scan) }
}

#[cold]
fn too_short(attribute: Attribute, has_memory: bool, capacity: usize, length: usize) -> crate::Error {
    if has_memory {
        return invalid_operation!("the draw reads element {}, and the {attribute:?} array has {capacity}", length - 1);
    }
    invalid_operation!(
        "the {attribute:?} array is enabled and has no data: it was never set, or was given an offset while no array \
         buffer was bound"
    )
}
