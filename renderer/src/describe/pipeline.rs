//! Rasterisation and the per-fragment operations.

use serde::{Deserialize, Serialize};

use super::{BlendOp, Compare, Float, Rect, Vec4};

/// What the indices of a draw describe. Strips, fans and quads arrive as lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Topology {
    /// Points of one pixel.
    Points,
    /// Lines one pixel wide. The first vertex provokes.
    Lines,
    /// Triangles. The first vertex provokes.
    #[default]
    Triangles,
}

/// A triangle's direction in OpenGL's window coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Winding {
    #[default]
    CounterClockwise,
    Clockwise,
}

/// The triangles that are thrown away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Cull {
    #[default]
    None,
    Front,
    Back,
    Both,
}

/// What happens to a stencil value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum StencilOp {
    #[default]
    Keep,
    Zero,
    Replace,
    Increment,
    Decrement,
    Invert,
    IncrementWrap,
    DecrementWrap,
}

/// The stencil test of one face. The default always passes and changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StencilFace {
    /// `reference OP stored`.
    pub compare: Compare,
    /// When the stencil test fails.
    pub fail: StencilOp,
    /// When it passes and the depth test fails.
    pub depth_fail: StencilOp,
    /// When both pass.
    pub pass: StencilOp,
    /// The bits that are compared.
    pub read_mask: u8,
    /// The bits that may change.
    pub write_mask: u8,
}

/// A weight in the blend equation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum BlendFactor {
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    DestinationColor,
    OneMinusDestinationColor,
    DestinationAlpha,
    OneMinusDestinationAlpha,
    SourceAlphaSaturate,
    /// Each channel of [`Dynamic::blend_color`]. To weigh by its alpha, put that in every channel.
    Constant,
    OneMinusConstant,
}

/// The blend equation of colour, or of alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BlendEquation {
    /// The fragment's weight.
    pub source: BlendFactor,
    /// The stored value's weight.
    pub destination: BlendFactor,
    /// How they combine.
    pub op: BlendOp,
}

/// Blending, the same for every colour attachment that is blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Blend {
    /// For red, green and blue.
    pub color: BlendEquation,
    /// For alpha.
    pub alpha: BlendEquation,
}

impl Blend {
    /// The sum of two weighted terms, for colour and alpha alike.
    pub const fn add(source: BlendFactor, destination: BlendFactor) -> Self {
        let equation = BlendEquation { source, destination, op: BlendOp::Add };
        Self { color: equation, alpha: equation }
    }
}

bitflags::bitflags! {
    /// A set of colour channels.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct ColorMask: u8 {
        /// Red.
        const RED = 1;
        /// Green.
        const GREEN = 2;
        /// Blue.
        const BLUE = 4;
        /// Alpha.
        const ALPHA = 8;
        /// All but alpha.
        const RGB = 7;
    }
}

impl Default for ColorMask {
    fn default() -> Self {
        Self::all()
    }
}

impl From<[bool; 4]> for ColorMask {
    fn from(channels: [bool; 4]) -> Self {
        Self::from_bits_truncate(channels.iter().rev().fold(0, |bits, &on| bits << 1 | u8::from(on)))
    }
}

/// A [`ColorMask`] for each colour attachment. The default lets everything change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ColorMasks {
    /// Four bits for each attachment, which are set for the channels that may not change.
    hidden: u32,
}

impl ColorMasks {
    /// The mask of one attachment.
    pub fn get(self, slot: usize) -> ColorMask {
        ColorMask::from_bits_truncate(!(self.hidden >> (4 * slot)) as u8)
    }

    /// The same, with another mask for one attachment.
    #[must_use]
    pub fn with(self, slot: usize, mask: ColorMask) -> Self {
        let place = 0xf << (4 * slot);
        Self { hidden: (self.hidden & !place) | (Self::from(mask).hidden & place) }
    }

    /// Whether nothing may change.
    pub fn are_empty(self) -> bool {
        self.hidden == u32::MAX
    }
}

impl From<ColorMask> for ColorMasks {
    /// The same mask for every attachment.
    fn from(mask: ColorMask) -> Self {
        Self { hidden: !(u32::from(mask.bits()) * 0x1111_1111) }
    }
}

/// Polygon offset. Only triangles have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DepthBias {
    /// Times the triangle's depth slope.
    pub factor: Float,
    /// Times the least difference that the depth buffer resolves. In [one of floats](crate::Device::has_float_depth),
    /// that is the difference at the triangle's greatest depth.
    pub units: i32,
}

/// The fixed state of a pipeline. The default draws every triangle, untested and unblended.
///
/// Tests for which the target has no buffer pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PipelineState {
    /// What the indices describe.
    pub topology: Topology,
    /// Which triangles face the front. Points and lines always do.
    pub front: Winding,
    /// Which are thrown away.
    pub cull: Cull,
    /// Clamps depth instead of clipping it. Needs [`Features::depth_clamp`](crate::Features::depth_clamp).
    pub depth_clamp: bool,
    /// Polygon offset.
    pub depth_bias: DepthBias,
    /// The depth test.
    pub depth_compare: Compare,
    /// Whether a fragment that passes stores its depth.
    pub depth_write: bool,
    /// For front and back faces.
    pub stencil: [StencilFace; 2],
    /// Blending, if any. Every attachment has a format that the device [can blend](crate::Device::can_blend).
    pub blend: Option<Blend>,
    /// A bit for each colour attachment that is not blended all the same.
    pub unblended: u8,
    /// The channels that may change.
    pub color_masks: ColorMasks,
    /// Whether alpha decides how many samples are covered. Only a multisampled target has it.
    pub alpha_to_coverage: bool,
}

/// The state that changes with no new pipeline. Rectangles may reach outside the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dynamic {
    /// Where clip space lands.
    pub viewport: Rect,
    /// The depths that clip z = 0 and z = w land on, in either order: the lesser is taken for z = 0,
    /// so the vertex stage mirrors z for a reversed range.
    pub depth_range: [f32; 2],
    /// The pixels that may change.
    pub scissor: Option<Rect>,
    /// For front and back faces.
    pub stencil_reference: [u8; 2],
    /// What [`BlendFactor::Constant`] weighs by.
    pub blend_color: Vec4,
}

impl Default for Dynamic {
    fn default() -> Self {
        Self {
            viewport: Rect::default(),
            depth_range: [0.0, 1.0],
            scissor: None,
            stencil_reference: [0; 2],
            blend_color: [0.0; 4],
        }
    }
}
