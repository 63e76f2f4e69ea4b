//! Vertices as a draw reads them: one attribute at a time.

use std::iter::once;

use afterglow_renderer::{AttributeFormat, VertexLayout};
use afterglow_shader::{Attribute, AttributeSet};
use glam::Vec4;

use super::{Column, Elements, Part, Primitive, has_room_for};
use crate::base::{Result, heap};
use crate::state::Current;

/// Something that holds the vertices of a draw.
pub(crate) trait VertexSource {
    fn count(&self) -> usize;

    /// The attributes that it has a value of for each vertex.
    fn attributes(&self) -> AttributeSet;

    /// Writes `attribute` for every vertex: the current value, if the source lacks it.
    fn fetch(&self, attribute: Attribute, current: &Current, column: &mut Column);

    /// Each vertex's edge flag, or none if they all take the current one.
    fn edge_flags(&self) -> Result<Vec<bool>>;

    /// Those of `attributes` that fit their [narrow](AttributeFormat::narrow) formats. Those that it lacks take their
    /// current value.
    fn narrow(&self, attributes: AttributeSet, current: &Current) -> AttributeSet;

    /// The smallest layout with no header that holds those of `attributes` which it has.
    fn plain_layout(&self, attributes: AttributeSet, current: &Current) -> VertexLayout {
        let attributes = attributes & self.attributes();
        VertexLayout::plain(attributes, self.narrow(attributes, current))
    }

    /// Writes each vertex's attributes where `layout` has them. Those that it lacks take their current value.
    #[inline]
    fn interleave(&self, layout: VertexLayout, current: &Current, out: &mut [u32]) {
        for field in layout.fields() {
            self.fetch(field.attribute, current, &mut Column::new(out, field, layout.stride()));
        }
    }

    /// [`Self::interleave`], into a new vector.
    fn pack(&self, layout: VertexLayout, current: &Current) -> Result<Vec<u32>> {
        let mut words = heap::zeroed(self.count().saturating_mul(layout.stride()))?;
        self.interleave(layout, current, &mut words);
        Ok(words)
    }

    /// Replaces `out` with a vec4 for each of `attributes`, for each vertex.
    fn collect_into(&self, attributes: AttributeSet, current: &Current, out: &mut Vec<Vec4>) -> Result {
        heap::resize(out, self.count().saturating_mul(attributes.len()))?;
        self.interleave(VertexLayout::plain(attributes, AttributeSet::EMPTY), current, bytemuck::cast_slice_mut(out));
        Ok(())
    }

    /// [`Self::collect_into`] a new vector.
    fn collect(&self, attributes: AttributeSet, current: &Current) -> Result<Vec<Vec4>> {
        let mut out = Vec::new();
        self.collect_into(attributes, current, &mut out).map(|()| out)
    }
}

/// Those of `attributes` whose current values fit their narrow formats.
#[inline]
pub(crate) fn narrow_constants(attributes: AttributeSet, current: &Current) -> AttributeSet {
    let is_narrow =
        |&attribute: &Attribute| has_room_for(AttributeFormat::narrow(attribute), once(current.get(attribute)));
    attributes.iter().filter(is_narrow).collect()
}

/// Vertices that are already converted. Each is a row of `data`, with a vec4 for each of `attributes`.
#[derive(Clone, Copy)]
pub(crate) struct Vertices<'a> {
    /// Never empty.
    pub attributes: AttributeSet,
    pub data: &'a [Vec4],
    /// Empty if they all take the current flag.
    pub edge_flags: &'a [bool],
}

impl Vertices<'_> {
    /// The data of the vertices that `indices` name, each as often as it is named.
    pub fn gather(&self, indices: &[u32]) -> Result<Vec<Vec4>> {
        let width = self.attributes.len();
        let mut data = heap::with_capacity(indices.len().saturating_mul(width))?;
        indices.iter().for_each(|&vertex| data.extend_from_slice(&self.data[vertex as usize * width..][..width]));
        Ok(data)
    }

    /// Each vertex's value of `attribute`. There are none if the vertices lack it.
    #[inline]
    fn column(&self, attribute: Attribute) -> impl Iterator<Item = Vec4> {
        let width = self.attributes.len();
        let offset = self.attributes.position(attribute).unwrap_or(self.data.len());
        (0..).map_while(move |vertex| self.data.get(vertex * width + offset).copied())
    }
}

impl VertexSource for Vertices<'_> {
    #[inline]
    fn count(&self) -> usize {
        self.data.len() / self.attributes.len()
    }

    #[inline]
    fn attributes(&self) -> AttributeSet {
        self.attributes
    }

    #[inline]
    fn fetch(&self, attribute: Attribute, current: &Current, column: &mut Column) {
        column.write(self.column(attribute));
        column.fill(current.get(attribute));
    }

    #[inline]
    fn narrow(&self, attributes: AttributeSet, current: &Current) -> AttributeSet {
        let is_narrow =
            |&attribute: &Attribute| has_room_for(AttributeFormat::narrow(attribute), self.column(attribute));
        let own: AttributeSet = (attributes & self.attributes).iter().filter(is_narrow).collect();
        own | narrow_constants(attributes - self.attributes, current)
    }

    fn edge_flags(&self) -> Result<Vec<bool>> {
        heap::copy_of(self.edge_flags)
    }
}

/// The arguments of a draw.
pub(crate) struct Draw<'a, S> {
    pub primitive: Primitive,
    pub source: &'a S,
    pub elements: Elements<'a>,
}

impl<'a, S> Draw<'a, S> {
    /// Its primitive, as the only one of its vertices.
    pub fn part(self) -> Part<'a> {
        Part { primitive: self.primitive, elements: self.elements, first_vertex: 0 }
    }
}

// Not derived, which would ask that `S` be `Copy` too.
impl<S> Clone for Draw<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Draw<'_, S> {}
