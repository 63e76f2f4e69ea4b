//! Plain descriptions of what to draw. They follow OpenGL, and the recorder rewrites most of what wgpu lacks.

mod pipeline;
mod rect;
mod sampler;
mod swapchain;
mod target;
mod transfer;
mod vertex;

pub use afterglow_shader::{BlendOp, Channel, CompareFunction as Compare, Filter, Wrap};
pub use pipeline::*;
pub use rect::*;
pub use sampler::*;
use serde::{Deserialize, Serialize};
pub use swapchain::*;
pub use target::*;
pub use transfer::*;
pub use vertex::{AttributeFormat, VertexField, VertexLayout};

/// An attribute, a constant or a colour.
pub type Vec4 = [f32; 4];

/// An `f32` that compares and hashes by its bits, so that it can be part of a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Float(u32);

impl Float {
    /// Wraps a number. NaN and -0 become 0.
    pub const fn new(value: f32) -> Self {
        Self(if value.is_nan() || value == 0.0 { 0 } else { value.to_bits() })
    }

    /// The number.
    pub const fn get(self) -> f32 {
        f32::from_bits(self.0)
    }
}

impl From<f32> for Float {
    fn from(value: f32) -> Self {
        Self::new(value)
    }
}
