//! GLSL's shaders, programs and uniforms.

use std::ffi::CString;

use afterglow_state_tracker::commands::HandleName;
pub use afterglow_state_tracker::commands::PrecisionFormat;
use afterglow_state_tracker::objects::program::glsl;
pub use afterglow_state_tracker::objects::program::glsl::{ProgramParameterName, ShaderParameterName, ShaderType, VariableType};
use afterglow_state_tracker::{Result, invalid_value};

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

    /// A type of GLSL ES, with its precision qualifier.
    pub enum PrecisionType {
        LowFloat = LOW_FLOAT, MediumFloat = MEDIUM_FLOAT, HighFloat = HIGH_FLOAT, LowInt = LOW_INT,
        MediumInt = MEDIUM_INT, HighInt = HIGH_INT,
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
    Some(ActiveVariable { ty: variable.ty, name: variable.name, size: variable.size })
}

fn c_name(name: &str) -> Result<CString> {
    CString::new(name).map_err(|_| invalid_value!("the name {name:?} has a null character"))
}

commands! {
    /// Makes an empty GLSL shader for one stage, and returns its name.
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
    /// Deletes a shader, as soon as no program has it attached.
    "glDeleteShader" fn delete_shader(shader: u32);
    /// Whether `name` is that of a shader.
    "glIsShader" fn is_shader(name: u32) -> bool;
    /// Replaces a shader's source with `strings`, put end to end.
    "glShaderSource" fn shader_source(shader: u32, strings: &[&str]) = |gl| gl.shader_source(shader, strings);
    /// Compiles a shader's source. A mistake in that is no GL error: ask for the [status](Self::get_shader) and the
    /// [log](Self::get_shader_info_log).
    "glCompileShader" fn compile_shader(shader: u32);
    /// Reads whether a shader compiled, or another of its parameters.
    "glGetShader" fn get_shader(shader: u32, name: ShaderParameterName) -> Value;
    /// The errors and warnings from a shader's last compilation.
    "glGetShaderInfoLog" fn get_shader_info_log(shader: u32) -> String;
    /// A shader's source, as one string.
    "glGetShaderSource" fn get_shader_source(shader: u32) -> String;

    /// Makes an empty GLSL program, and returns its name.
    "glCreateProgram" fn create_program() -> u32;
    /// Deletes a program, as soon as no context uses it.
    "glDeleteProgram" fn delete_program(program: u32);
    /// Whether `name` is that of a GLSL program.
    "glIsProgram" fn is_program(name: u32) -> bool;
    /// Adds a shader to those that a program is linked from.
    "glAttachShader" fn attach_shader(program: u32, shader: u32);
    /// Takes a shader out of a program. What has been linked stays as it is.
    "glDetachShader" fn detach_shader(program: u32, shader: u32);
    /// The names of the shaders that a program has attached.
    "glGetAttachedShaders" | "glGetAttachedObjectsARB" fn get_attached_shaders(program: u32) -> Vec<u32>;
    /// Joins a program's compiled shaders, and resets its uniforms. A failure is no GL error: ask for the
    /// [status](Self::get_program) and the [log](Self::get_program_info_log).
    "glLinkProgram" fn link_program(program: u32);
    /// Checks whether a program could run in the present state, and puts the answer in its status and its log.
    "glValidateProgram" fn validate_program(program: u32);
    /// Has a linked program replace fixed function, in the stages that it has shaders for. 0 goes back to fixed
    /// function.
    "glUseProgram" fn use_program(program: u32);
    /// Reads whether a program linked, or another of its parameters.
    "glGetProgram" fn get_program(program: u32, name: ProgramParameterName) -> Value;
    /// The errors and warnings from a program's last link or validation.
    "glGetProgramInfoLog" fn get_program_info_log(program: u32) -> String;

    /// Chooses the generic attribute that feeds an `attribute` variable, from the next link on.
    "glBindAttribLocation" fn bind_attrib_location(program: u32, index: u32, name: &str)
        = |gl| gl.bind_attrib_location(program, index, &c_name(name)?);
    /// The generic attribute that feeds a variable, or `None` if the linked program does not use one of that name.
    "glGetAttribLocation" fn get_attrib_location(program: u32, name: &str) -> Option<u32>
        = |gl| Ok(u32::try_from(gl.get_attrib_location(program, &c_name(name)?)?).ok());
    /// Describes one of the attributes that a linked program uses, counted from 0.
    "glGetActiveAttrib" fn get_active_attrib(program: u32, index: u32) -> Option<ActiveVariable>
        = |gl| gl.get_active_attrib(program, index).map(described);
    /// Sends a fragment shader's `varying out` variable to one of the draw buffers, from the next link on.
    "glBindFragDataLocation" fn bind_frag_data_location(program: u32, buffer: u32, name: &str)
        = |gl| gl.bind_frag_data_location(program, buffer, &c_name(name)?);
    /// The draw buffer of such a variable, if the linked program has one of that name.
    "glGetFragDataLocation" fn get_frag_data_location(program: u32, name: &str) -> Option<u32>
        = |gl| Ok(u32::try_from(gl.get_frag_data_location(program, &c_name(name)?)?).ok());
    /// The range and the precision that a type has in a shader of `#version 100`.
    "glGetShaderPrecisionFormat" fn get_shader_precision_format(stage: ShaderType, ty: PrecisionType) -> PrecisionFormat;
    /// Says that no more shaders will be compiled for now, which makes no difference.
    "glReleaseShaderCompiler" fn release_shader_compiler();

    /// Finds a uniform, or one element or field of it. It gives `None` if the linked program does not use one of that
    /// name.
    "glGetUniformLocation" fn get_uniform_location(program: u32, name: &str) -> Option<UniformLocation>
        = |gl| Ok(Some(gl.get_uniform_location(program, &c_name(name)?)?).filter(|&at| at >= 0).map(UniformLocation));
    /// Describes one of the uniforms that a linked program uses, counted from 0.
    "glGetActiveUniform" fn get_active_uniform(program: u32, index: u32) -> Option<ActiveVariable>
        = |gl| gl.get_active_uniform(program, index).map(described);
    /// Reads a uniform's value.
    "glGetUniform" fn get_uniform(program: u32, location: Option<UniformLocation>) -> Value;
    /// Sets a scalar, a vector or a sampler of the program in use: `[0.5]` is a `float`, `[1, 2]` an `ivec2`, and `[0]`
    /// a sampler's unit.
    "glUniform" fn uniform<const N>(location: Option<UniformLocation>, value: [impl UniformComponent; N]) = |gl| {
        const { assert!(N >= 1 && N <= 4, "a vector has one to four components") };
        gl.uniform(location.convert()?, &[value])
    };
    /// Sets elements of an array of the program in use, from the one at `location`.
    "glUniform" fn uniform_slice<const N>(location: Option<UniformLocation>, values: &[[impl UniformComponent; N]]) = |gl| {
        const { assert!(N >= 1 && N <= 4, "a vector has one to four components") };
        gl.uniform(location.convert()?, values)
    };
    /// Sets a matrix of the program in use, or elements of an array of them. Each is `C` columns of `R` numbers. With
    /// `transpose`, the same numbers are taken row by row.
    "glUniformMatrix"
    fn uniform_matrix<const C, const R>(location: Option<UniformLocation>, transpose: bool, matrices: &[[[f32; R]; C]])
    = |gl| {
        const { assert!(C >= 2 && C <= 4 && R >= 2 && R <= 4, "a matrix has two to four columns and rows") };
        gl.uniform_matrix(location.convert()?, transpose, matrices)
    };

    /// Deletes a shader or a program, whichever `object` names.
    "glDeleteObjectARB" fn delete_object_arb(object: u32);
    /// The name of the program in use, or 0.
    "glGetHandleARB" fn get_handle_arb() -> u32 = |gl| gl.get_handle_arb(HandleName::ProgramObject);
    /// The log of a shader or a program, whichever `object` names.
    "glGetInfoLogARB" fn get_info_log_arb(object: u32) -> String;
    /// Reads a parameter of a shader or a program, whichever `object` names.
    "glGetObjectParameterARB" fn get_object_parameter_arb(object: u32, name: ObjectParameterName) -> Value
        = |gl| gl.get_object_parameter(object, name.convert()?);
}
