//! Vertex arrays, which may hold bytes, fixed-point numbers and point sizes (section 2.8).

use super::Es;
use crate::state::Dirty;
use crate::vertex::{ArrayPointer, ArraySlot, ClientArray, ComponentType, Format};
use crate::{Enumerant, Result};

gl_enum! {
    /// One of OpenGL ES's arrays.
    pub enum EsArray {
        Vertex = VERTEX_ARRAY,
        Normal = NORMAL_ARRAY,
        Color = COLOR_ARRAY,
        PointSize = POINT_SIZE_ARRAY_OES,
        TextureCoord = TEXTURE_COORD_ARRAY,
    }

    /// The type of their components.
    pub enum EsComponentType {
        Byte = BYTE,
        UnsignedByte = UNSIGNED_BYTE,
        Short = SHORT,
        Fixed = FIXED,
        Float = FLOAT,
    }
}

impl EsArray {
    /// Its row of table 2.4.
    fn format(self, size: i32, ty: EsComponentType) -> Result<Format> {
        use EsComponentType::{Byte, Fixed, Float, Short, UnsignedByte};
        let (sizes, integers, normalized) = match self {
            Self::Vertex | Self::TextureCoord => (2..=4, &[Byte, Short][..], false),
            Self::Normal => (3..=3, &[Byte, Short][..], true),
            Self::Color => (4..=4, &[UnsignedByte][..], true),
            Self::PointSize => (1..=1, &[][..], false),
        };
        if !matches!(ty, Fixed | Float) && !integers.contains(&ty) {
            return Err(invalid_enum!("{} cannot hold {}", self.name(), ty.name()));
        }
        if !sizes.contains(&size) {
            return Err(invalid_value!("the size is {size}, outside {sizes:?}"));
        }
        let stored = if ty == Fixed { ComponentType::Int } else { ComponentType::parse(ty.to_gl())? };
        Ok(Format { ty: stored, components: size as u8, normalized, bgra: false, fixed: ty == Fixed })
    }
}

impl Es<'_> {
    pub(super) fn slot(&self, array: EsArray) -> ArraySlot {
        ClientArray::from_gl(array.to_gl()).map_or(ArraySlot::POINT_SIZE, |array| self.arrays.slot(array))
    }

    fn pointer(&mut self, array: EsArray, size: i32, ty: EsComponentType, stride: u32, at: ArrayPointer) -> Result {
        self.0.set_array(self.slot(array), array.format(size, ty)?, stride, at)
    }

    /// `glVertexPointer`
    pub fn vertex_pointer(&mut self, size: i32, ty: EsComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.pointer(EsArray::Vertex, size, ty, stride, pointer)
    }

    /// `glNormalPointer`
    pub fn normal_pointer(&mut self, ty: EsComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.pointer(EsArray::Normal, 3, ty, stride, pointer)
    }

    /// `glColorPointer`
    pub fn color_pointer(&mut self, size: i32, ty: EsComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.pointer(EsArray::Color, size, ty, stride, pointer)
    }

    /// `glPointSizePointerOES`
    pub fn point_size_pointer_oes(&mut self, ty: EsComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.pointer(EsArray::PointSize, 1, ty, stride, pointer)
    }

    /// `glTexCoordPointer`
    pub fn tex_coord_pointer(&mut self, size: i32, ty: EsComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.pointer(EsArray::TextureCoord, size, ty, stride, pointer)
    }

    /// `glEnableClientState`
    pub fn enable_client_state(&mut self, array: EsArray) -> Result {
        self.switch_array(array, true)
    }

    /// `glDisableClientState`
    pub fn disable_client_state(&mut self, array: EsArray) -> Result {
        self.switch_array(array, false)
    }

    fn switch_array(&mut self, array: EsArray, on: bool) -> Result {
        let slot = self.slot(array);
        self.arrays.object.switch(slot, on);
        if array == EsArray::PointSize {
            self.0.dirty.assign(&mut self.0.arrays.has_point_sizes, on, Dirty::POINT);
        }
        Ok(())
    }
}
