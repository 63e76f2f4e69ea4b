//! The enabled arrays, as the vertices of a draw.

use std::ops::Range;

use afterglow_renderer::AttributeFormat;
use afterglow_shader::{Attribute, AttributeSet};

use super::{ArrayObject, ArraySlot};
use crate::base::client::Source;
use crate::base::{Result, heap};
use crate::state::Current;
use crate::vertices::{ArrayElements, Column, Elements, IndexType, VertexSource, id_value, narrow_constants};

/// The order in which a draw visits the arrays' elements, as the program gave it.
#[derive(Clone)]
pub(crate) enum ArrayVisit<'a> {
    InTurn(Range<usize>),
    /// By indices in client memory or in the element buffer.
    Indexed {
        ty: IndexType,
        count: usize,
        indices: Source<'a>,
        /// What is added to each index.
        base_vertex: i32,
    },
}

impl ArrayVisit<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::InTurn(range) => range.len(),
            Self::Indexed { count, .. } => *count,
        }
    }

    #[inline]
    pub fn is_indexed(&self) -> bool {
        matches!(self, Self::Indexed { .. })
    }

    /// The range of elements that it spans. If it has indices, they are read into `out`.
    #[inline]
    pub fn read(&self, arrays: &ArrayObject, out: &mut Vec<u32>) -> Result<Range<usize>> {
        match *self {
            Self::InTurn(ref range) => Ok(range.clone()),
            Self::Indexed { ty, count, indices, base_vertex: 0 } => arrays.read_indices(ty, count, indices, out),
            Self::Indexed { ty, count, indices, base_vertex } => {
                let range = arrays.read_indices(ty, count, indices, out)?;
                Ok(add_base_vertex(out, range, base_vertex))
            }
        }
    }

    #[inline]
    pub fn base_vertex(&self) -> i32 {
        match *self {
            Self::InTurn(_) => 0,
            Self::Indexed { base_vertex, .. } => base_vertex,
        }
    }
}

/// The elements that indices in `range` name once `base_vertex` is added to them, unless a sum is negative or wraps round.
pub(crate) fn shifted(range: &Range<usize>, base_vertex: i32) -> Option<Range<usize>> {
    let start = (range.start as u32).checked_add_signed(base_vertex)?;
    start.checked_add(u32::try_from(range.len()).ok()?).map(|end| start as usize..end as usize)
}

/// Adds `base_vertex` to indices that span `range`, and returns what they span then.
fn add_base_vertex(indices: &mut [u32], range: Range<usize>, base_vertex: i32) -> Range<usize> {
    // A negative sum is undefined. Wrapped round, it would name an element far outside an array in client memory.
    let add = if base_vertex < 0 { u32::saturating_add_signed } else { u32::wrapping_add_signed };
    indices.iter_mut().for_each(|index| *index = add(*index, base_vertex));
    shifted(&range, base_vertex).unwrap_or_else(|| {
        let least = indices.iter().min().map_or(0, |&least| least as usize);
        least..indices.iter().max().map_or(0, |&most| (most as usize).saturating_add(1))
    })
}

/// Some elements of the enabled arrays.
pub(crate) struct ArraySource<'a> {
    arrays: &'a ArrayObject,
    selection: ArrayElements<'a>,
}

impl<'a> ArraySource<'a> {
    pub fn new(arrays: &'a ArrayObject, range: Range<usize>) -> Self {
        Self { arrays, selection: ArrayElements { range, picks: None } }
    }

    /// A range that holds all its elements.
    pub fn range(&self) -> Range<usize> {
        self.selection.range.clone()
    }

    /// Which elements it has, unless it has all of its range.
    pub fn picks(&self) -> Option<&'a [u32]> {
        self.selection.picks
    }

    /// The vertices of a draw, and the order in which it visits them. See [`ArrayElements::of_draw`].
    #[inline]
    pub fn of_draw(
        arrays: &'a ArrayObject,
        range: Range<usize>,
        indices: Option<&'a mut [u32]>,
    ) -> (Self, Elements<'a>) {
        let (selection, elements) = ArrayElements::of_draw(range, indices);
        (Self { arrays, selection }, elements)
    }
}

impl VertexSource for ArraySource<'_> {
    #[inline]
    fn count(&self) -> usize {
        self.selection.len()
    }

    #[inline]
    fn attributes(&self) -> AttributeSet {
        self.arrays.per_vertex()
    }

    #[inline]
    fn narrow(&self, attributes: AttributeSet, current: &Current) -> AttributeSet {
        let is_narrow = |&attribute: &Attribute| {
            self.arrays.feeding(attribute).is_some_and(|array| array.format.fits(AttributeFormat::narrow(attribute)))
        };
        let fed: AttributeSet = attributes.iter().filter(is_narrow).collect();
        fed | narrow_constants(attributes - self.attributes(), current)
    }

    #[inline]
    fn fetch(&self, attribute: Attribute, current: &Current, column: &mut Column) {
        if let Some(array) = self.arrays.feeding(attribute) {
            array.fetch(&self.selection, column);
        } else if attribute == Attribute::VERTEX_ID {
            self.selection.numbers().for_each(|element| column.push(id_value(element)));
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
