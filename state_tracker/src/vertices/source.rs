//! Vertices as a draw reads them: one attribute at a time, as vec4s.

use afterglow_renderer::VertexLayout;
use afterglow_shader::{Attribute, AttributeSet};
use glam::Vec4;

use super::{Elements, Primitive};
use crate::base::{Result, heap};
use crate::state::Current;

/// Where one attribute goes in each of a run of interleaved vertices.
// It keeps its own offsets, because setting up `chunks_mut` takes a division, which costs more than copying a quad
// does.
pub(crate) struct Column<'a> {
    floats: &'a mut [f32],
    /// Where the first vertex's value goes.
    start: usize,
    /// Where the next vertex's value goes.
    at: usize,
    stride: usize,
}

impl<'a> Column<'a> {
    /// The column of vertices that have one attribute.
    pub fn of(values: &'a mut [Vec4]) -> Self {
        Self { floats: bytemuck::cast_slice_mut(values), start: 0, at: 0, stride: 4 }
    }

    /// Writes a value for each vertex, as far as `values` go.
    #[inline]
    pub fn write(&mut self, values: impl Iterator<Item = Vec4>) {
        let floats = &mut *self.floats;
        let mut at = self.at;
        let stride = self.stride;
        for value in values {
            let Some(out) = floats.get_mut(at..at + 4) else { break };
            value.write_to_slice(out);
            at += stride;
        }
        self.at = at;
    }

    /// Writes `value` for each vertex that has none yet.
    #[inline]
    pub fn fill(&mut self, value: Vec4) {
        self.write(std::iter::repeat(value));
    }

    /// In each run of four vertices, gives the first the value of the fourth.
    #[inline]
    pub fn copy_fourths_to_firsts(&mut self) {
        let mut first = self.start;
        let mut fourth = first + 3 * self.stride;
        while fourth + 4 <= self.floats.len() {
            self.floats.copy_within(fourth..fourth + 4, first);
            first += 4 * self.stride;
            fourth += 4 * self.stride;
        }
    }
}

/// Something that holds the vertices of a draw.
pub(crate) trait VertexSource {
    fn count(&self) -> usize;

    /// The attributes that it has a value of for each vertex.
    fn attributes(&self) -> AttributeSet;

    /// Writes `attribute` for every vertex: the current value, if the source lacks it.
    fn fetch(&self, attribute: Attribute, current: &Current, column: &mut Column);

    /// Each vertex's edge flag, or none if they all take the current one.
    fn edge_flags(&self) -> Result<Vec<bool>>;

    /// Writes each vertex's attributes where `layout` has them. Those that it lacks take their current value.
    #[inline]
    fn interleave(&self, layout: VertexLayout, current: &Current, out: &mut [f32]) {
        let stride = layout.stride();
        for (attribute, start) in layout.offsets() {
            self.fetch(attribute, current, &mut Column { floats: out, start, at: start, stride });
        }
    }

    /// [`Self::interleave`], into a vector.
    fn collect_into(&self, attributes: AttributeSet, current: &Current, out: &mut Vec<Vec4>) -> Result {
        heap::resize(out, self.count().saturating_mul(attributes.len()))?;
        self.interleave(VertexLayout::stored(attributes), current, bytemuck::cast_slice_mut(out));
        Ok(())
    }

    /// [`Self::interleave`], into a new vector.
    fn collect(&self, attributes: AttributeSet, current: &Current) -> Result<Vec<Vec4>> {
        let mut out = Vec::new();
        self.collect_into(attributes, current, &mut out).map(|()| out)
    }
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
    /// The attributes of one vertex.
    #[inline]
    pub fn row(&self, vertex: u32) -> &[Vec4] {
        let width = self.attributes.len();
        &self.data[vertex as usize * width..][..width]
    }

    /// One attribute of one vertex, which is (0, 0, 0, 1) if the vertices lack it.
    pub fn value(&self, vertex: u32, attribute: Attribute) -> Vec4 {
        self.attributes.position(attribute).map_or(Vec4::W, |offset| self.row(vertex)[offset])
    }

    /// The data of the vertices that `indices` name, each as often as it is named.
    pub fn gather(&self, indices: &[u32]) -> Result<Vec<Vec4>> {
        let mut data = heap::with_capacity(indices.len().saturating_mul(self.attributes.len()))?;
        indices.iter().for_each(|&vertex| data.extend_from_slice(self.row(vertex)));
        Ok(data)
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
        if let Some(offset) = self.attributes.position(attribute) {
            let width = self.attributes.len();
            column.write((0..).map_while(|vertex| self.data.get(vertex * width + offset).copied()));
        }
        column.fill(current.get(attribute));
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

// Not derived, which would ask that `S` be `Copy` too.
impl<S> Clone for Draw<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Draw<'_, S> {}
