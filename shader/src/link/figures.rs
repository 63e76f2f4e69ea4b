//! The keys of points and segments, which the vertex stage turns into shapes that a GPU can draw.

use serde::{Deserialize, Serialize};

use crate::{Capabilities, Face};

/// How a point is spread into a square (section 3.3).
///
/// Each point is four vertices in a row that are all the same. Draw triangles 0, 1, 2 and 2, 1, 3, without culling, in a
/// viewport that spans the target: a point may reach beyond GL's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PointKey {
    /// The size is the vertex program's, by `VERTEX_PROGRAM_POINT_SIZE` or fixed function's attenuation.
    pub program_size: bool,
    /// The shape of the point.
    pub shape: PointShape,
    /// Multisampling is in force, so that a point below the threshold size fades.
    pub multisample: bool,
    /// The target has samples and multisampling is off, so that the square has to lie on the edges of pixels.
    pub whole_pixels: bool,
    /// The target is finer than GL knows, so even an aliased point of one pixel is a square.
    pub on_grid: bool,
    /// For sprites, a bit for each unit with `COORD_REPLACE`.
    pub coord_replace: u8,
    /// Which of a replaced set's own coordinates becomes its r, by `POINT_SPRITE_R_MODE_NV`. With none, r is 0.
    pub kept_as_r: Option<u8>,
    /// `POINT_SPRITE_COORD_ORIGIN` is `LOWER_LEFT`.
    pub lower_left: bool,
    /// The point is a plain square of pixels, with its centre in the target, and no fragment needs its coordinates.
    pub is_plain: bool,
}

impl PointKey {
    /// Whether a device with `capabilities` spreads the point itself. It is then one vertex, which is drawn as a point.
    pub const fn is_sized_on(self, capabilities: &Capabilities) -> bool {
        self.is_plain && capabilities.point_size
    }

    /// Whether the point covers the samples inside a circle (section 3.3.3).
    pub(crate) fn is_sampled_disc(self) -> bool {
        self.multisample && self.shape != PointShape::Sprite
    }
}

/// The shape of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PointShape {
    /// A square of whole pixels; under multisampling, a disc.
    #[default]
    Aliased,
    /// `POINT_SMOOTH`: a disc with its coverage in alpha.
    Smooth,
    /// `POINT_SPRITE`: a square of any size.
    Sprite,
}

/// How a segment is rasterised (section 3.4).
///
/// Its vertices lie in the buffer as start, end, start, end, start, so that each of the first four is followed by the
/// other end. Draw triangles 0, 1, 2 and 2, 1, 3, which wind counter-clockwise, in a viewport that spans the target.
/// A [thin](LineShape::Thin) segment is only start, end, start, and is drawn as the line 0, 1.
///
/// The fifth vertex is in neither triangle. The shader of aliased or smooth segments with no [`outline`](Self::outline) leaves
/// it unshaped, so the same draw can hold polygons whose vertices are each the fifth of five.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LineKey {
    /// The shape of the segment.
    pub shape: LineShape,
    /// The target is finer than GL knows, so an aliased segment has to end exactly on the edges of GL's pixels.
    pub on_grid: bool,
    /// The near and the far plane clip, as they do unless `DEPTH_CLAMP` is enabled.
    pub clips_depth: bool,
    /// Flat varyings come from the segment's start, and not from its end.
    pub start_provokes: bool,
    /// Set for the edges of polygons, if anything depends on how their polygon lies.
    pub outline: Option<OutlineKey>,
}

/// The shape of a segment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LineShape {
    /// Columns or rows of fragments, chosen by the diamond-exit rule.
    #[default]
    Aliased,
    /// The same at a width of 1, on a GPU whose own lines are known to be exact rectangles.
    Thin,
    /// `LINE_SMOOTH`: a rectangle, with its coverage in alpha. It needs [`LinkKey::coverage`](crate::LinkKey::coverage).
    Smooth,
    /// A rectangle, which covers the samples inside it.
    Multisampled,
}

impl LineShape {
    /// How many vertices of the buffer one segment takes.
    pub const fn vertices(self) -> u32 {
        if matches!(self, Self::Thin) { 3 } else { 5 }
    }
}

/// What the edges of a polygon take from the polygon (section 3.5.4).
///
/// Each vertex has the polygon's plane in [`Attribute::PLANE`](crate::Attribute::PLANE), with the normal on the side
/// from which it winds counter-clockwise. The position has to be fixed function's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OutlineKey {
    /// `FRONT_FACE` is `CW`.
    pub front_is_clockwise: bool,
    /// The side that is not drawn.
    pub culled: Option<Face>,
    /// Add [`StateVar::OutlineOffset`](crate::StateVar::OutlineOffset).
    pub has_offset: bool,
}
