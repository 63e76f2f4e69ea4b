//! Arrays and indices that lie in buffer objects: where they are, and which of them have changed.

use std::ops::Range;
use std::sync::Arc;

use crate::objects::{Array, Buffer};
use crate::vertices::{ArrayFormat, IndexType};

/// How the elements of an array are stored, or those of a run of indices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ElementFormat {
    Attribute(ArrayFormat),
    Index(IndexType),
}

/// Where some elements lie in their buffer, and how.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    /// The buffer object, by its address.
    buffer: usize,
    offset: usize,
    /// The bytes from one element to the next.
    step: usize,
    format: ElementFormat,
}

/// Elements in a buffer object that is not mapped. The program could change a mapped one without a call.
#[derive(Clone, Copy)]
pub(super) struct Stored<'a> {
    pub buffer: &'a Arc<Buffer>,
    pub place: Place,
}

impl<'a> Stored<'a> {
    pub fn array(array: &'a Array) -> Option<Self> {
        let format = ElementFormat::Attribute(array.format);
        Self::new(array.memory.buffer.as_ref()?, array.memory.pointer.address(), array.step(), format)
    }

    pub fn indices(buffer: &'a Arc<Buffer>, offset: usize, ty: IndexType) -> Option<Self> {
        Self::new(buffer, offset, ty.size(), ElementFormat::Index(ty))
    }

    fn new(buffer: &'a Arc<Buffer>, offset: usize, step: usize, format: ElementFormat) -> Option<Self> {
        let place = Place { buffer: Arc::as_ptr(buffer).addr(), offset, step, format };
        (!buffer.is_mapped()).then_some(Self { buffer, place })
    }

    fn element_bytes(self) -> usize {
        match self.place.format {
            ElementFormat::Attribute(format) => format.element_bytes(),
            ElementFormat::Index(ty) => ty.size(),
        }
    }

    /// Whether the buffer has at least `count` elements.
    pub fn holds(self, count: usize) -> bool {
        let after_first =
            self.buffer.size().checked_sub(self.place.offset).and_then(|it| it.checked_sub(self.element_bytes()));
        after_first.is_some_and(|bytes| count <= 1 + bytes / self.place.step)
    }

    /// Gives `visit` the runs of `elements` that have changed since the buffer had `version`.
    pub fn changes_since(self, version: u64, elements: &Range<usize>, mut visit: impl FnMut(Range<usize>)) {
        let Place { offset, step, .. } = self.place;
        // The first element that starts at the byte `at`, or after it.
        let first_from = |at: usize| at.saturating_sub(offset).div_ceil(step);
        self.buffer.changes_since(version, |bytes| {
            let first = first_from(bytes.start.saturating_sub(self.element_bytes() - 1)).max(elements.start);
            let end = first_from(bytes.end).min(elements.end);
            if first < end {
                visit(first..end);
            }
        });
    }
}
