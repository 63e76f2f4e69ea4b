//! `ARB_vertex_program` and `ARB_fragment_program`.

use afterglow_state_tracker::client::Sink;
use afterglow_state_tracker::commands::ProgramStringName;
use afterglow_state_tracker::objects::program::assembly::ProgramFormat;

use super::Value;
use super::table::Argument;

enums! {
    /// A kind of assembly program.
        pub enum ProgramTarget {
        Vertex = VERTEX_PROGRAM_ARB, Fragment = FRAGMENT_PROGRAM_ARB, FragmentNv = FRAGMENT_PROGRAM_NV,
        VertexState = VERTEX_STATE_PROGRAM_NV,
    }

    /// A parameter of the bound assembly program, or a limit of its kind.
    pub enum ProgramArbName {
        Binding = PROGRAM_BINDING_ARB, Format = PROGRAM_FORMAT_ARB, Length = PROGRAM_LENGTH_ARB,
        UnderNativeLimits = PROGRAM_UNDER_NATIVE_LIMITS_ARB, MaxEnvParameters = MAX_PROGRAM_ENV_PARAMETERS_ARB,
        MaxLocalParameters = MAX_PROGRAM_LOCAL_PARAMETERS_ARB, Instructions = PROGRAM_INSTRUCTIONS_ARB,
        MaxExecInstructions = MAX_PROGRAM_EXEC_INSTRUCTIONS_NV, MaxCallDepth = MAX_PROGRAM_CALL_DEPTH_NV,
        MaxIfDepth = MAX_PROGRAM_IF_DEPTH_NV, MaxLoopDepth = MAX_PROGRAM_LOOP_DEPTH_NV,
        MaxLoopCount = MAX_PROGRAM_LOOP_COUNT_NV,
        NativeInstructions = PROGRAM_NATIVE_INSTRUCTIONS_ARB, MaxInstructions = MAX_PROGRAM_INSTRUCTIONS_ARB,
        MaxNativeInstructions = MAX_PROGRAM_NATIVE_INSTRUCTIONS_ARB, AluInstructions = PROGRAM_ALU_INSTRUCTIONS_ARB,
        NativeAluInstructions = PROGRAM_NATIVE_ALU_INSTRUCTIONS_ARB,
        MaxAluInstructions = MAX_PROGRAM_ALU_INSTRUCTIONS_ARB,
        MaxNativeAluInstructions = MAX_PROGRAM_NATIVE_ALU_INSTRUCTIONS_ARB,
        TexInstructions = PROGRAM_TEX_INSTRUCTIONS_ARB, NativeTexInstructions = PROGRAM_NATIVE_TEX_INSTRUCTIONS_ARB,
        MaxTexInstructions = MAX_PROGRAM_TEX_INSTRUCTIONS_ARB,
        MaxNativeTexInstructions = MAX_PROGRAM_NATIVE_TEX_INSTRUCTIONS_ARB,
        TexIndirections = PROGRAM_TEX_INDIRECTIONS_ARB, NativeTexIndirections = PROGRAM_NATIVE_TEX_INDIRECTIONS_ARB,
        MaxTexIndirections = MAX_PROGRAM_TEX_INDIRECTIONS_ARB,
        MaxNativeTexIndirections = MAX_PROGRAM_NATIVE_TEX_INDIRECTIONS_ARB, Temporaries = PROGRAM_TEMPORARIES_ARB,
        NativeTemporaries = PROGRAM_NATIVE_TEMPORARIES_ARB, MaxTemporaries = MAX_PROGRAM_TEMPORARIES_ARB,
        MaxNativeTemporaries = MAX_PROGRAM_NATIVE_TEMPORARIES_ARB, Parameters = PROGRAM_PARAMETERS_ARB,
        NativeParameters = PROGRAM_NATIVE_PARAMETERS_ARB, MaxParameters = MAX_PROGRAM_PARAMETERS_ARB,
        MaxNativeParameters = MAX_PROGRAM_NATIVE_PARAMETERS_ARB, Attribs = PROGRAM_ATTRIBS_ARB,
        NativeAttribs = PROGRAM_NATIVE_ATTRIBS_ARB, MaxAttribs = MAX_PROGRAM_ATTRIBS_ARB,
        MaxNativeAttribs = MAX_PROGRAM_NATIVE_ATTRIBS_ARB, AddressRegisters = PROGRAM_ADDRESS_REGISTERS_ARB,
        NativeAddressRegisters = PROGRAM_NATIVE_ADDRESS_REGISTERS_ARB,
        MaxAddressRegisters = MAX_PROGRAM_ADDRESS_REGISTERS_ARB,
        MaxNativeAddressRegisters = MAX_PROGRAM_NATIVE_ADDRESS_REGISTERS_ARB,
    }
}

