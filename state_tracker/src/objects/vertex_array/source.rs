//! The enabled arrays, as the vertices of a draw.

use std::ops::Range;

use afterglow_shader::{Attribute, AttributeSet};

use super::{ArrayObject, ArraySlot};
use crate::base::{Result, heap};
use crate::state::Current;
use crate::vertices::{ArrayElements, Column, Elements, VertexSource};

/// Some elements of the enabled arrays.
pub(crate) struct ArraySource<'a> {
    arrays: &'a ArrayObject,
    selection: ArrayElements<'a>,
}

impl<'a> ArraySource<'a> {
    pub fn new(arrays: &'a ArrayObject, range: Range<usize>) -> Self {
        Self { arrays, selection: ArrayElements { range, picks: None } }
    }

    /// The vertices of a draw, and the order in which it visits them.
    ///
    /// Without `indices`, it visits the elements of `range` in turn. With them, `range` must contain them all, and they
    /// may be changed to count from its start.
    #[inline]
    pub fn of_draw(
        arrays: &'a ArrayObject,
        range: Range<usize>,
        indices: Option<&'a mut [u32]>,
    ) -> (Self, Elements<'a>) {
        let (picks, elements) = match indices {
            None => (None, Elements::Sequence(range.len())),
            // There are fewer indices than elements in their range, so fetching a vertex for each index copies less.
            Some(indices) if range.len() > indices.len() => (Some(&*indices), Elements::Sequence(indices.len())),
            Some(indices) => {
                indices.iter_mut().for_each(|index| *index -= range.start as u32);
                (None, Elements::Indexed(indices))
            }
        };
        (Self { arrays, selection: ArrayElements { range, picks } }, elements)
    }
}

impl VertexSource for ArraySource<'_> {
    #[inline]
    fn count(&self) -> usize {
        self.selection.len()
    }

    #[inline]
    fn attributes(&self) -> AttributeSet {
        self.arrays.attributes()
    }

    #[inline]
    fn fetch(&self, attribute: Attribute, current: &Current, column: &mut Column) {
        if let Some(array) = self.arrays.feeding(attribute) {
            array.fetch(&self.selection, column);
        }
        column.fill(current.get(attribute));
    }

    fn edge_flags(&self) -> Result<Vec<bool>> {
        let Some(array) = self.arrays.enabled(ArraySlot::EDGE_FLAG) else { return Ok(Vec::new()) };
        let mut flags = heap::zeroed(self.count())?;
        array.fetch(&self.selection, &mut Column::of(&mut flags));
        heap::collect(flags.iter().map(|flag| flag.x != 0.0))
    }
}
