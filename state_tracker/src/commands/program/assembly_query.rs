//! Queries of the bound program and of its target's limits (ARB_vertex_program, 6.1.12).

use afterglow_shader::assembly::{self, ENV_PARAMETERS, Resources};

use crate::base::client::Sink;
use crate::base::consts::*;
use crate::base::{AnyEnum, Result, Value};
use crate::command;
use crate::commands::Context;
use crate::objects::program::assembly::{ProgramFormat, ProgramTarget};

gl_enum! {
    /// What `glGetProgramStringARB` can return.
    pub enum ProgramStringName { String = PROGRAM_STRING_ARB }
}

impl Context {
    /// `glGetProgramivARB`. Every program that loads is native, so the native counts and limits are the plain ones.
    #[command]
    pub fn get_program_arb(&mut self, target: ProgramTarget, name: AnyEnum) -> Result<Value> {
        let state = self.objects.programs.assembly.target(target)?;
        let code = state.code.as_deref();
        let used = code.map(|code| code.resources).unwrap_or_default();
        let limit = Resources::limits(target.stage());
        let count = match name.0 {
            PROGRAM_BINDING_ARB => return Ok(state.bound.name.into()),
            PROGRAM_FORMAT_ARB => return Ok(ProgramFormat::Ascii.into()),
            PROGRAM_UNDER_NATIVE_LIMITS_ARB => return Ok(code.is_some().into()),
            PROGRAM_LENGTH_ARB => code.map_or(0, |code| code.text.len()),

            PROGRAM_INSTRUCTIONS_ARB | PROGRAM_NATIVE_INSTRUCTIONS_ARB => used.instructions,
            PROGRAM_ALU_INSTRUCTIONS_ARB | PROGRAM_NATIVE_ALU_INSTRUCTIONS_ARB => used.alu_instructions,
            PROGRAM_TEX_INSTRUCTIONS_ARB | PROGRAM_NATIVE_TEX_INSTRUCTIONS_ARB => used.texture_instructions,
            PROGRAM_TEX_INDIRECTIONS_ARB | PROGRAM_NATIVE_TEX_INDIRECTIONS_ARB => used.texture_indirections,
            PROGRAM_TEMPORARIES_ARB | PROGRAM_NATIVE_TEMPORARIES_ARB => used.temporaries,
            PROGRAM_PARAMETERS_ARB | PROGRAM_NATIVE_PARAMETERS_ARB => used.parameters,
            PROGRAM_ATTRIBS_ARB | PROGRAM_NATIVE_ATTRIBS_ARB => used.attributes,
            PROGRAM_ADDRESS_REGISTERS_ARB | PROGRAM_NATIVE_ADDRESS_REGISTERS_ARB => used.address_registers,

            MAX_PROGRAM_INSTRUCTIONS_ARB | MAX_PROGRAM_NATIVE_INSTRUCTIONS_ARB => limit.instructions,
            MAX_PROGRAM_ALU_INSTRUCTIONS_ARB | MAX_PROGRAM_NATIVE_ALU_INSTRUCTIONS_ARB => limit.alu_instructions,
            MAX_PROGRAM_TEX_INSTRUCTIONS_ARB | MAX_PROGRAM_NATIVE_TEX_INSTRUCTIONS_ARB => limit.texture_instructions,
            MAX_PROGRAM_TEX_INDIRECTIONS_ARB | MAX_PROGRAM_NATIVE_TEX_INDIRECTIONS_ARB => limit.texture_indirections,
            MAX_PROGRAM_TEMPORARIES_ARB | MAX_PROGRAM_NATIVE_TEMPORARIES_ARB => limit.temporaries,
            MAX_PROGRAM_PARAMETERS_ARB | MAX_PROGRAM_NATIVE_PARAMETERS_ARB => limit.parameters,
            MAX_PROGRAM_ATTRIBS_ARB | MAX_PROGRAM_NATIVE_ATTRIBS_ARB => limit.attributes,
            MAX_PROGRAM_ADDRESS_REGISTERS_ARB | MAX_PROGRAM_NATIVE_ADDRESS_REGISTERS_ARB => limit.address_registers,
            MAX_PROGRAM_EXEC_INSTRUCTIONS_NV => assembly::EXECUTED_INSTRUCTIONS,
            MAX_PROGRAM_CALL_DEPTH_NV => assembly::CALL_DEPTH,
            MAX_PROGRAM_IF_DEPTH_NV if target == ProgramTarget::Fragment => assembly::IF_DEPTH,
            MAX_PROGRAM_LOOP_DEPTH_NV if target == ProgramTarget::Fragment => assembly::LOOP_DEPTH,
            MAX_PROGRAM_LOOP_COUNT_NV if target == ProgramTarget::Fragment => assembly::LOOP_COUNT,
            MAX_PROGRAM_ENV_PARAMETERS_ARB => ENV_PARAMETERS,
            MAX_PROGRAM_LOCAL_PARAMETERS_ARB => target.local_parameters(),
            _ => return Err(invalid_enum!("{name} is not a property of an assembly program")),
        };
        Ok(count.into())
    }

    /// `glGetProgramStringARB`. It writes `PROGRAM_LENGTH_ARB` bytes, with no terminator.
    #[command]
    pub fn get_program_string_arb(&mut self, target: ProgramTarget, name: ProgramStringName, mut out: Sink) -> Result {
        let ProgramStringName::String = name;
        if let Some(code) = &self.objects.programs.assembly.target(target)?.code {
            out.bytes(0..code.text.len())?.copy_from_slice(&code.text);
        }
        Ok(())
    }
}
