//! The commands that draw from the vertex arrays (section 2.8).

use std::ops::Range;

use afterglow_shader::{Attribute, AttributeSet};
use glam::Vec4;

use super::fetch::Selection;
use super::{Array, ArrayObject, ArraySlot, Column, Elements, Primitive, VertexSource};
use crate::client::Source;
use crate::limits::DRAW_VERTICES;
use crate::list::{Geometry, Node};
use crate::state::Current;
use crate::{Context, Listed, Result, heap};

gl_enum! {
    /// The type of a draw's indices.
    pub enum IndexType {
        UnsignedByte = UNSIGNED_BYTE,
        UnsignedShort = UNSIGNED_SHORT,
        UnsignedInt = UNSIGNED_INT,
    }
}

impl IndexType {
    fn size(self) -> usize {
        1 << self as usize
    }

    /// Reads indices into `out`, and returns the range that they span.
    fn widen(self, bytes: &[u8], out: &mut Vec<u32>) -> Range<usize> {
        // The bounds are found in the indices' own width, where a vector holds the most.
        fn widen<T: Copy + Ord + Into<u32>>(
            indices: impl Iterator<Item = T> + Clone,
            out: &mut Vec<u32>,
        ) -> Range<usize> {
            out.clear();
            out.extend(indices.clone().map(Into::into));
            let Some(first) = indices.clone().next() else { return 0..0 };
            let (least, most) =
                indices.fold((first, first), |(least, most), index| (least.min(index), most.max(index)));
            least.into() as usize..(most.into() as usize).saturating_add(1)
        }
        match self {
            Self::UnsignedByte => widen(bytes.iter().copied(), out),
            Self::UnsignedShort => widen(bytes.as_chunks().0.iter().copied().map(u16::from_ne_bytes), out),
            Self::UnsignedInt => widen(bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes), out),
        }
    }
}

/// Some elements of the enabled arrays.
pub(crate) struct ArraySource<'a> {
    arrays: &'a ArrayObject,
    selection: Selection<'a>,
}

impl<'a> ArraySource<'a> {
    pub fn new(arrays: &'a ArrayObject, range: Range<usize>) -> Self {
        Self { arrays, selection: Selection { range, picks: None } }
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

fn require_drawable(count: usize) -> Result {
    if count > DRAW_VERTICES {
        return Err(gl_error!(OutOfMemory, "the draw has {count} vertices, and the limit is {DRAW_VERTICES}"));
    }
    Ok(())
}

/// Makes every draw, since an open list needs them all even if they fail now.
fn first_error(mut draws: impl Iterator<Item = Result<Listed>>) -> Result<Listed> {
    let error = draws.find(Result::is_err);
    draws.for_each(drop);
    error.unwrap_or(Ok(Listed))
}

impl Context {
    /// `glArrayElement`
    pub fn array_element(&mut self, element: usize) -> Result<Listed> {
        let read = |array: &Array| {
            let mut value = [Vec4::W];
            array.fetch(
                &Selection { range: element..element.saturating_add(1), picks: None },
                &mut Column::of(&mut value),
            );
            value[0]
        };
        if let Some(flag) = self.arrays.object.enabled(ArraySlot::EDGE_FLAG).map(read) {
            self.edge_flag(flag.x != 0.0)?;
        }
        if let Some(index) = self.arrays.object.enabled(ArraySlot::INDEX).map(read) {
            self.index(index.x)?;
        }
        let others = self.arrays.object.attributes() - AttributeSet::of(Attribute::Position);
        for attribute in others.iter().chain([Attribute::Position]) {
            if let Some(value) = self.arrays.object.feeding(attribute).map(read) {
                self.attribute(attribute, value)?;
            }
        }
        Ok(Listed)
    }

    /// `glDrawArrays`
    pub fn draw_arrays(&mut self, primitive: Primitive, first: usize, count: usize) -> Result<Listed> {
        require_drawable(count)?;
        let count = primitive.used_count(count);
        self.draw_from_arrays(primitive, first..first.saturating_add(count), None)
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
        let count = primitive.used_count(count);
        let mut list = std::mem::take(&mut self.arrays.indices);
        let length = count * ty.size();
        heap::reserve(&mut list, count)?;
        let range = match &self.arrays.object.elements {
            Some(buffer) => {
                let store = buffer.read_for_draw();
                let present = store.get(indices.address()..).unwrap_or_default();
                let range = ty.widen(&present[..length.min(present.len())], &mut list);
                if list.len() == count {
                    range
                } else {
                    // Programs pass the buffer's size in bytes as the count. On Mesa an index past the end is 0, so
                    // the triangles that are there are drawn, and the rest have no area.
                    list.resize(count, 0);
                    0..range.end.max(1)
                }
            }
            None => ty.widen(indices.bytes(0..length)?, &mut list),
        };
        let result = self.draw_from_arrays(primitive, range, Some(&mut list));
        self.arrays.indices = list;
        result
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

    /// Draws the elements in `range`: in turn, or as `indices`, which all lie in it, say.
    fn draw_from_arrays(
        &mut self,
        primitive: Primitive,
        range: Range<usize>,
        indices: Option<&mut [u32]>,
    ) -> Result<Listed> {
        self.require_outside_begin()?;
        let attributes = self.arrays.object.attributes();
        if !self.lists.is_recording() {
            self.recorder.gl_calls.draws += 1;
            let route = self.prepare(primitive)?;
            if !self.derived.can_draw(attributes)
                || self.draw_kept_arrays(route, primitive, range.clone(), indices.as_deref())
            {
                return Ok(Listed);
            }
        } else if attributes.is_empty() {
            return self.record(|gl| gl.require_outside_begin());
        }

        let (picks, elements) = match indices {
            None => (None, Elements::Sequence(range.len())),
            // A few vertices scattered over a large array are cheaper to repeat than to copy with all between them.
            Some(indices) if range.len() > indices.len() => (Some(&*indices), Elements::Sequence(indices.len())),
            Some(indices) => {
                indices.iter_mut().for_each(|index| *index -= range.start as u32);
                (None, Elements::Indexed(indices))
            }
        };
        self.with_array_object(|gl, arrays| {
            let source = ArraySource { arrays, selection: Selection { range, picks } };
            if !gl.lists.is_recording() {
                return gl.draw(primitive, &source, elements).map(|()| Listed);
            }
            let vertices = source.collect(arrays.attributes(), &gl.state.current)?;
            let elements = heap::collect((0..elements.len()).map(|at| elements.get(at)))?;
            let geometry = Geometry::new(primitive, arrays.attributes(), vertices, source.edge_flags()?, elements)?;
            gl.record_node(Node::Geometry(Box::new(geometry)))
        })
    }
}
