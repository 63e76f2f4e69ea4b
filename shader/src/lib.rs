//! One shader IR for OpenGL's fixed function, assembly programs and GLSL.
//!
//! The crate knows programs, and plain keys that describe state. It needs no GL context and no GPU.
//!
//! | Stage | Module | |
//! |---|---|---|
//! | Front ends | [`fixed`], [`assembly`], [`ati`], [`glsl`] | Each makes an [`ir::Program`] with a [`Builder`]. |
//! | Lowering | [`lower`] | Builds the state of a [`LinkKey`] into a pair of programs. |
//! | Back ends | [`back`], [`interpret`] | naga modules for wgpu, or results on the CPU. |
//!
//! A program names the GL state that it reads by [`StateVar`]s. [`link()`] takes any vertex program with any fragment
//! program, and its [`Interface`] lists the attributes, state and textures that a draw must supply.
//!
//! ```
//! use afterglow_shader::back::{self, Language};
//! use afterglow_shader::ir::Output;
//! use afterglow_shader::*;
//!
//! let b = Builder::new(Stage::Vertex);
//! let normal = b.transform(Matrix::Normal, b.load(Attribute::Normal).xyz()).normalize();
//! b.store(Output::Position, b.fixed_position());
//! b.store(Output::Varying(Varying::Color), (normal * 0.5 + 0.5).extend(1.0));
//!
//! let mut key = LinkKey::default();
//! key.targets[0] = Some(TargetKey::default());
//! let linked = link(&b.finish(), &fixed::fragment(&FragmentKey::default()), &key)?;
//!
//! assert!(linked.interface.attributes.iter().eq([Attribute::Position, Attribute::Normal]));
//! let wgsl = String::from_utf8(back::write(&linked.vertex, Language::Wgsl)?)?;
//! assert!(wgsl.contains("@vertex"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod assembly;
pub mod ati;
mod attribute;
pub mod back;
mod builder;
mod conventions;
mod dialect;
pub mod fixed;
pub mod glsl;
pub mod interpret;
pub mod ir;
mod link;
pub mod listing;
pub mod lower;
mod sampler;
mod stack;
mod state;
#[cfg(test)]
mod testing;
mod varying;

pub use attribute::{Attribute, AttributeSet, Attributes};
pub use builder::{Builder, Operand, Value};
pub use conventions::FragCoordConventions;
pub use dialect::Dialect;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Stage {
    /// Run for each vertex.
    Vertex,
    /// Run for each fragment.
    Fragment,
}
