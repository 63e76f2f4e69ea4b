//! The commands of the three kinds of program: assembly, `ATI_fragment_shader` and GLSL.

mod assembly;
mod assembly_nv;
mod assembly_parameters;
mod assembly_query;
mod ati;
mod glsl_handles;
mod glsl_program;
mod glsl_shader;
mod glsl_variables;

pub use assembly_nv::*;
pub use assembly_query::*;
pub use glsl_handles::*;

pub use glsl_shader::{PrecisionFormat, PrecisionType};
