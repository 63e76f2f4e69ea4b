//! The commands that describe and enable vertex arrays (section 2.8).

use afterglow_shader::Attribute;

use crate::base::{Result, Value};
use crate::command;
use crate::commands::Context;
use crate::objects::{ArraySlot, Buffer, LockedRange};
use crate::state::TextureUnit;
use crate::vertices::{
    ArrayFormat, ArrayPointer, ClientArray, ComponentType, VertexAttribName, VertexAttribPointerName, generic_attribute,
};

impl Context {
    #[command]
    fn array_pointer(
        &mut self,
        array: ClientArray,
        size: i32,
        ty: ComponentType,
        stride: u32,
        pointer: ArrayPointer,
    ) -> Result {
        let arrays = &mut self.objects.arrays;
        arrays.set(arrays.slot(array), array.format(size, ty)?, stride, arrays.memory_at(pointer))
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
        self.array_pointer(ClientArray::EdgeFlag, 1, ComponentType::UnsignedByte, stride, pointer)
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
        let slot = self.objects.arrays.slot(array);
        self.objects.arrays.object[slot].count = count;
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
        let slot = ArraySlot::generic(generic_attribute(index)?);
        let format = ArrayFormat::new(size, 1..=4, ty, normalized)?;
        let arrays = &mut self.objects.arrays;
        arrays.set(slot, format, stride, arrays.memory_at(pointer))
    }

    /// `glVertexAttribIPointerEXT`
    #[command]
    pub fn vertex_attrib_i_pointer(
        &mut self,
        index: u32,
        size: i32,
        ty: ComponentType,
        stride: u32,
        pointer: ArrayPointer,
    ) -> Result {
        let slot = ArraySlot::generic(generic_attribute(index)?);
        let arrays = &mut self.objects.arrays;
        arrays.set(slot, ArrayFormat::of_integers(size, ty)?, stride, arrays.memory_at(pointer))
    }

    /// `glVertexAttribDivisorARB`
    #[command]
    pub fn vertex_attrib_divisor(&mut self, index: u32, divisor: u32) -> Result {
        self.objects.arrays.object.set_divisor(ArraySlot::generic(generic_attribute(index)?), divisor);
        Ok(())
    }

    /// `glClientActiveTexture`
    #[command]
    pub fn client_active_texture(&mut self, unit: TextureUnit) -> Result {
        self.objects.arrays.active_texture = unit;
        Ok(())
    }

    /// `glEnableClientState`
    #[command]
    pub fn enable_client_state(&mut self, array: ClientArray) -> Result {
        self.objects.arrays.object.switch(self.objects.arrays.slot(array), true);
        Ok(())
    }

    /// `glDisableClientState`
    #[command]
    pub fn disable_client_state(&mut self, array: ClientArray) -> Result {
        self.objects.arrays.object.switch(self.objects.arrays.slot(array), false);
        Ok(())
    }

    /// `glEnableVertexAttribArray`
    #[command]
    pub fn enable_vertex_attrib_array(&mut self, index: u32) -> Result {
        self.objects.arrays.object.switch(ArraySlot::generic(generic_attribute(index)?), true);
        Ok(())
    }

    /// `glDisableVertexAttribArray`
    #[command]
    pub fn disable_vertex_attrib_array(&mut self, index: u32) -> Result {
        self.objects.arrays.object.switch(ArraySlot::generic(generic_attribute(index)?), false);
        Ok(())
    }

    /// `glLockArraysEXT`. The range is only kept for `glGet`. Nothing is read ahead, because a program may lock a range
    /// that reaches beyond its arrays.
    #[command]
    pub fn lock_arrays_ext(&mut self, first: u32, count: u32) -> Result {
        if count == 0 {
            return Err(invalid_value!("the range to lock is empty"));
        }
        if self.objects.arrays.locked.is_some() {
            return Err(invalid_operation!("the arrays are already locked"));
        }
        self.objects.arrays.locked = Some(LockedRange { first, count });
        Ok(())
    }

    /// `glUnlockArraysEXT`
    #[command]
    pub fn unlock_arrays_ext(&mut self) -> Result {
        if self.objects.arrays.locked.is_none() {
            return Err(invalid_operation!("the arrays are not locked"));
        }
        self.objects.arrays.locked = None;
        Ok(())
    }

    /// `glGetVertexAttrib`
    #[command]
    pub fn get_vertex_attrib(&mut self, index: u32, name: VertexAttribName) -> Result<Value> {
        let attribute = generic_attribute(index)?;
        let array = &self.objects.arrays.object[ArraySlot::generic(attribute)];
        Ok(match name {
            VertexAttribName::Enabled => self.objects.arrays.object.is_enabled(ArraySlot::generic(attribute)).into(),
            VertexAttribName::Size => array.format.gl_size().into(),
            VertexAttribName::Stride => array.stride.into(),
            VertexAttribName::Type => array.format.ty.into(),
            VertexAttribName::Normalized => array.format.normalized.into(),
            VertexAttribName::BufferBinding => Buffer::name_of(array.memory.buffer.as_ref()).into(),
            VertexAttribName::Integer => array.format.integer.into(),
            VertexAttribName::Divisor => array.divisor().into(),
            VertexAttribName::Current if attribute == Attribute::Position => {
                return Err(invalid_operation!("attribute 0 is the position, which has no current value"));
            }
            VertexAttribName::Current => self.state.current.get(attribute).into(),
        })
    }

    /// `glGetVertexAttribI`: the same, but it takes the current value for integers.
    pub fn get_vertex_attrib_i(&mut self, index: u32, name: VertexAttribName) -> Result<Value> {
        let value = self.get_vertex_attrib(index, name)?;
        if name != VertexAttribName::Current {
            return Ok(value);
        }
        Ok(Value::bits(self.state.current.get(generic_attribute(index)?).to_array().map(f32::to_bits)))
    }

    /// `glGetVertexAttribPointerv`
    #[command]
    pub fn get_vertex_attrib_pointer(&mut self, index: u32, _name: VertexAttribPointerName) -> Result<usize> {
        Ok(self.objects.arrays.object[ArraySlot::generic(generic_attribute(index)?)].memory.pointer.address())
    }
}
