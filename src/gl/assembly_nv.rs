//! `NV_vertex_program` and `NV_fragment_program`. Their programs are named and bound with ARB's commands.

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::commands::{self, ProgramParameterName, ProgramStringName};
use afterglow_state_tracker::objects::program::assembly;
use afterglow_state_tracker::AnyEnum;

use super::table::Argument;
use super::{ComponentType, ProgramTarget, Value, VertexAttribName};

const VERTEX: assembly::ProgramTarget = assembly::ProgramTarget::Vertex;

enums! {
    /// A property of an assembly program.
    pub enum ProgramNvName { Target = PROGRAM_TARGET_NV, Length = PROGRAM_LENGTH_NV, Resident = PROGRAM_RESIDENT_NV }

    /// A matrix that four of the vertex programs' parameters can follow. `Texture` is the active unit's.
    pub enum TrackedMatrix {
        None = NONE, Modelview = MODELVIEW, Projection = PROJECTION, ModelviewProjection = MODELVIEW_PROJECTION_NV,
        Texture = TEXTURE, Texture0 = TEXTURE0, Texture1 = TEXTURE1, Texture2 = TEXTURE2, Texture3 = TEXTURE3,
        Texture4 = TEXTURE4, Texture5 = TEXTURE5, Texture6 = TEXTURE6, Texture7 = TEXTURE7, Matrix0 = MATRIX0_NV,
        Matrix1 = MATRIX1_NV, Matrix2 = MATRIX2_NV, Matrix3 = MATRIX3_NV, Matrix4 = MATRIX4_NV, Matrix5 = MATRIX5_NV,
        Matrix6 = MATRIX6_NV, Matrix7 = MATRIX7_NV,
    }

    /// What is done to a matrix as it is tracked.
    pub enum TrackTransform {
        Identity = IDENTITY_NV, Inverse = INVERSE_NV, Transpose = TRANSPOSE_NV, InverseTranspose = INVERSE_TRANSPOSE_NV,
    }

    /// What can be asked about the tracking of four parameters.
    pub enum TrackMatrixName { Matrix = TRACK_MATRIX_NV, Transform = TRACK_MATRIX_TRANSFORM_NV }
}

conversions! {
    ProgramNvName => commands::ProgramNvName;
    TrackedMatrix => AnyEnum;
    TrackMatrixName => assembly::TrackMatrixName;
    TrackTransform => afterglow_shader::MatrixForm;
}

commands! {
    /// Loads the text of an assembly program, which need not be bound. If it does not load,
    /// [`get_error`](Self::get_error) has the line and the reason.
    "glLoadProgramNV" fn load_program_nv(target: ProgramTarget, name: u32, text: &str)
        = |gl| gl.load_program_nv(target.convert()?, name, text.as_bytes());
    /// Runs a `!!VSP1.0` program with `argument` in `v[0]`. It changes the vertex programs' parameters.
    "glExecuteProgramNV" fn execute_program_nv(name: u32, argument: [f32; 4])
        = |gl| gl.execute_program_nv(assembly::ProgramTarget::VertexState, name, argument.into());
    /// Whether the programs are all resident, which any that exists is.
    "glAreProgramsResidentNV" fn are_programs_resident_nv(names: &[u32]) -> bool;
    /// Asks for programs to be resident, as they are already.
    "glRequestResidentProgramsNV" fn request_resident_programs_nv(names: &[u32]);
    /// Reads a property of an assembly program.
    "glGetProgramivNV" fn get_program_nv(program: u32, name: ProgramNvName) -> Value;
    /// The text of an assembly program.
    "glGetProgramStringNV" fn get_program_string_nv(program: u32) -> String = |gl| {
        let length = gl.get_program_nv(program, commands::ProgramNvName::Length)?;
        let mut text = vec![0u8; length.ints()[0] as usize];
        gl.get_program_string_nv(program, ProgramStringName::String, Sink::new(&mut text)).map(|()| text)
    };

    /// Sets `c[index]`, which is an ARB vertex program's `program.env[index]`.
    "glProgramParameterNV" fn program_parameter_nv(index: u32, value: [f32; 4])
        = |gl| gl.program_parameter_nv(VERTEX, index, value.into());
    /// Sets `c[first]` and those after it.
    "glProgramParametersNV" fn program_parameters_nv(first: u32, values: &[[f32; 4]])
        = |gl| gl.program_parameters_nv(VERTEX, first, values);
    /// Reads `c[index]`.
    "glGetProgramParameterNV" fn get_program_parameter_nv(index: u32) -> Value
        = |gl| gl.get_program_parameter(VERTEX, index, ProgramParameterName::Value);
    /// Makes `c[first]` and the next three hold the rows of a matrix, however it changes. `first` is a multiple of 4.
    "glTrackMatrixNV" fn track_matrix_nv(first: u32, matrix: TrackedMatrix, transform: TrackTransform)
        = |gl| gl.track_matrix_nv(VERTEX, first, matrix.convert()?, transform.convert()?);
    /// Reads what `c[first]` and the next three track.
    "glGetTrackMatrixivNV" fn get_track_matrix_nv(first: u32, name: TrackMatrixName) -> Value
        = |gl| gl.get_track_matrix(VERTEX, first, name.convert()?);
    /// Sets a parameter that a `!!FP1.0` program declares.
    "glProgramNamedParameterNV" fn program_named_parameter_nv(program: u32, name: &str, value: [f32; 4])
        = |gl| gl.program_named_parameter_nv(program, name.as_bytes(), value.into());
    /// Reads a parameter that a `!!FP1.0` program declares.
    "glGetProgramNamedParameterNV" fn get_program_named_parameter_nv(program: u32, name: &str) -> Value
        = |gl| gl.get_program_named_parameter(program, name.as_bytes());

    /// Sets a generic attribute, and the conventional one that NVIDIA gives the same number: 3 is the colour.
    "glVertexAttribNV" fn vertex_attrib_nv(index: u32, value: [f32; 4]) = |gl| gl.vertex_attrib_nv(index, value.into());
    /// Does so for attribute `first` and those after it.
    "glVertexAttribsNV" fn vertex_attribs_nv(first: u32, values: &[[f32; 4]]);
    /// Says where a generic attribute's values are in the bound array buffer. Unsigned bytes are normalised.
    "glVertexAttribPointerNV" fn vertex_attrib_pointer_nv(index: u32, size: u8, ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.vertex_attrib_pointer_nv(index, size.into(), ty.convert()?, stride, Source::offset(offset));
    /// Reads a generic attribute's array, or the current value of its conventional alias.
    "glGetVertexAttribNV" fn get_vertex_attrib_nv(index: u32, name: VertexAttribName) -> Value;
}
