//! Moving pixels between images.

use super::{Channel, ColorMask, Corners, Filter, Light, Rect, Vec4};
use crate::{Aspect, Image};

/// A copy that may scale, flip, convert and resolve. The two images may be the same, and the areas may overlap.
///
/// A pixel is left alone if its centre maps to a point outside the source image. From a multisampled image to a plain one,
/// colour is the samples' mean, and depth and stencil are sample 0. The other way, every sample gets the value.
#[derive(Clone, Copy, Debug)]
pub struct Blit<'a> {
    /// The image to read.
    pub source: &'a Image,
    /// The area to read.
    pub from: Corners,
    /// The image to change.
    pub destination: &'a Image,
    /// The area that `from` is stretched over.
    pub to: Corners,
    /// What to copy. Both images hold it.
    pub aspect: Aspect,
    /// For colour only.
    pub filter: Filter,
    /// For colour only.
    pub swizzle: [Channel; 4],
    /// What the colours stand for between the two images, where they are filtered and resolved.
    pub light: Light,
    /// The colour channels to change.
    pub color_mask: ColorMask,
    /// The stencil bits to change.
    pub stencil_mask: u8,
    /// The destination's pixels that may change.
    pub scissor: Option<Rect>,
}

impl<'a> Blit<'a> {
    /// A blit with the nearest filter, and no conversion, swizzle, mask or scissor.
    pub fn new(
        source: &'a Image,
        from: impl Into<Corners>,
        destination: &'a Image,
        to: impl Into<Corners>,
        aspect: Aspect,
    ) -> Self {
        Self {
            source,
            from: from.into(),
            destination,
            to: to.into(),
            aspect,
            filter: Filter::Nearest,
            swizzle: Channel::IDENTITY,
            light: Light::AsStored,
            color_mask: ColorMask::all(),
            stencil_mask: u8::MAX,
            scissor: None,
        }
    }
}

/// A function of each channel by itself. A depth or a stencil value is red, in which a stencil value of 255 is 1.
#[derive(Clone, Debug)]
pub struct Curves {
    /// Each channel is first multiplied by this.
    pub scale: Vec4,
    /// Then this is added.
    pub bias: Vec4,
    /// What becomes of the sum.
    pub output: CurveOutput,
}

/// The last step of [`Curves`].
#[derive(Clone, Debug)]
pub enum CurveOutput {
    /// The sum is the result.
    Unclamped,
    /// The sum is clamped to [0, 1].
    Clamped,
    /// The clamped sum picks the nearest entry of its channel's table, whose entries lie evenly from 0 to 1. No table is
    /// empty.
    Mapped([Vec<f32>; 4]),
}

/// One texel of a [`Recorder::scatter`](crate::Recorder::scatter).
#[derive(Clone, Copy, Debug)]
pub struct TexelMove {
    /// Its column and row in the source.
    pub from: [u32; 2],
    /// Those in the destination.
    pub to: [u32; 2],
}
