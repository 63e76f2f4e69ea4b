//! One shader IR for OpenGL's fixed function, assembly programs and GLSL.

pub mod assembly;
pub mod ati;
mod attribute;
pub mod back;
mod builder;
pub mod fixed;
pub mod glsl;
pub mod interpret;
pub mod ir;
mod link;
pub mod lower;
mod sampler;
mod state;
mod varying;

pub use attribute::{Attribute, AttributeSet, Attributes};
pub use builder::{Builder, Operand, Value};
pub use fixed::{FragmentKey, VertexKey};
pub use link::*;
pub use naga;
pub use sampler::*;
pub use state::*;
pub use varying::Varying;

/// Fixed-function texture units, and sets of texture coordinates.
pub const MAX_TEXTURE_UNITS: usize = 8;
/// Lights.
pub const MAX_LIGHTS: usize = 8;
/// User clip planes.
pub const MAX_CLIP_PLANES: usize = 8;
/// Colour targets drawn at once.
pub const MAX_DRAW_BUFFERS: usize = 8;
/// The vec4 slots for GLSL's own varyings.
pub const MAX_USER_VARYINGS: usize = 16;
/// The widest point, in pixels.
pub const MAX_POINT_SIZE: f32 = 255.0;

/// A programmable stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Stage {
    /// Run for each vertex.
    Vertex,
    /// Run for each fragment.
    Fragment,
}
