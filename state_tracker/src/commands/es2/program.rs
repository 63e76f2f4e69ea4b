//! Programs and their attributes (sections 2.7 and 2.10).

use afterglow_shader::Attribute;

use crate::base::{Result, Value, consts};
use crate::commands::Context;
use crate::objects::program::glsl::ShaderParameterName;
use crate::vertices::VertexAttribName;

impl Context {
    /// `glAttachShader`. A program has one shader of each type.
    pub fn es2_attach_shader(&mut self, program: u32, shader: u32) -> Result {
        let attached = self.get_attached_shaders(program)?;
        let mut type_of = |shader| self.get_shader(shader, ShaderParameterName::ShaderType).map(|ty| ty.ints());
        let new_type = type_of(shader)?;
        for other in attached {
            if type_of(other)? == new_type {
                return Err(invalid_operation!("program {program} already has shader {other}, of the same type"));
            }
        }
        self.attach_shader(program, shader)
    }

    /// `glGetVertexAttrib`. Attribute 0 is like any other.
    pub fn es2_get_vertex_attrib(&mut self, index: u32, name: VertexAttribName) -> Result<Value> {
        if index == 0 && name == VertexAttribName::Current {
            return Ok(self.state.current.get(Attribute::Position).into());
        }
        let value = self.get_vertex_attrib(index, name)?;
        let is_half_float = name == VertexAttribName::Type && value.ints() == [consts::HALF_FLOAT as i32];
        Ok(if is_half_float { consts::HALF_FLOAT_OES.into() } else { value })
    }
}
