//! Plain values that own their rules, a file for each attribute group.
//!
//! A setter here checks a value, stores it, and returns the `Dirty` groups that it changed. It is handed only its own
//! state, so it can reach neither an object nor the renderer.

mod attrib;
mod clamp;
mod color_buffer;
mod combiners;
mod current;
mod debug;
mod depth_stencil;
mod dirty;
mod enable;
mod evaluator;
mod feedback;
mod fog;
mod hint;
mod lighting;
mod material;
mod matrix;
mod matrix_forms;
mod raster;
mod raster_position;
mod render_mode;
mod selection;
mod sgis_unit;
mod stipple;
mod texgen;
mod texture_env;
mod texture_shader;
mod viewport;

pub use attrib::*;
pub use clamp::*;
pub use color_buffer::*;
pub use combiners::*;
pub(crate) use current::*;
pub use debug::*;
pub use depth_stencil::*;
pub(crate) use dirty::*;
pub use enable::*;
pub use evaluator::*;
pub use feedback::*;
pub use fog::*;
pub use hint::*;
pub use lighting::*;
pub use material::*;
pub use matrix::*;
pub use raster::*;
pub(crate) use raster_position::*;
pub use render_mode::*;
pub(crate) use selection::*;
pub use sgis_unit::SgisUnit;
pub(crate) use stipple::*;
pub use texgen::*;
pub use texture_env::*;
pub(crate) use viewport::*;

use std::ops::RangeInclusive;

use afterglow_renderer::Rect;
use glam::Vec4;

use crate::base::{Enumerant, Result};
use crate::pixel::{PixelState, PixelZoom};

/// A context's plain values, grouped as chapter 6's tables group them, so that `glPushAttrib` is a copy.
#[derive(Default)]
pub(crate) struct State {
    /// What `glEnable` switches. A switch belongs both to its own attribute group and to `GL_ENABLE_BIT`.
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
    pub combiners: Combiners,
    pub pixel_zoom: PixelZoom,
    pub scissor: Rect,
    pub color_buffer: ColorBufferState,
    pub depth_buffer: DepthBuffer,
    pub stencil_buffer: StencilBuffer,
    pub accum_clear: Vec4,
    pub hints: Hints,
    pub list_base: u32,
    pub matrices: Matrices,
    pub evaluators: Evaluators,
    pub pixel: PixelState,
    pub render_mode: RenderMode,
    pub clamps: Clamps,
    /// Whether rendering is conditional on a query of which no samples passed.
    pub fails_condition: bool,
}

impl State {
    /// Whether the framebuffer is updated, as it is not during selection and feedback.
    #[inline]
    pub fn is_rendering(&self) -> bool {
        self.render_mode == RenderMode::Render
    }

    /// The scissor box, while the scissor test is on. A failed condition discards just the commands that the test applies
    /// to, so it acts as an empty box.
    pub fn scissor_box(&self) -> Option<Rect> {
        if self.fails_condition {
            return Some(Rect::default());
        }
        self.enables.has(Capability::ScissorTest).then_some(self.scissor)
    }

    /// The part of a framebuffer of `size` that passes the scissor test.
    pub fn scissored(&self, size: [u32; 2]) -> Rect {
        Rect::sized(size).clipped(self.scissor_box())
    }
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
    /// The sides that it names, as indices into a pair that has the front first.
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

/// The value of the parameter `name`, if it is in `range`.
fn in_range(name: impl Enumerant, value: f32, range: RangeInclusive<f32>) -> Result<f32> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(invalid_value!("{} is {value}, outside {range:?}", name.name()))
    }
}
