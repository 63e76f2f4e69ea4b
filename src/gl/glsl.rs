//! GLSL's shaders, programs and uniforms.

use std::ffi::CString;

pub use afterglow_state_tracker::objects::program::glsl::VariableType;
pub use afterglow_state_tracker::objects::program::glsl::ProgramParameterName;
pub use afterglow_state_tracker::objects::program::glsl::ShaderParameterName;
pub use afterglow_state_tracker::objects::program::glsl::ShaderType;
use afterglow_state_tracker::{Enumerant, Result, invalid_value};
use afterglow_state_tracker::commands::HandleName;
use afterglow_state_tracker::objects::program::glsl;

use super::table::Argument;
use super::{UniformComponent, Value};

enums! {
    /// A parameter of a shader or a program, as `ARB_shader_objects` names it.
    pub enum ObjectParameterName {
        Type = OBJECT_TYPE_ARB, Subtype = OBJECT_SUBTYPE_ARB, DeleteStatus = OBJECT_DELETE_STATUS_ARB,
        CompileStatus = OBJECT_COMPILE_STATUS_ARB, LinkStatus = OBJECT_LINK_STATUS_ARB,
        ValidateStatus = OBJECT_VALIDATE_STATUS_ARB, InfoLogLength = OBJECT_INFO_LOG_LENGTH_ARB,
        AttachedObjects = OBJECT_ATTACHED_OBJECTS_ARB, ShaderSourceLength = OBJECT_SHADER_SOURCE_LENGTH_ARB,
        ActiveAttributes = OBJECT_ACTIVE_ATTRIBUTES_ARB, ActiveAttributeMaxLength = OBJECT_ACTIVE_ATTRIBUTE_MAX_LENGTH_ARB,
        ActiveUniforms = OBJECT_ACTIVE_UNIFORMS_ARB, ActiveUniformMaxLength = OBJECT_ACTIVE_UNIFORM_MAX_LENGTH_ARB,
    }
}

/// Where an active uniform is. `None` in its place is C's -1, to which anything may be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UniformLocation(i32);

impl Argument<i32> for Option<UniformLocation> {
    #[inline]
    fn convert(self) -> Result<i32> {
        Ok(self.map_or(-1, |location| location.0))
    }
}

/// An attribute or a uniform that a program uses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActiveVariable {
    /// Its name, which ends in `[0]` if it is an array.
    pub name: String,
    /// The number of its elements.
    pub size: u32,
    /// The type of each.
    pub ty: VariableType,
}

fn described(variable: glsl::ActiveVariable) -> Option<ActiveVariable> {
    Some(ActiveVariable { ty: VariableType::from_gl(variable.ty.to_gl())?, name: variable.name, size: variable.size })
}

fn c_name(name: &str) -> Result<CString> {
    CString::new(name).map_err(|_| invalid_value!("the name {name:?} has a null character"))
}