commands! {
    /// Fills `names` with unused names for assembly programs.
    "glGenProgramsARB" fn gen_programs_arb(names: &mut [u32]);
    /// Deletes assembly programs. If one is bound, program 0 takes its place.
    "glDeleteProgramsARB" fn delete_programs_arb(names: &[u32]);
    /// Whether `name` is that of an assembly program which has been bound.
    "glIsProgramARB" fn is_program_arb(name: u32) -> bool;
    /// Chooses the assembly program that is loaded next, and that runs while
    /// [`VertexProgram`](crate::Capability::VertexProgram) or [`FragmentProgram`](crate::Capability::FragmentProgram)
    /// is enabled.
    "glBindProgramARB" fn bind_program_arb(target: ProgramTarget, name: u32);
    /// Loads the text of the bound assembly program. If it does not load, [`get_error`](Self::get_error) has the line
    /// and the reason.
    "glProgramStringARB" fn program_string_arb(target: ProgramTarget, text: &str)
        = |gl| gl.program_string_arb(target.convert()?, ProgramFormat::Ascii, text.as_bytes());
    /// Reads how much of something the bound assembly program uses, or the limit on that.
    "glGetProgramARB" fn get_program_arb(target: ProgramTarget, name: ProgramArbName) -> Value;
    /// The text of the bound assembly program.
    "glGetProgramStringARB" fn get_program_string_arb(target: ProgramTarget) -> String = |gl| {
        let length = gl.get_program_arb(target.convert()?, ProgramArbName::Length.convert()?)?;
        let mut text = vec![0u8; length.ints()[0] as usize];
        gl.get_program_string_arb(target.convert()?, ProgramStringName::String, Sink::new(&mut text)).map(|()| text)
    };

    /// Sets `program.env[index]`, which all the programs of one kind share.
    "glProgramEnvParameterARB" fn program_env_parameter_arb(target: ProgramTarget, index: u32, value: [f32; 4])
        = |gl| gl.program_env_parameter(target.convert()?, index, value.into());
    /// Sets the bound program's own `program.local[index]`.
    "glProgramLocalParameterARB" fn program_local_parameter_arb(target: ProgramTarget, index: u32, value: [f32; 4])
        = |gl| gl.program_local_parameter(target.convert()?, index, value.into());
    /// Sets `program.env[first]` and those after it.
    "glProgramEnvParameters4fvEXT" fn program_env_parameters(target: ProgramTarget, first: u32, values: &[[f32; 4]]);
    /// Sets the bound program's `program.local[first]` and those after it.
    "glProgramLocalParameters4fvEXT" fn program_local_parameters(target: ProgramTarget, first: u32, values: &[[f32; 4]]);
    /// Reads `program.env[index]`.
    "glGetProgramEnvParameterARB" fn get_program_env_parameter_arb(target: ProgramTarget, index: u32) -> Value
        = |gl| gl.get_program_env_parameter(target.convert()?, index);
    /// Reads the bound program's `program.local[index]`.
    "glGetProgramLocalParameterARB" fn get_program_local_parameter_arb(target: ProgramTarget, index: u32) -> Value
        = |gl| gl.get_program_local_parameter(target.convert()?, index);
}
