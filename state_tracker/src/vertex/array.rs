//! The commands that describe and enable vertex arrays (section 2.8).

use afterglow_shader::Attribute;

use super::ComponentType::{self, Byte, Double, Float, Int, Short, UnsignedByte};
use super::immediate::generic;
use super::{Array, ArraySlot, Format};
use crate::buffer::Buffer;
use crate::client::Source;
use crate::state::TextureUnit;
use crate::{Context, Enumerant, Result, Value, command, consts};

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
    }

    /// A parameter of a generic attribute.
    pub enum VertexAttribParam {
        Enabled = VERTEX_ATTRIB_ARRAY_ENABLED,
        Size = VERTEX_ATTRIB_ARRAY_SIZE,
        Stride = VERTEX_ATTRIB_ARRAY_STRIDE,
        Type = VERTEX_ATTRIB_ARRAY_TYPE,
        Normalized = VERTEX_ATTRIB_ARRAY_NORMALIZED,
        BufferBinding = VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
        Current = CURRENT_VERTEX_ATTRIB,
    }

    /// A pointer that a generic attribute has.
    pub enum VertexAttribPointerName {
        ArrayPointer = VERTEX_ATTRIB_ARRAY_POINTER,
    }
}

/// An array's address, which GL keeps until it draws.
pub type ArrayPointer = Source<'static>;

impl ClientArray {
    /// Its row of table 2.4.
    fn format(self, size: i32, ty: ComponentType) -> Result<Format> {
        let (sizes, types, normalized) = match self {
            Self::Vertex => (2..=4, &[Short, Int, Float, Double][..], false),
            Self::Normal => (3..=3, &[Byte, Short, Int, Float, Double][..], true),
            Self::Color => (3..=4, ComponentType::ALL, true),
            // The table has only 3. Mesa takes 4 as well, which programs pass for the same array as the primary colour's.
            Self::SecondaryColor => (3..=4, ComponentType::ALL, true),
            Self::FogCoord => (1..=1, &[Float, Double][..], false),
            Self::TextureCoord => (1..=4, &[Short, Int, Float, Double][..], false),
            Self::Index => (1..=1, &[UnsignedByte, Short, Int, Float, Double][..], false),
            Self::EdgeFlag => (1..=1, &[UnsignedByte][..], false),
        };
        if !types.contains(&ty) {
            return Err(invalid_enum!("{} cannot hold {}", self.name(), ty.name()));
        }
        Format::new(size, sizes, ty, normalized)
    }
}

impl Format {
    fn new(size: i32, sizes: std::ops::RangeInclusive<i32>, ty: ComponentType, normalized: bool) -> Result<Self> {
        if size != consts::BGRA as i32 && sizes.contains(&size) {
            Ok(Self { ty, components: size as u8, normalized, bgra: false, fixed: false })
        } else if size != consts::BGRA as i32 {
            Err(invalid_value!("the size is {size}, outside {sizes:?}"))
        } else if ty == UnsignedByte && normalized {
            Ok(Self { ty, components: 4, normalized, bgra: true, fixed: false })
        } else {
            Err(invalid_value!("GL_BGRA is only for normalised unsigned bytes"))
        }
    }

    /// The size as it was given.
    pub(crate) fn gl_size(self) -> u32 {
        if self.bgra { consts::BGRA } else { self.components.into() }
    }
}

impl Context {
    /// Gives the error for client memory in a vertex array object. The array is set in spite of it, because Mesa sets
    /// it, and programs that never ask for errors draw from it there.
    fn require_buffer_for(&self, pointer: ArrayPointer) -> Result {
        if self.arrays.object.name != 0 && self.arrays.buffer.is_none() && !pointer.is_null() {
            return Err(invalid_operation!("the arrays of a vertex array object must lie in buffer objects"));
        }
        Ok(())
    }

    pub(crate) fn set_array(&mut self, slot: ArraySlot, format: Format, stride: u32, pointer: ArrayPointer) -> Result {
        let arrays = &mut self.arrays;
        let pointer = if arrays.buffer.is_some() { Source::offset(pointer.address()) } else { pointer };
        arrays.object[slot] = Array { format, stride, pointer, buffer: arrays.buffer.clone(), count: 0 };
        self.require_buffer_for(pointer)
    }

    #[command]
    pub(super) fn array_pointer(
        &mut self,
        array: ClientArray,
        size: i32,
        ty: ComponentType,
        stride: u32,
        pointer: ArrayPointer,
    ) -> Result {
        self.set_array(self.arrays.slot(array), array.format(size, ty)?, stride, pointer)
    }

    /// `glVertexPointer`
    pub fn vertex_pointer(&mut self, size: i32, ty: ComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.array_pointer(ClientArray::Vertex, size, ty, stride, pointer)
    }

    /// `glNormalPointer`
    pub fn normal_pointer(&mut self, ty: ComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.array_pointer(ClientArray::Normal, 3, ty, stride, pointer)
    }

    /// `glColorPointer`
    pub fn color_pointer(&mut self, size: i32, ty: ComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.array_pointer(ClientArray::Color, size, ty, stride, pointer)
    }

