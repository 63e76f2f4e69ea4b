//! The vertex arrays that have names, and the formats that each can have (section 2.8).

use afterglow_shader::Attribute;

use super::ComponentType::{Byte, Double, Float, HalfFloat, Int, Short, UnsignedByte, UnsignedInt, UnsignedShort};
use super::{ArrayFormat, ComponentType};
use crate::base::client::Source;
use crate::base::limits::VERTEX_ATTRIBS;
use crate::base::{Enumerant, Result, consts};

gl_enum! {
    /// One of the arrays that have a name.
    pub enum ClientArray {
        Vertex = VERTEX_ARRAY,
        Normal = NORMAL_ARRAY,
        Color = COLOR_ARRAY,
        SecondaryColor = SECONDARY_COLOR_ARRAY,
        FogCoord = FOG_COORD_ARRAY,
        TextureCoord = TEXTURE_COORD_ARRAY,
        Index = INDEX_ARRAY,
        EdgeFlag = EDGE_FLAG_ARRAY,
        VertexAttrib0 = VERTEX_ATTRIB_ARRAY0_NV, VertexAttrib1 = VERTEX_ATTRIB_ARRAY1_NV,
        VertexAttrib2 = VERTEX_ATTRIB_ARRAY2_NV, VertexAttrib3 = VERTEX_ATTRIB_ARRAY3_NV,
        VertexAttrib4 = VERTEX_ATTRIB_ARRAY4_NV, VertexAttrib5 = VERTEX_ATTRIB_ARRAY5_NV,
        VertexAttrib6 = VERTEX_ATTRIB_ARRAY6_NV, VertexAttrib7 = VERTEX_ATTRIB_ARRAY7_NV,
        VertexAttrib8 = VERTEX_ATTRIB_ARRAY8_NV, VertexAttrib9 = VERTEX_ATTRIB_ARRAY9_NV,
        VertexAttrib10 = VERTEX_ATTRIB_ARRAY10_NV, VertexAttrib11 = VERTEX_ATTRIB_ARRAY11_NV,
        VertexAttrib12 = VERTEX_ATTRIB_ARRAY12_NV, VertexAttrib13 = VERTEX_ATTRIB_ARRAY13_NV,
        VertexAttrib14 = VERTEX_ATTRIB_ARRAY14_NV, VertexAttrib15 = VERTEX_ATTRIB_ARRAY15_NV,
    }

    /// A pointer that a generic attribute has.
    pub enum VertexAttribPointerName {
        ArrayPointer = VERTEX_ATTRIB_ARRAY_POINTER,
    }
}

numbered_gl_enum! {
    /// A parameter of a generic attribute.
    pub enum VertexAttribName {
        Enabled = VERTEX_ATTRIB_ARRAY_ENABLED,
        Size = VERTEX_ATTRIB_ARRAY_SIZE,
        Stride = VERTEX_ATTRIB_ARRAY_STRIDE,
        Type = VERTEX_ATTRIB_ARRAY_TYPE,
        Normalized = VERTEX_ATTRIB_ARRAY_NORMALIZED,
        BufferBinding = VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
        Current = CURRENT_VERTEX_ATTRIB,
        Integer = VERTEX_ATTRIB_ARRAY_INTEGER,
        Divisor = VERTEX_ATTRIB_ARRAY_DIVISOR,
    }
}

/// An array's address, which GL keeps until it draws.
pub type ArrayPointer = Source<'static>;

impl ClientArray {
    /// Checks the size and type of its pointer command against its row of table 2.4.
    pub(crate) fn format(self, size: i32, ty: ComponentType) -> Result<ArrayFormat> {
        const COLOR_TYPES: &[ComponentType] =
            &[Byte, UnsignedByte, Short, UnsignedShort, Int, UnsignedInt, HalfFloat, Float, Double];
        let (sizes, types, normalized) = match self {
            Self::Vertex => (2..=4, &[Short, Int, HalfFloat, Float, Double][..], false),
            Self::Normal => (3..=3, &[Byte, Short, Int, HalfFloat, Float, Double][..], true),
            Self::Color => (3..=4, COLOR_TYPES, true),
            // The table has only 3. Mesa takes 4 as well, which programs pass for the same array as the primary
            // colour's.
            Self::SecondaryColor => (3..=4, COLOR_TYPES, true),
            Self::FogCoord => (1..=1, &[HalfFloat, Float, Double][..], false),
            Self::TextureCoord => (1..=4, &[Short, Int, HalfFloat, Float, Double][..], false),
            Self::Index => (1..=1, &[UnsignedByte, Short, Int, Float, Double][..], false),
            Self::EdgeFlag => (1..=1, &[UnsignedByte][..], false),
            generic => return Err(invalid_enum!("{} has a pointer command of its own", generic.name())),
        };
        if !types.contains(&ty) {
            return Err(invalid_enum!("{} cannot hold {}", self.name(), ty.name()));
        }
        ArrayFormat::new(size, sizes, ty, normalized)
    }
}

impl ArrayFormat {
    /// Checks the `size` of a pointer command that takes `sizes`, or `GL_BGRA`.
    pub fn new(size: i32, sizes: std::ops::RangeInclusive<i32>, ty: ComponentType, normalized: bool) -> Result<Self> {
        if size == consts::BGRA as i32 {
            if ty != UnsignedByte || !normalized {
                return Err(invalid_value!("GL_BGRA is only for normalised unsigned bytes"));
            }
            return Ok(Self { ty, components: 4, normalized, bgra: true, integer: false });
        }
        if !sizes.contains(&size) {
            return Err(invalid_value!("the size is {size}, outside {sizes:?}"));
        }
        Ok(Self { ty, components: size as u8, normalized, bgra: false, integer: false })
    }

    /// Checks the arguments of `glVertexAttribIPointerEXT`.
    pub fn of_integers(size: i32, ty: ComponentType) -> Result<Self> {
        if !matches!(ty, Byte | UnsignedByte | Short | UnsignedShort | Int | UnsignedInt) {
            return Err(invalid_enum!("{} is not a type of integers", ty.name()));
        }
        Ok(Self { integer: true, ..Self::new(size, 1..=4, ty, false)? })
    }

    /// The size as it was given.
    pub fn gl_size(self) -> u32 {
        if self.bgra { consts::BGRA } else { self.components.into() }
    }
}

/// Generic attribute `index`, if there are that many.
pub(crate) fn generic_attribute(index: u32) -> Result<Attribute> {
    match index as usize {
        ..VERTEX_ATTRIBS => Ok(Attribute::generic(index as u8)),
        _ => Err(invalid_value!("there is no attribute {index}: the limit is {VERTEX_ATTRIBS}")),
    }
}
