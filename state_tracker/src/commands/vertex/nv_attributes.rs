//! The attribute commands of `NV_vertex_program`, to which a generic attribute and its alias are one.

use afterglow_shader::Attribute;
use glam::Vec4;

use crate::base::{Listed, Result, Value};
use crate::commands::Context;
use crate::vertices::{ArrayPointer, ComponentType, VertexAttribName, generic_attribute};

impl Context {
    /// `glVertexAttrib*NV`
    #[inline]
    pub fn vertex_attrib_nv(&mut self, index: u32, value: Vec4) -> Result<Listed> {
        let attribute = generic_attribute(index)?;
        if let Some(alias) = attribute.alias() {
            self.attribute(alias, value)?;
        }
        self.attribute(attribute, value)
    }

    /// `glVertexAttribs*NV`. They are set last to first, so that attribute 0 makes a vertex with all of them.
    pub fn vertex_attribs_nv(&mut self, first: u32, values: &[[f32; 4]]) -> Result<Listed> {
        for (offset, &value) in values.iter().enumerate().rev() {
            self.vertex_attrib_nv(first.saturating_add(offset as u32), value.into())?;
        }
        Ok(Listed)
    }

    /// `glVertexAttribPointerNV`. Fewer than four bytes are an error, but NVIDIA's driver takes them, so the array is set.
    pub fn vertex_attrib_pointer_nv(
        &mut self,
        index: u32,
        size: i32,
        ty: ComponentType,
        stride: u32,
        pointer: ArrayPointer,
    ) -> Result {
        let is_color = ty == ComponentType::UnsignedByte;
        self.vertex_attrib_pointer(index, size, ty, is_color, stride, pointer)?;
        if is_color && (1..4).contains(&size) {
            return Err(invalid_operation!("an array of unsigned bytes has four components, not {size}"));
        }
        Ok(())
    }

    /// `glGetVertexAttrib*NV`
    pub fn get_vertex_attrib_nv(&mut self, index: u32, name: VertexAttribName) -> Result<Value> {
        let attribute = generic_attribute(index)?;
        if name == VertexAttribName::Current && attribute == Attribute::Position {
            return Err(invalid_value!("attribute 0 is the position, which has no current value"));
        }
        let own = self.get_vertex_attrib(index, name)?;
        let alias = attribute.alias().filter(|_| name == VertexAttribName::Current);
        Ok(alias.map_or(own, |alias| self.state.current.get(alias).into()))
    }
}
