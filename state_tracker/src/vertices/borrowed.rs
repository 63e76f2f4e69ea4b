//! Arrays that the Rust API lends for one draw. They are read where they lie, and are no part of GL's state.

use afterglow_renderer::AttributeFormat;
use afterglow_shader::{Attribute, AttributeSet};

use super::{ArrayElements, ArrayFormat, Column, ComponentType, VertexSource, narrow_constants};
use crate::base::Result;
use crate::state::Current;

/// The values of one attribute, in the caller's memory.
#[derive(Clone, Copy, Debug)]
pub struct BorrowedArray<'a> {
    /// What it feeds.
    pub attribute: Attribute,
    /// The type of an element's components.
    pub ty: ComponentType,
    /// How many an element has, from 1 to 4.
    pub components: u8,
    /// Whether an integer's whole range stands for 0 to 1, or for -1 to 1.
    pub normalized: bool,
    /// It starts with the first element.
    pub bytes: &'a [u8],
    /// The bytes from one element to the next.
    pub stride: usize,
}

impl BorrowedArray<'_> {
    fn format(&self) -> ArrayFormat {
        let &Self { ty, components, normalized, .. } = self;
        ArrayFormat { ty, components, normalized, bgra: false, integer: false }
    }

    /// How many elements it has.
    pub(crate) fn len(&self) -> usize {
        let after_first = self.bytes.len().checked_sub(self.format().element_bytes());
        after_first.map_or(0, |bytes| bytes / self.stride + 1)
    }
}

/// Some elements of borrowed arrays, all of which have them.
pub(crate) struct BorrowedSource<'a> {
    pub arrays: &'a [BorrowedArray<'a>],
    pub selection: ArrayElements<'a>,
}

impl BorrowedSource<'_> {
    fn feeding(&self, attribute: Attribute) -> Option<&BorrowedArray<'_>> {
        self.arrays.iter().rfind(|array| array.attribute == attribute)
    }
}

impl VertexSource for BorrowedSource<'_> {
    fn count(&self) -> usize {
        self.selection.len()
    }

    fn attributes(&self) -> AttributeSet {
        self.arrays.iter().map(|array| array.attribute).collect()
    }

    fn narrow(&self, attributes: AttributeSet, current: &Current) -> AttributeSet {
        let is_narrow = |&attribute: &Attribute| {
            self.feeding(attribute).is_some_and(|array| array.format().fits(AttributeFormat::narrow(attribute)))
        };
        let fed: AttributeSet = attributes.iter().filter(is_narrow).collect();
        fed | narrow_constants(attributes - self.attributes(), current)
    }

    fn fetch(&self, attribute: Attribute, current: &Current, column: &mut Column) {
        if let Some(array) = self.feeding(attribute) {
            let bytes = array.bytes.get(self.selection.range.start * array.stride..).unwrap_or_default();
            array.format().fetch(bytes, array.stride, &self.selection, column);
        }
        column.fill(current.get(attribute));
    }

    fn edge_flags(&self) -> Result<Vec<bool>> {
        Ok(Vec::new())
    }
}
