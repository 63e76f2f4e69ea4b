//! What a draw is made of.

use afterglow_renderer::Topology;
use afterglow_shader::{Face, PixelSource};

/// What a draw is made of, as far as that changes its shaders and its pipeline.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DrawKind {
    /// The program's own primitives.
    Plain(Topology),
    /// What the software path made of them.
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
            Self::Expanded(expansion) => Some(expansion.facing),
        }
    }

    /// What the GPU draws, given whether points are spread into squares.
    pub fn topology(self, spreads_points: bool) -> Topology {
        match self {
            _ if spreads_points => Topology::Triangles,
            Self::Plain(topology) => topology,
            Self::Expanded(Expansion { points: true, .. }) => Topology::Points,
            Self::Expanded(_) | Self::Pixels(_) => Topology::Triangles,
        }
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
