//! GLSL's limits, and the program in use.

use afterglow_shader::glsl::limits;
use afterglow_shader::ir::TEXEL_OFFSETS;

use crate::base::consts::*;
use crate::base::{Result, Value};
use crate::commands::Context;

pub(super) fn get(gl: &mut Context, name: u32) -> Result<Option<Value>> {
    Ok(Some(match name {
        CURRENT_PROGRAM => gl.objects.programs.glsl.program_name().into(),
        MAX_VERTEX_UNIFORM_COMPONENTS | MAX_FRAGMENT_UNIFORM_COMPONENTS => limits::UNIFORM_COMPONENTS.into(),
        MAX_VARYING_FLOATS => limits::VARYING_FLOATS.into(),
        MAX_VERTEX_UNIFORM_VECTORS | MAX_FRAGMENT_UNIFORM_VECTORS => (limits::UNIFORM_COMPONENTS / 4).into(),
        MAX_VARYING_VECTORS => (limits::VARYING_FLOATS / 4).into(),
        MIN_PROGRAM_TEXEL_OFFSET => i32::from(*TEXEL_OFFSETS.start()).into(),
        MAX_PROGRAM_TEXEL_OFFSET => i32::from(*TEXEL_OFFSETS.end()).into(),
        SHADER_COMPILER => true.into(),
        NUM_SHADER_BINARY_FORMATS => 0.into(),
        SHADER_BINARY_FORMATS => Value::bits([]),
        _ => return Ok(None),
    }))
}
