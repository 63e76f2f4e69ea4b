//! The fixed-function pipeline, as programs made from keys.

mod key;

pub use key::*;

use crate::ir::Program;

/// The vertex program of sections 2.11 to 2.14.
pub fn vertex(_key: &VertexKey) -> Program {
    Program::new(crate::Stage::Vertex)
}

/// The fragment program of sections 3.8 to 3.10.
pub fn fragment(_key: &FragmentKey) -> Program {
    Program::new(crate::Stage::Vertex)
}

/// The vertex program for vertices that the CPU has already transformed. The position is in GL's clip coordinates, and
/// each varying comes from its [`Varying::attribute`](crate::Varying::attribute).
pub fn pass_through() -> Program {
    Program::new(crate::Stage::Vertex)
}
