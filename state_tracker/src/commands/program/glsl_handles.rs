//! The commands of `ARB_shader_objects` that take a shader and a program alike. Its others are OpenGL 2.0's.

use crate::base::{AnyEnum, Enumerant, Result, Value, consts};
use crate::command;
use crate::commands::Context;
use crate::objects::program::glsl::{GlslObject, ProgramParameterName, ShaderParameterName};

gl_enum! {
    /// What `glGetHandleARB` can ask for.
    pub enum HandleName {
        ProgramObject = PROGRAM_OBJECT_ARB,
    }
}

/// What `glGetObjectParameter*vARB` can ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectParam {
    /// `GL_OBJECT_TYPE_ARB`
    Type,
    /// Something that shaders have, and perhaps programs too.
    Shader(ShaderParameterName),
    /// Something that programs have, and perhaps shaders too.
    Program(ProgramParameterName),
}

impl Enumerant for ObjectParam {
    fn from_gl(value: u32) -> Option<Self> {
        let ty = (value == consts::OBJECT_TYPE_ARB).then_some(Self::Type);
        ty.or(ShaderParameterName::from_gl(value).map(Self::Shader))
            .or(ProgramParameterName::from_gl(value).map(Self::Program))
    }

    fn to_gl(self) -> u32 {
        match self {
            Self::Type => consts::OBJECT_TYPE_ARB,
            Self::Shader(name) => name.to_gl(),
            Self::Program(name) => name.to_gl(),
        }
    }
}

impl Context {
    /// `glDeleteObjectARB`
    #[command]
    pub fn delete_object_arb(&mut self, object: u32) -> Result {
        if self.is_shader(object)? { self.delete_shader(object) } else { self.delete_program(object) }
    }

    /// `glGetHandleARB`
    #[command]
    pub fn get_handle_arb(&mut self, _name: HandleName) -> Result<u32> {
        Ok(self.objects.programs.glsl.program_name())
    }

    /// `glGetInfoLogARB`
    #[command]
    pub fn get_info_log_arb(&mut self, object: u32) -> Result<String> {
        if self.is_shader(object)? { self.get_shader_info_log(object) } else { self.get_program_info_log(object) }
    }

    /// `glGetObjectParameterfvARB` and `glGetObjectParameterivARB`
    #[command]
    pub fn get_object_parameter(&mut self, object: u32, name: ObjectParam) -> Result<Value> {
        let is_shader = matches!(self.shared.glsl.lock().object(object)?, GlslObject::Shader(_));
        let of_shader = ShaderParameterName::from_gl(name.to_gl());
        let of_program = ProgramParameterName::from_gl(name.to_gl());
        match (is_shader, of_shader, of_program) {
            (true, Some(name), _) => self.get_shader(object, name),
            (false, _, Some(name)) => self.get_program(object, name),
            // The only name that is in neither set is `GL_OBJECT_TYPE_ARB`.
            (true, None, None) => Ok(AnyEnum(consts::SHADER_OBJECT_ARB).into()),
            (false, None, None) => Ok(AnyEnum(consts::PROGRAM_OBJECT_ARB).into()),
            _ => Err(invalid_operation!("object {object} is of the wrong kind to have {}", name.name())),
        }
    }
}
