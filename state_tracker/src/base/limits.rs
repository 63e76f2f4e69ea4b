//! The implementation-dependent values that do not depend on the GPU (tables 6.33 to 6.36).

/// Lights.
pub const LIGHTS: usize = afterglow_shader::MAX_LIGHTS;
/// User clip planes.
pub const CLIP_PLANES: usize = afterglow_shader::MAX_CLIP_PLANES;
/// Fixed-function texture units, and sets of texture coordinates.
pub const TEXTURE_UNITS: usize = afterglow_shader::MAX_TEXTURE_UNITS;
/// Textures that programs can sample, in both stages together.
pub const TEXTURE_IMAGE_UNITS: usize = afterglow_shader::assembly::TEXTURE_IMAGE_UNITS;
/// Generic vertex attributes.
pub const VERTEX_ATTRIBS: usize = afterglow_shader::assembly::GENERIC_ATTRIBUTES;
/// Program matrices.
pub const PROGRAM_MATRICES: usize = afterglow_shader::assembly::PROGRAM_MATRICES;
/// The depth of the model-view and projection stacks.
pub const MATRIX_STACK_DEPTH: usize = 32;
/// The depth of the texture and program matrix stacks.
pub const TEXTURE_STACK_DEPTH: usize = 10;
/// The depth of the name stack, for selection.
pub const NAME_STACK_DEPTH: usize = 128;
/// The depth of both attribute stacks.
pub const ATTRIB_STACK_DEPTH: usize = 16;
/// How deep display lists may call each other.
pub const LIST_NESTING: usize = 64;
/// The lists that one `glCallList` or `glCallLists` may run, at every depth together.
pub(crate) const LIST_CALLS: u32 = 1 << 24;
/// How many of those calls may be skipped for being nested deeper than [`LIST_NESTING`].
pub(crate) const LIST_CALLS_TOO_DEEP: u32 = 1 << 16;
/// The size of a point, in pixels.
pub const POINT_SIZE: f32 = afterglow_shader::MAX_POINT_SIZE;
/// The width of a line, in pixels.
pub const LINE_WIDTH: f32 = 255.0;
/// The bytes in a buffer object.
pub const BUFFER_SIZE: usize = 1 << 30;
/// The vertices or indices in one draw.
pub const DRAW_VERTICES: usize = 1 << 25;
/// The lists that one `glGenLists` makes.
pub const LIST_RUN: u32 = 1 << 22;
