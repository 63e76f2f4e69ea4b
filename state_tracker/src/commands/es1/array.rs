//! Vertex arrays, which may hold bytes, fixed-point numbers and point sizes (section 2.8).

use afterglow_shader::Attribute;

use crate::base::{Enumerant, Result};
use crate::commands::Context;
use crate::objects::ArraySlot;
use crate::state::Dirty;
use crate::vertices::{ArrayFormat, ArrayPointer, ClientArray, ComponentType};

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
    fn format(self, size: i32, ty: EsComponentType) -> Result<ArrayFormat> {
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
        let stored = ComponentType::parse(ty.to_gl())?;
        Ok(ArrayFormat { ty: stored, components: size as u8, normalized, bgra: false, integer: false })
    }
}

impl Context {
    pub(super) fn es_slot(&self, array: EsArray) -> ArraySlot {
        match ClientArray::from_gl(array.to_gl()) {
            Some(array) => self.objects.arrays.slot(array),
            // This is the only array that OpenGL lacks.
            None => ArraySlot::of(Attribute::PointSize),
        }
    }

    fn es_pointer(&mut self, array: EsArray, size: i32, ty: EsComponentType, stride: u32, at: ArrayPointer) -> Result {
        let slot = self.es_slot(array);
        let arrays = &mut self.objects.arrays;
        arrays.set(slot, array.format(size, ty)?, stride, arrays.memory_at(at))
    }

    /// `glVertexPointer`
    pub fn es_vertex_pointer(&mut self, size: i32, ty: EsComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.es_pointer(EsArray::Vertex, size, ty, stride, pointer)
    }

    /// `glNormalPointer`
    pub fn es_normal_pointer(&mut self, ty: EsComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.es_pointer(EsArray::Normal, 3, ty, stride, pointer)
    }

    /// `glColorPointer`
    pub fn es_color_pointer(&mut self, size: i32, ty: EsComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.es_pointer(EsArray::Color, size, ty, stride, pointer)
    }

    /// `glPointSizePointerOES`
    pub fn point_size_pointer_oes(&mut self, ty: EsComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.es_pointer(EsArray::PointSize, 1, ty, stride, pointer)
    }

    /// `glTexCoordPointer`
    pub fn es_tex_coord_pointer(
        &mut self,
        size: i32,
        ty: EsComponentType,
        stride: u32,
        pointer: ArrayPointer,
    ) -> Result {
        self.es_pointer(EsArray::TextureCoord, size, ty, stride, pointer)
    }

    /// `glEnableClientState`
    pub fn es_enable_client_state(&mut self, array: EsArray) -> Result {
        self.es_switch_array(array, true)
    }

    /// `glDisableClientState`
    pub fn es_disable_client_state(&mut self, array: EsArray) -> Result {
        self.es_switch_array(array, false)
    }

    fn es_switch_array(&mut self, array: EsArray, on: bool) -> Result {
        let slot = self.es_slot(array);
        let object = &mut self.objects.arrays.object;
        // Fixed function's programs depend on whether points have sizes of their own.
        if array == EsArray::PointSize && object.is_enabled(slot) != on {
            self.dirty |= Dirty::POINT;
        }
        object.switch(slot, on);
        Ok(())
    }
}
