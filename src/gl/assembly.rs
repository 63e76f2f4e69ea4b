//! `ARB_vertex_program` and `ARB_fragment_program`.

use afterglow_state_tracker::assembly::ProgramFormat;
use afterglow_state_tracker::{Enumerant, Result};

enums! {
    /// A kind of assembly program.
    pub enum ProgramTarget { Vertex = VERTEX_PROGRAM_ARB, Fragment = FRAGMENT_PROGRAM_ARB }
}

impl ProgramTarget {
    fn typed<E: Enumerant>(self) -> Result<E> {
        E::parse(self as u32)
    }
}

commands! {
    /// It fills `names`.
    "glGenProgramsARB" fn gen_programs_arb(names: &mut [u32]);
    "glDeleteProgramsARB" fn delete_programs_arb(names: &[u32]);
    "glBindProgramARB" fn bind_program_arb(target: ProgramTarget, name: u32)
        = |gl| gl.bind_program_arb(target.typed()?, name);
    /// If the text does not load, [`get_error`](Self::get_error) has the line and the reason.
    "glProgramStringARB" fn program_string_arb(target: ProgramTarget, text: &str)
        = |gl| gl.program_string_arb(target.typed()?, ProgramFormat::Ascii, text.as_bytes());
    /// It sets `program.env[first]` and those after it.
    "glProgramEnvParameters4fvEXT" fn program_env_parameters(target: ProgramTarget, first: u32, values: &[[f32; 4]])
        = |gl| gl.program_env_parameters(target.typed()?, first, values);
    /// It sets the bound program's `program.local[first]` and those after it.
    "glProgramLocalParameters4fvEXT" fn program_local_parameters(target: ProgramTarget, first: u32, values: &[[f32; 4]])
        = |gl| gl.program_local_parameters(target.typed()?, first, values);
}
