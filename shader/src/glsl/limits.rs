//! What a shader may ask for. Past any of these, compiling or linking fails with a message that names it.

use crate::{Interface, assembly, ir, stack};

/// `gl_MaxVertexAttribs`.
pub const VERTEX_ATTRIBUTES: u32 = assembly::GENERIC_ATTRIBUTES as u32;
/// `gl_MaxVertexUniformComponents` and `gl_MaxFragmentUniformComponents`. More link, up to [`VECTORS_READ`].
pub const UNIFORM_COMPONENTS: u32 = 4096;
/// `gl_MaxVaryingFloats`: wgpu's baseline of sixteen vectors, less two for the clip planes.
pub const VARYING_FLOATS: u32 = 56;
/// The samplers that one stage, or both together, may use.
pub const IMAGE_UNITS: u32 = assembly::TEXTURE_IMAGE_UNITS as u32;

/// Bytes of source in one shader.
pub const SOURCE_BYTES: usize = 4 << 20;
/// Tokens that macro expansion may produce in one shader. A long one counts once for each 64 bytes.
pub const MACRO_TOKENS: usize = 1 << 20;
/// Levels of nested expressions, statements, structures or macro arguments. `a + b + c` counts two.
///
/// It is lower on targets such as WebAssembly, where the compiler has to make do with its caller's stack.
pub const NESTING: u32 = if stack::CAN_SWITCH { 2048 } else { 128 };
/// Vectors in one array or structure.
pub const TYPE_VECTORS: u32 = 1 << 16;
/// Vectors that the constant expressions of one shader may compute.
pub const CONSTANT_VECTORS: usize = 1 << 21;
/// Levels of conditionals and loops, with every call inlined. Lowering may add a few.
pub const CONTROL_NESTING: u32 = ir::MAX_NESTING as u32 - 8;
/// Levels of calls, statements and expressions together, with every call inlined.
pub const INLINED_NESTING: u32 = 2 * NESTING;
/// Vector operations in one stage, with every call inlined.
pub const INLINED_OPERATIONS: usize = 1 << 19;
/// Functions of one name in one shader.
pub const OVERLOADS: usize = 1024;
/// Vectors in a program's active uniforms, read or not.
pub const UNIFORM_SLOTS: u16 = u16::MAX;
/// Vectors of uniforms, GL state and indexed constants that both stages together may read. Lowering adds more.
pub const VECTORS_READ: usize = Interface::MAX_CONSTANTS as usize - 256;
/// Bytes in the full names of a program's active uniforms.
pub const UNIFORM_NAME_BYTES: usize = 16 << 20;