    /// `glSecondaryColorPointer`
    pub fn secondary_color_pointer(
        &mut self,
        size: i32,
        ty: ComponentType,
        stride: u32,
        pointer: ArrayPointer,
    ) -> Result {
        self.array_pointer(ClientArray::SecondaryColor, size, ty, stride, pointer)
    }

    /// `glFogCoordPointer`
    pub fn fog_coord_pointer(&mut self, ty: ComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.array_pointer(ClientArray::FogCoord, 1, ty, stride, pointer)
    }

    /// `glTexCoordPointer`
    pub fn tex_coord_pointer(&mut self, size: i32, ty: ComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.array_pointer(ClientArray::TextureCoord, size, ty, stride, pointer)
    }

    /// `glIndexPointer`
    pub fn index_pointer(&mut self, ty: ComponentType, stride: u32, pointer: ArrayPointer) -> Result {
        self.array_pointer(ClientArray::Index, 1, ty, stride, pointer)
    }

    /// `glEdgeFlagPointer`
    pub fn edge_flag_pointer(&mut self, stride: u32, pointer: ArrayPointer) -> Result {
        self.array_pointer(ClientArray::EdgeFlag, 1, UnsignedByte, stride, pointer)
    }

    /// `glVertexPointerEXT` and its like, which add a count of elements that will stay the same.
    pub fn counted_pointer(
        &mut self,
        array: ClientArray,
        size: i32,
        ty: ComponentType,
        stride: u32,
        count: u32,
        pointer: ArrayPointer,
    ) -> Result {
        self.array_pointer(array, size, ty, stride, pointer)?;
        let slot = self.arrays.slot(array);
        self.arrays.object[slot].count = count;
        Ok(())
    }

    /// `glVertexAttribPointer`
    #[command]
    pub fn vertex_attrib_pointer(
        &mut self,
        index: u32,
        size: i32,
        ty: ComponentType,
        normalized: bool,
        stride: u32,
        pointer: ArrayPointer,
    ) -> Result {
        self.set_array(ArraySlot::generic(generic(index)?), Format::new(size, 1..=4, ty, normalized)?, stride, pointer)
    }

    /// `glClientActiveTexture`
    #[command]
    pub fn client_active_texture(&mut self, unit: TextureUnit) -> Result {
        self.arrays.active_texture = unit;
        Ok(())
    }

    /// `glEnableClientState`
    #[command]
    pub fn enable_client_state(&mut self, array: ClientArray) -> Result {
        self.arrays.object.switch(self.arrays.slot(array), true);
        Ok(())
    }

    /// `glDisableClientState`
    #[command]
    pub fn disable_client_state(&mut self, array: ClientArray) -> Result {
        self.arrays.object.switch(self.arrays.slot(array), false);
        Ok(())
    }

    /// `glEnableVertexAttribArray`
    #[command]
    pub fn enable_vertex_attrib_array(&mut self, index: u32) -> Result {
        self.arrays.object.switch(ArraySlot::generic(generic(index)?), true);
        Ok(())
    }

    /// `glDisableVertexAttribArray`
    #[command]
    pub fn disable_vertex_attrib_array(&mut self, index: u32) -> Result {
        self.arrays.object.switch(ArraySlot::generic(generic(index)?), false);
        Ok(())
    }

    /// `glLockArraysEXT`. The lock is only a promise: draws read what they use, since it may name more than is there.
    #[command]
    pub fn lock_arrays_ext(&mut self, first: u32, count: u32) -> Result {
        if count == 0 {
            return Err(invalid_value!("the range to lock is empty"));
        }
        if self.arrays.locked.is_some() {
            return Err(invalid_operation!("the arrays are already locked"));
        }
        self.arrays.locked = Some((first, count));
        Ok(())
    }

    /// `glUnlockArraysEXT`
    #[command]
    pub fn unlock_arrays_ext(&mut self) -> Result {
        self.arrays.locked.take().map(drop).ok_or_else(|| invalid_operation!("the arrays are not locked"))
    }

    /// `glGetVertexAttrib`
    #[command]
    pub fn get_vertex_attrib(&mut self, index: u32, name: VertexAttribParam) -> Result<Value> {
        let attribute = generic(index)?;
        let array = &self.arrays.object[ArraySlot::generic(attribute)];
        Ok(match name {
            VertexAttribParam::Enabled => self.arrays.object.is_enabled(ArraySlot::generic(attribute)).into(),
            VertexAttribParam::Size => array.format.gl_size().into(),
            VertexAttribParam::Stride => array.stride.into(),
            VertexAttribParam::Type => array.format.ty.into(),
            VertexAttribParam::Normalized => array.format.normalized.into(),
            VertexAttribParam::BufferBinding => Buffer::name_of(array.buffer.as_ref()).into(),
            VertexAttribParam::Current if attribute == Attribute::Position => {
                return Err(invalid_operation!("attribute 0 is the position, which has no current value"));
            }
            VertexAttribParam::Current => self.state.current.get(attribute).into(),
        })
    }

    /// `glGetVertexAttribPointerv`
    #[command]
    pub fn get_vertex_attrib_pointer(&mut self, index: u32, _name: VertexAttribPointerName) -> Result<usize> {
        Ok(self.arrays.object[ArraySlot::generic(generic(index)?)].pointer.address())
    }
}
