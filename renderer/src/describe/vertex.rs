//! Where a vertex's attributes lie among its floats.

use afterglow_shader::{Attribute, AttributeSet, Interface};

/// Every attribute is a vec4, whatever the program gave, so that layouts do not multiply pipelines.
const ATTRIBUTE_FLOATS: usize = 4;

/// The floats of one vertex: a header, and then four for each attribute, in the set's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexLayout {
    attributes: AttributeSet,
    /// How many floats come before the first attribute. If there are any, the first holds the bits of the record word.
    header: usize,
}

impl VertexLayout {
    /// A vertex in a [`Stream`](crate::Stream). It starts with the word that leads to its draw's record.
    #[inline]
    pub fn streamed(attributes: AttributeSet) -> Self {
        Self { attributes, header: 1 }
    }

    /// A vertex in a [`Mesh`](crate::Mesh). It has no record word, since many draws use it.
    #[inline]
    pub fn stored(attributes: AttributeSet) -> Self {
        Self { attributes, header: 0 }
    }

    /// What all the vertices of a mesh's draw share: the record word, padded to a vec4, and the attributes that it lacks.
    pub(crate) fn constant(attributes: AttributeSet) -> Self {
        Self { attributes, header: ATTRIBUTE_FLOATS }
    }

    /// The floats from one vertex to the next.
    #[inline]
    pub fn stride(self) -> usize {
        self.header + ATTRIBUTE_FLOATS * self.attributes.len()
    }

    /// The size of `count` vertices.
    pub fn bytes(self, count: usize) -> usize {
        count.saturating_mul(self.stride() * size_of::<f32>())
    }

    /// Each attribute, and how many floats of the vertex come before it.
    #[inline]
    pub fn offsets(self) -> impl Iterator<Item = (Attribute, usize)> {
        let with_offset = move |(slot, attribute)| (attribute, self.header + ATTRIBUTE_FLOATS * slot);
        self.attributes.iter().enumerate().map(with_offset)
    }

    /// How wgpu finds the record word, if there is one, and those of the attributes that a shader `reads`.
    pub(crate) fn wgpu_attributes(self, reads: AttributeSet) -> Vec<wgpu::VertexAttribute> {
        let mut found = Vec::new();
        if self.header > 0 {
            let shader_location = Interface::RECORD_LOCATION;
            found.push(wgpu::VertexAttribute { format: wgpu::VertexFormat::Uint32, offset: 0, shader_location });
        }
        for (attribute, floats_before) in self.offsets() {
            if let Some(position) = reads.position(attribute) {
                found.push(wgpu::VertexAttribute {
                    format: wgpu::VertexFormat::Float32x4,
                    offset: (floats_before * size_of::<f32>()) as u64,
                    shader_location: Interface::FIRST_ATTRIBUTE_LOCATION + position as u32,
                });
            }
        }
        found
    }
}
