//! Draws from arrays that the Rust API lends for the call, in place of the enabled ones.

use std::ops::Range;

use afterglow_shader::Attribute;

use super::draw::require_drawable;
use crate::base::{Listed, Result, heap};
use crate::commands::{Context, Node};
use crate::derive::Snapshot;
use crate::objects::Geometry;
use crate::vertices::{ArrayElements, BorrowedArray, BorrowedSource, Draw, IndexType, Primitive};

impl Context {
    /// Draws every element of `arrays`, which have to be equally long.
    pub fn draw_borrowed(&mut self, primitive: Primitive, arrays: &[BorrowedArray]) -> Result<Listed> {
        let count = common_length(arrays)?;
        require_drawable(count)?;
        self.draw_borrowed_range(primitive, arrays, 0..primitive.used_count(count), None)
    }

    /// Draws the elements of `arrays` that `indices` name.
    pub fn draw_borrowed_indexed(
        &mut self,
        primitive: Primitive,
        arrays: &[BorrowedArray],
        ty: IndexType,
        indices: &[u8],
    ) -> Result<Listed> {
        let length = common_length(arrays)?;
        let count = primitive.used_count(indices.len() / ty.size());
        require_drawable(count)?;
        let mut widened = heap::with_capacity(count)?;
        let range = ty.widen(&indices[..count * ty.size()], &mut widened);
        if range.end > length {
            return Err(invalid_operation!("an index is {}, and the arrays have {length} elements", range.end - 1));
        }
        self.draw_borrowed_range(primitive, arrays, range, Some(&mut widened))
    }

    fn draw_borrowed_range(
        &mut self,
        primitive: Primitive,
        arrays: &[BorrowedArray],
        range: Range<usize>,
        indices: Option<&mut [u32]>,
    ) -> Result<Listed> {
        self.require_outside_begin()?;
        let (selection, elements) = ArrayElements::of_draw(range, indices);
        let draw = Draw { primitive, source: &BorrowedSource { arrays, selection }, elements };
        if self.lists.is_recording() {
            return self.record_node(Node::Geometry(Box::new(Geometry::new(draw)?)));
        }
        self.drawer.count_draws(1);
        self.resolve()?;
        let gl = Snapshot::new(&self.state, &self.objects);
        self.drawer.draw_aliased(&gl, draw, &mut self.results)?;
        Ok(Listed)
    }
}

fn common_length(arrays: &[BorrowedArray]) -> Result<usize> {
    let positions = arrays.iter().find(|array| array.attribute == Attribute::Position);
    let length = positions.ok_or_else(|| invalid_operation!("the arrays have no positions"))?.len();
    match arrays.iter().find(|array| array.len() != length) {
        Some(odd) => {
            Err(invalid_operation!("there are {length} positions, and the {:?} array has {}", odd.attribute, odd.len()))
        }
        None => Ok(length),
    }
}
