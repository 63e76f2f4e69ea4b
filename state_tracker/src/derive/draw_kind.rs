//! What a draw is made of.

use afterglow_renderer::Topology;
use afterglow_shader::{Face, LineShape, PixelSource};

/// What a draw is made of, as far as that changes its shaders and its pipeline.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DrawKind {
    /// The program's own primitives.
    Plain(Topology),
    /// The edges of its polygons. If only one side of those can show, this is it, and otherwise the front.
    Outlines(Face),
    /// What the software path made of its primitives.
    Expanded(Expansion),
    /// Pixel rectangles or bitmaps.
    Pixels(PixelSource),
}

impl Default for DrawKind {
    fn default() -> Self {
        Self::Plain(Topology::Triangles)
    }
}

impl DrawKind {
    pub fn is_points(self) -> bool {
        matches!(self, Self::Plain(Topology::Points) | Self::Expanded(Expansion { points: true, .. }))
    }

    /// The side that all its primitives show. `None` for the program's own polygons, whose winding decides.
    pub fn facing(self) -> Option<Face> {
        match self {
            Self::Plain(Topology::Triangles) => None,
            Self::Plain(_) | Self::Pixels(_) => Some(Face::Front),
            Self::Outlines(face) => Some(face),
            Self::Expanded(expansion) => Some(expansion.facing),
        }
    }

    pub fn is_segments(self) -> bool {
        matches!(self, Self::Plain(Topology::Lines) | Self::Outlines(_))
    }
}

/// What the GPU is given to rasterise.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum GpuShape {
    /// The program's own polygons.
    #[default]
    Polygons,
    /// Points of one pixel.
    Pixels,
    /// Larger points, which the GPU spreads.
    SizedPoints,
    /// Each point as a square, which the vertex stage spreads.
    Squares,
    /// Segments, which the vertex stage shapes.
    Segments(LineShape),
    /// Triangles that the CPU has made to stand for something else.
    Expanded,
}

impl GpuShape {
    pub fn topology(self) -> Topology {
        match self {
            Self::Pixels | Self::SizedPoints => Topology::Points,
            Self::Segments(LineShape::Thin) => Topology::Lines,
            Self::Polygons | Self::Squares | Self::Segments(_) | Self::Expanded => Topology::Triangles,
        }
    }

    /// Whether polygons can be drawn among the segments of a draw of `kind` that has this shape.
    #[inline]
    pub fn passes_polygons(self, kind: DrawKind) -> bool {
        kind == DrawKind::Plain(Topology::Lines)
            && matches!(self, Self::Segments(LineShape::Aliased | LineShape::Smooth))
    }

    /// Whether it is clipped already and may reach beyond GL's viewport, so that its clip space spans the whole target.
    pub fn spans_target(self) -> bool {
        !matches!(self, Self::Polygons | Self::Pixels)
    }
}

/// What the pipeline has to know of vertices that the software path has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Expansion {
    /// Whether they are points. Otherwise they are triangles.
    pub points: bool,
    /// They have [`Varying::Coverage`](afterglow_shader::Varying::Coverage).
    pub coverage: bool,
    /// The side that they show, however they are wound.
    pub facing: Face,
    pub polygon_stipple: bool,
}
