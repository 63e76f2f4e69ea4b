//! The state that attribute groups hold, a file for each, with the commands that set it.

mod attrib;
mod color_buffer;
mod current;
mod depth_stencil;
mod dirty;
mod enable;
mod fog;
mod hint;
mod lighting;
mod matrix;
mod raster;
mod stipple;
mod texgen;
mod texture_env;
mod viewport;

pub use attrib::*;
pub use color_buffer::*;
pub(crate) use current::*;
pub use depth_stencil::*;
pub(crate) use dirty::Dirty;
pub use enable::*;
pub use fog::*;
pub use hint::*;
pub use lighting::*;
pub use matrix::*;
pub use raster::*;
pub(crate) use stipple::*;
pub use texgen::*;
pub use texture_env::*;
pub(crate) use viewport::*;

use afterglow_renderer::Rect;
use glam::Vec4;

/// Plain values, grouped as chapter 6's tables group them, so that `glPushAttrib` is a copy.
#[derive(Clone, Default)]
pub(crate) struct State {
    /// Every group's switches, which are one group of their own too.
    pub enables: Enables,
    pub current: Current,
    pub transform: Transform,
    pub viewport: Viewport,
    pub lighting: Lighting,
    pub fog: Fog,
    pub point: Point,
    pub line: Line,
    pub polygon: Polygon,
    pub polygon_stipple: PolygonStipple,
    pub multisample: Multisample,
    pub texturing: Texturing,
    pub pixel_zoom: crate::rectangle::PixelZoom,
    pub scissor: Rect,
    pub color_buffer: ColorBuffer,
    pub depth_buffer: DepthBuffer,
    pub stencil_buffer: StencilBuffer,
    pub accum_clear: Vec4,
    pub hints: Hints,
    pub list_base: u32,
}

gl_enum! {
    /// One side of a polygon, or both.
    pub enum Face {
        Front = FRONT,
        Back = BACK,
        FrontAndBack = FRONT_AND_BACK,
    }
}

impl Face {
    /// The sides that it names, as places in a pair that has the front first.
    pub(crate) fn sides(self) -> std::ops::Range<usize> {
        match self {
            Self::Front => 0..1,
            Self::Back => 1..2,
            Self::FrontAndBack => 0..2,
        }
    }
}

/// `value` within 0..1, where NaN is 0.
pub(crate) fn saturate(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
