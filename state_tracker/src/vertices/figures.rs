//! Primitive assembly (section 2.6.1). Unlike the GPU's, it keeps quadrilaterals and polygons whole, with their outlines.

use super::Primitive;
use crate::state::ProvokingVertex;

/// One point, segment or polygon. It names each vertex by its *step*, which is its place in the draw's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    corners: Corners,
    /// The step of the vertex that gives it its colour under flat shading.
    pub provoking: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Corners {
    /// The first `count` of `steps`.
    Listed { steps: [usize; 4], count: usize },
    /// Every vertex of the draw, which is one polygon.
    All { count: usize },
}

impl Figure {
    /// The steps, in the order of its outline.
    pub fn steps(self) -> impl Iterator<Item = usize> {
        let (Corners::Listed { count, .. } | Corners::All { count }) = self.corners;
        (0..count).map(move |n| if let Corners::Listed { steps, .. } = self.corners { steps[n] } else { n })
    }

    /// The steps at the start and at the end of each of a polygon's edges.
    pub fn edges(self) -> impl Iterator<Item = [usize; 2]> {
        let ends = self.steps().skip(1).chain(self.steps().take(1));
        self.steps().zip(ends).map(|(start, end)| [start, end])
    }

    /// A polygon as a fan of triangles about its first corner.
    pub fn triangles(self) -> impl Iterator<Item = [usize; 3]> {
        let first = self.steps().next().unwrap_or_default();
        self.steps().skip(1).zip(self.steps().skip(2)).map(move |(second, third)| [first, second, third])
    }
}

/// The figures of a primitive of `count` vertices.
pub(crate) fn figures(primitive: Primitive, count: usize, convention: ProvokingVertex) -> impl Iterator<Item = Figure> {
    let figure_count = match primitive {
        Primitive::Points => count,
        Primitive::Lines | Primitive::LineLoop | Primitive::LineStrip => primitive.index_count(count) / 2,
        Primitive::Triangles | Primitive::TriangleStrip | Primitive::TriangleFan => primitive.index_count(count) / 3,
        Primitive::Quads | Primitive::QuadStrip => primitive.index_count(count) / 6,
        Primitive::Polygon => usize::from(count >= 3),
    };
    // `first` and `last` are the corners that provoke under the first-vertex and the last-vertex convention.
    let figure = move |steps: &[usize], first: usize, last: usize| Figure {
        corners: Corners::Listed { steps: std::array::from_fn(|n| steps[n % steps.len()]), count: steps.len() },
        provoking: steps[if convention == ProvokingVertex::First { first } else { last }],
    };
    (0..figure_count).map(move |i| match primitive {
        Primitive::Points => figure(&[i], 0, 0),
        Primitive::Lines => figure(&[2 * i, 2 * i + 1], 0, 1),
        Primitive::LineLoop | Primitive::LineStrip => figure(&[i, (i + 1) % count], 0, 1),
        Primitive::Triangles => figure(&[3 * i, 3 * i + 1, 3 * i + 2], 0, 2),
        Primitive::TriangleStrip => figure(&[i + i % 2, i + 1 - i % 2, i + 2], i % 2, 2),
        Primitive::TriangleFan => figure(&[0, i + 1, i + 2], 1, 2),
        Primitive::Quads => figure(&[4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3], 0, 3),
        Primitive::QuadStrip => figure(&[2 * i, 2 * i + 1, 2 * i + 3, 2 * i + 2], 0, 2),
        Primitive::Polygon => Figure { corners: Corners::All { count }, provoking: 0 },
    })
}