commands! {
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([1, 1], Config::default())?;
    /// let (shader, program) = (gl.create_shader(ShaderType::Fragment), gl.create_program());
    /// gl.shader_source(shader, &["uniform vec4 tint; void main() { gl_FragColor = tint; }"]);
    /// gl.compile_shader(shader);
    /// gl.attach_shader(program, shader);
    /// gl.link_program(program);
    /// assert!(gl.get_program(program, ProgramParameterName::LinkStatus).boolean());
    ///
    /// gl.use_program(program);
    /// gl.uniform(gl.get_uniform_location(program, "tint"), [0.0, 1.0, 0.0, 1.0]);
    /// gl.rect(-1.0, -1.0, 1.0, 1.0);
    /// assert_eq!(gl.screenshot()?, [0, 255, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    "glCreateShader" fn create_shader(ty: ShaderType) -> u32;
    "glDeleteShader" fn delete_shader(shader: u32);
    "glIsShader" fn is_shader(name: u32) -> bool;
    "glShaderSource" fn shader_source(shader: u32, strings: &[&str]) = |gl| gl.shader_source(shader, strings);
    "glCompileShader" fn compile_shader(shader: u32);
    "glGetShader" fn get_shader(shader: u32, name: ShaderParameterName) -> Value;
    "glGetShaderInfoLog" fn get_shader_info_log(shader: u32) -> String;
    "glGetShaderSource" fn get_shader_source(shader: u32) -> String;

    "glCreateProgram" fn create_program() -> u32;
    "glDeleteProgram" fn delete_program(program: u32);
    "glIsProgram" fn is_program(name: u32) -> bool;
    "glAttachShader" fn attach_shader(program: u32, shader: u32);
    "glDetachShader" fn detach_shader(program: u32, shader: u32);
    "glGetAttachedShaders" | "glGetAttachedObjectsARB" fn get_attached_shaders(program: u32) -> Vec<u32>;
    "glLinkProgram" fn link_program(program: u32);
    "glValidateProgram" fn validate_program(program: u32);
    "glUseProgram" fn use_program(program: u32);
    "glGetProgram" fn get_program(program: u32, name: ProgramParameterName) -> Value;
    "glGetProgramInfoLog" fn get_program_info_log(program: u32) -> String;

    "glBindAttribLocation" fn bind_attrib_location(program: u32, index: u32, name: &str)
        = |gl| gl.bind_attrib_location(program, index, &c_name(name)?);
    "glGetAttribLocation" fn get_attrib_location(program: u32, name: &str) -> Option<u32>
        = |gl| Ok(u32::try_from(gl.get_attrib_location(program, &c_name(name)?)?).ok());
    "glGetActiveAttrib" fn get_active_attrib(program: u32, index: u32) -> Option<ActiveVariable>
        = |gl| gl.get_active_attrib(program, index).map(described);
    "glGetUniformLocation" fn get_uniform_location(program: u32, name: &str) -> Option<UniformLocation>
        = |gl| Ok(Some(gl.get_uniform_location(program, &c_name(name)?)?).filter(|&at| at >= 0).map(UniformLocation));
    "glGetActiveUniform" fn get_active_uniform(program: u32, index: u32) -> Option<ActiveVariable>
        = |gl| gl.get_active_uniform(program, index).map(described);
    "glGetUniform" fn get_uniform(program: u32, location: Option<UniformLocation>) -> Value;
    /// It sets a scalar, a vector or a sampler: `[0.5]` is a `float`, and `[1, 2]` an `ivec2`.
    "glUniform" fn uniform<const N>(location: Option<UniformLocation>, value: [impl UniformComponent; N]) = |gl| {
        const { assert!(N >= 1 && N <= 4, "a vector has one to four components") };
        gl.uniform(location.convert()?, &[value])
    };
    /// It sets elements of an array, from the one at `location`.
    "glUniform" fn uniform_slice<const N>(location: Option<UniformLocation>, values: &[[impl UniformComponent; N]]) = |gl| {
        const { assert!(N >= 1 && N <= 4, "a vector has one to four components") };
        gl.uniform(location.convert()?, values)
    };
    /// Each matrix is `C` columns of `R` numbers. With `transpose`, the same numbers are taken row by row.
    "glUniformMatrix"
    fn uniform_matrix<const C, const R>(location: Option<UniformLocation>, transpose: bool, matrices: &[[[f32; R]; C]])
    = |gl| {
        const { assert!(C >= 2 && C <= 4 && R >= 2 && R <= 4, "a matrix has two to four columns and rows") };
        gl.uniform_matrix(location.convert()?, transpose, matrices)
    };

    "glDeleteObjectARB" fn delete_object_arb(object: u32);
    /// It gives the program in use.
    "glGetHandleARB" fn get_handle_arb() -> u32 = |gl| gl.get_handle_arb(HandleName::ProgramObject);
    "glGetInfoLogARB" fn get_info_log_arb(object: u32) -> String;
    "glGetObjectParameterARB" fn get_object_parameter_arb(object: u32, name: ObjectParameterName) -> Value
        = |gl| gl.get_object_parameter(object, name.convert()?);
}
