//! How a vertex's attributes are stored, and where they lie among its 32-bit words.

use afterglow_shader::{Attribute, AttributeSet, Interface};
use serde::{Deserialize, Serialize};

/// How one attribute is stored. The components that a format lacks come from (0, 0, 0, 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeFormat {
    /// Four bytes, in which 255 stands for 1.
    Bytes,
    /// Two floats.
    Float2,
    /// Three floats.
    Float3,
    /// Four floats.
    Float4,
}

impl AttributeFormat {
    /// The format that holds what programs usually give for `attribute`.
    ///
    /// An attribute is either *narrow*, in this format, or four floats. A pipeline is compiled for each layout, so more
    /// choices would make more pipelines, and would keep more draws from merging.
    #[inline]
    pub const fn narrow(attribute: Attribute) -> Self {
        match attribute {
            Attribute::Color | Attribute::SecondaryColor => Self::Bytes,
            Attribute::FogCoord | Attribute::TexCoord(_) | Attribute::PointSize => Self::Float2,
            Attribute::Position | Attribute::Normal | Attribute::Generic(_) => Self::Float3,
            Attribute::LastUserVarying | Attribute::Raster | Attribute::Coverage => Self::Float4,
        }
    }

    /// Its size, in words.
    #[inline]
    pub const fn words(self) -> usize {
        match self {
            Self::Bytes => 1,
            Self::Float2 => 2,
            Self::Float3 => 3,
            Self::Float4 => 4,
        }
    }
}

impl From<AttributeFormat> for wgpu::VertexFormat {
    fn from(format: AttributeFormat) -> Self {
        match format {
            AttributeFormat::Bytes => Self::Unorm8x4,
            AttributeFormat::Float2 => Self::Float32x2,
            AttributeFormat::Float3 => Self::Float32x3,
            AttributeFormat::Float4 => Self::Float32x4,
        }
    }
}

/// One attribute's place in a vertex.
#[derive(Clone, Copy, Debug)]
pub struct VertexField {
    /// The attribute.
    pub attribute: Attribute,
    /// How it is stored.
    pub format: AttributeFormat,
    /// How many words of the vertex come before it.
    pub offset: usize,
}

/// The words of one vertex: a header, and then each attribute, in the set's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct VertexLayout {
    attributes: AttributeSet,
    /// Those of them that are in their [narrow](AttributeFormat::narrow) format.
    narrow: AttributeSet,
    /// How many words come before the first attribute. If there are any, the first leads to the draw's record.
    header: u8,
    stride: u8,
}

impl VertexLayout {
    /// A vertex of a draw that can merge with others. It has every attribute that the shader reads, and starts with the
    /// word that leads to its draw's record.
    #[inline]
    pub fn merging(attributes: AttributeSet, narrow: AttributeSet) -> Self {
        Self::new(attributes, narrow, 1)
    }

    /// A vertex with no header, which any number of draws can use. Each of them gives constants for what it lacks.
    #[inline]
    pub fn plain(attributes: AttributeSet, narrow: AttributeSet) -> Self {
        Self::new(attributes, narrow, 0)
    }

    /// Those constants: the record word, padded to a vec4, and a vec4 for each attribute.
    pub(crate) fn constant(attributes: AttributeSet) -> Self {
        Self::new(attributes, AttributeSet::EMPTY, AttributeFormat::Float4.words() as u8)
    }

    #[inline]
    fn new(attributes: AttributeSet, narrow: AttributeSet, header: u8) -> Self {
        let mut layout = Self { attributes, narrow: narrow & attributes, header, stride: header };
        layout.stride += layout.fields().map(|field| field.format.words() as u8).sum::<u8>();
        layout
    }

    /// What each vertex holds.
    #[inline]
    pub fn attributes(self) -> AttributeSet {
        self.attributes
    }

    /// The attributes that are in their narrow format.
    #[inline]
    pub fn narrow(self) -> AttributeSet {
        self.narrow
    }

    /// Whether a vertex starts with the word that leads to its draw's record.
    #[inline]
    pub fn has_record(self) -> bool {
        self.header > 0
    }

    /// The words from one vertex to the next.
    #[inline]
    pub fn stride(self) -> usize {
        self.stride.into()
    }

    /// The size of `count` vertices.
    pub fn bytes(self, count: usize) -> usize {
        count.saturating_mul(self.stride() * size_of::<u32>())
    }

    /// Each attribute's place, in order.
    #[inline]
    pub fn fields(self) -> impl Iterator<Item = VertexField> {
        let mut next_offset = usize::from(self.header);
        self.attributes.iter().map(move |attribute| {
            let is_narrow = self.narrow.contains(attribute);
            let format = if is_narrow { AttributeFormat::narrow(attribute) } else { AttributeFormat::Float4 };
            let offset = next_offset;
            next_offset += format.words();
            VertexField { attribute, format, offset }
        })
    }

    /// One attribute's place, if the vertex has it.
    #[inline]
    pub fn field(self, attribute: Attribute) -> Option<VertexField> {
        self.fields().find(|field| field.attribute == attribute)
    }

    /// How wgpu finds the record word, if there is one.
    pub(crate) fn wgpu_record(self) -> Option<wgpu::VertexAttribute> {
        let shader_location = Interface::RECORD_LOCATION;
        self.has_record().then_some(wgpu::VertexAttribute {
            format: wgpu::VertexFormat::Uint32,
            offset: 0,
            shader_location,
        })
    }

    /// How wgpu finds those of the attributes that a shader `reads`, which are at the locations from `first_location` on.
    pub(crate) fn wgpu_attributes(
        self,
        reads: AttributeSet,
        first_location: u32,
    ) -> impl Iterator<Item = wgpu::VertexAttribute> {
        self.fields().filter_map(move |VertexField { attribute, format, offset }| {
            Some(wgpu::VertexAttribute {
                format: format.into(),
                offset: (offset * size_of::<u32>()) as u64,
                shader_location: first_location + reads.position(attribute)? as u32,
            })
        })
    }
}
