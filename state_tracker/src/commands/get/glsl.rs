//! GLSL's limits, and the program in use.

use afterglow_shader::glsl::limits;

use crate::base::consts::*;
use crate::base::{Result, Value};
use crate::commands::Context;

pub(super) fn get(gl: &mut Context, name: u32) -> Result<Option<Value>> {
    Ok(Some(match name {
        CURRENT_PROGRAM => gl.objects.programs.glsl.program_name().into(),
        MAX_VERTEX_UNIFORM_COMPONENTS | MAX_FRAGMENT_UNIFORM_COMPONENTS => limits::UNIFORM_COMPONENTS.into(),
        MAX_VARYING_FLOATS => limits::VARYING_FLOATS.into(),
        _ => return Ok(None),
    }))
}
