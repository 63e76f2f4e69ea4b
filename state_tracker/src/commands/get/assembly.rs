//! The state of assembly programs and of `ATI_fragment_shader`.

use afterglow_shader::ati;

use crate::base::consts::*;
use crate::base::{Result, Value};
use crate::commands::Context;
use crate::objects::program::assembly::ProgramTarget;

pub(super) fn get(gl: &mut Context, name: u32) -> Result<Option<Value>> {
    let binding = |target| gl.objects.programs.assembly.target(target).map(|state| state.bound.name);
    Ok(Some(match name {
        VERTEX_PROGRAM_BINDING_NV => binding(ProgramTarget::Vertex)?.into(),
        FRAGMENT_PROGRAM_BINDING_NV => binding(ProgramTarget::FragmentNv)?.into(),
        MAX_FRAGMENT_PROGRAM_LOCAL_PARAMETERS_NV => ProgramTarget::FragmentNv.local_parameters().into(),
        PROGRAM_ERROR_POSITION_ARB => gl.objects.programs.assembly.error_position().into(),
        NUM_FRAGMENT_REGISTERS_ATI => ati::REGISTERS.into(),
        NUM_FRAGMENT_CONSTANTS_ATI => ati::CONSTANTS.into(),
        NUM_PASSES_ATI => ati::PASSES.into(),
        NUM_INSTRUCTIONS_PER_PASS_ATI => ati::PAIRS_PER_PASS.into(),
        NUM_INSTRUCTIONS_TOTAL_ATI => (ati::PASSES * ati::PAIRS_PER_PASS).into(),
        NUM_INPUT_INTERPOLATOR_COMPONENTS_ATI | NUM_LOOPBACK_COMPONENTS_ATI => 3.into(),
        COLOR_ALPHA_PAIRING_ATI => true.into(),
        _ => return Ok(None),
    }))
}
