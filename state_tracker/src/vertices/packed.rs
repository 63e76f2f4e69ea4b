//! Vertices that are kept in as few words as the GPU would take, as those of a display list are.

use afterglow_renderer::{AttributeFormat, VertexLayout};
use afterglow_shader::{Attribute, AttributeSet};
use glam::Vec4;

use super::{Column, Elements, VertexSource, narrow_constants, unpack};
use crate::base::{Result, heap};
use crate::state::Current;

#[derive(Clone, Copy)]
pub(crate) struct PackedVertices<'a> {
    /// It has no header, and at least one attribute.
    pub layout: VertexLayout,
    pub words: &'a [u32],
    pub count: usize,
    /// Empty if they all take the current flag.
    pub edge_flags: &'a [bool],
    /// Attributes of the layout that a draw must not see.
    pub hidden: AttributeSet,
}

impl PackedVertices<'_> {
    /// Each vertex's value of `attribute`. There are none if the layout lacks it.
    pub fn values(&self, attribute: Attribute) -> impl Iterator<Item = Vec4> {
        let vertices = self.words.chunks_exact(self.layout.stride());
        let field = self.layout.field(attribute);
        vertices.map_while(move |vertex| field.map(|field| unpack(field.format, &vertex[field.offset..])))
    }

    /// The attributes that differ between the first and the last vertex of any of the quads that `elements` make.
    pub fn varying_within_quads(&self, elements: Elements) -> AttributeSet {
        let mut varying = AttributeSet::EMPTY;
        for quad in 0..elements.len() / 4 {
            for field in self.layout.fields() {
                let value = |step| {
                    let start = elements.get(step) as usize * self.layout.stride() + field.offset;
                    &self.words[start..start + field.format.words()]
                };
                if value(4 * quad) != value(4 * quad + 3) {
                    varying.insert(field.attribute);
                }
            }
        }
        varying
    }

    /// Copies the `N` words at `offset` of each vertex.
    #[inline]
    fn copy_words<const N: usize>(&self, offset: usize, column: &mut Column) {
        let stride = self.layout.stride();
        column.write_words(
            (0..).map_while(|vertex| self.words.get(vertex * stride + offset..)?.first_chunk::<N>().copied()),
        );
    }
}

impl VertexSource for PackedVertices<'_> {
    #[inline]
    fn count(&self) -> usize {
        self.count
    }

    #[inline]
    fn attributes(&self) -> AttributeSet {
        self.layout.attributes() - self.hidden
    }

    #[inline]
    fn narrow(&self, attributes: AttributeSet, current: &Current) -> AttributeSet {
        let own = attributes & self.attributes();
        (own & self.layout.narrow()) | narrow_constants(attributes - own, current)
    }

    #[inline]
    fn fetch(&self, attribute: Attribute, current: &Current, column: &mut Column) {
        let Some(field) = self.layout.field(attribute).filter(|_| !self.hidden.contains(attribute)) else {
            return column.fill(current.get(attribute));
        };
        match field.format {
            format if format != column.format() => column.write(self.values(attribute)),
            AttributeFormat::Bytes => self.copy_words::<1>(field.offset, column),
            AttributeFormat::Float2 => self.copy_words::<2>(field.offset, column),
            AttributeFormat::Float3 => self.copy_words::<3>(field.offset, column),
            AttributeFormat::Float4 => self.copy_words::<4>(field.offset, column),
        }
    }

    fn edge_flags(&self) -> Result<Vec<bool>> {
        heap::copy_of(self.edge_flags)
    }
}
