//! The ten primitives, as the lists of points and triangles that a GPU draws (section 2.6.1).

use afterglow_renderer::Topology;

use crate::state::ProvokingVertex;

gl_enum! {
    /// How a run of vertices is joined.
    pub enum Primitive {
        Points = POINTS,
        Lines = LINES,
        LineLoop = LINE_LOOP,
        LineStrip = LINE_STRIP,
        Triangles = TRIANGLES,
        TriangleStrip = TRIANGLE_STRIP,
        TriangleFan = TRIANGLE_FAN,
        Quads = QUADS,
        QuadStrip = QUAD_STRIP,
        Polygon = POLYGON,
    }
}

/// The order in which a primitive visits vertices.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Elements<'a> {
    /// The first so many, in turn.
    Sequence(usize),
    Indexed(&'a [u32]),
}

impl Elements<'_> {
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Sequence(count) => count,
            Self::Indexed(indices) => indices.len(),
        }
    }

    /// The vertex that is visited at step `at`.
    #[inline]
    pub fn get(self, at: usize) -> u32 {
        match self {
            Self::Sequence(_) => at as u32,
            Self::Indexed(indices) => indices[at],
        }
    }
}

impl Primitive {
    #[inline]
    pub(crate) fn topology(self) -> Topology {
        match self {
            Self::Points => Topology::Points,
            Self::Lines | Self::LineLoop | Self::LineStrip => Topology::Lines,
            _ => Topology::Triangles,
        }
    }

    /// Whether edge flags decide which edges of its polygons are outlined. Strips and fans ignore them (section 2.6.2).
    #[inline]
    pub(crate) fn has_edge_flags(self) -> bool {
        matches!(self, Self::Triangles | Self::Quads | Self::Polygon)
    }

    /// How many vertices each of its figures takes, if no two figures share any.
    pub(crate) fn separate_vertices(self) -> Option<usize> {
        match self {
            Self::Points => Some(1),
            Self::Lines => Some(2),
            Self::Triangles => Some(3),
            Self::Quads => Some(4),
            _ => None,
        }
    }

    /// How many of `count` vertices are part of a point, segment or polygon. A program whose count is a little too high
    /// may have no memory behind the rest, so they must not be read.
    #[inline]
    pub(crate) fn used_count(self, count: usize) -> usize {
        match self {
            Self::Lines => count / 2 * 2,
            Self::Triangles => count / 3 * 3,
            Self::Quads => count / 4 * 4,
            _ if self.index_count(count) == 0 => 0,
            Self::QuadStrip => count / 2 * 2,
            _ => count,
        }
    }

    /// How many indices `count` vertices assemble into. Vertices that complete nothing are left out.
    #[inline]
    pub(crate) fn index_count(self, count: usize) -> usize {
        match self {
            Self::Points => count,
            Self::Lines => count / 2 * 2,
            Self::LineLoop if count > 1 => count * 2,
            Self::LineLoop | Self::LineStrip => count.saturating_sub(1) * 2,
            Self::Triangles => count / 3 * 3,
            Self::TriangleStrip | Self::TriangleFan | Self::Polygon => count.saturating_sub(2) * 3,
            Self::Quads => count / 4 * 6,
            Self::QuadStrip => (count / 2).saturating_sub(1) * 6,
        }
    }

    /// Fills `out`, which is [`Self::index_count`] long, with the elements plus `base`.
    ///
    /// A GPU takes a triangle's flat colour from its first vertex, so each is rotated to start at the provoking one.
    /// That is done whatever the shading model, so that the model cannot change a triangle's depth.
    ///
    /// A quad is cut from its first vertex to its third, like a polygon, which is how llvmpipe draws one between
    /// `glBegin` and `glEnd`. Its last vertex is then in only one triangle, so `draw/flat_quads.rs` gives its colours
    /// to the first.
    #[inline]
    pub(crate) fn assemble(self, elements: Elements, provoking: ProvokingVertex, base: u32, out: &mut [u32]) {
        match elements {
            Elements::Sequence(_) => self.assemble_with(provoking, out, |at| base.wrapping_add(at as u32)),
            // Most of what games draw is indexed triangles, so those have a loop of their own, with no bounds checks.
            Elements::Indexed(list) if (self, provoking) == (Self::Triangles, ProvokingVertex::Last) => {
                for (out, &[a, b, c]) in out.as_chunks_mut().0.iter_mut().zip(list.as_chunks().0) {
                    *out = [base.wrapping_add(c), base.wrapping_add(a), base.wrapping_add(b)];
                }
            }
            Elements::Indexed(list) => self.assemble_with(provoking, out, |at| base.wrapping_add(list[at])),
        }
    }

    /// Each arm gives the steps, among the elements, of the corners of the `i`th point, triangle or quad. `index` turns
    /// a step into a vertex's index.
    fn assemble_with(self, provoking: ProvokingVertex, out: &mut [u32], index: impl Fn(usize) -> u32) {
        #[inline]
        fn fill<const N: usize>(out: &mut [u32], index: impl Fn(usize) -> u32, nth: impl Fn(usize) -> [usize; N]) {
            out.as_chunks_mut().0.iter_mut().enumerate().for_each(|(i, out)| *out = nth(i).map(&index));
        }
        match (self, provoking) {
            (Self::Points, _) => fill(out, index, |i| [i]),
            // Segments share no vertices on the GPU, so `copies.rs` makes their indices.
            (Self::Lines | Self::LineLoop | Self::LineStrip, _) => {}
            (Self::Polygon, _) => fill(out, index, |i| [0, i + 1, i + 2]),
            (Self::Triangles, ProvokingVertex::First) => fill(out, index, |i| [0, 1, 2].map(|k| 3 * i + k)),
            (Self::Triangles, _) => fill(out, index, |i| [2, 0, 1].map(|k| 3 * i + k)),
            (Self::TriangleStrip, ProvokingVertex::First) => fill(out, index, |i| [i, i + 1 + i % 2, i + 2 - i % 2]),
            (Self::TriangleStrip, _) => fill(out, index, |i| [i + 2, i + i % 2, i + 1 - i % 2]),
            (Self::TriangleFan, ProvokingVertex::First) => fill(out, index, |i| [i + 1, i + 2, 0]),
            (Self::TriangleFan, _) => fill(out, index, |i| [i + 2, 0, i + 1]),
            (Self::Quads, _) => fill(out, index, |i| [0, 1, 2, 0, 2, 3].map(|k| 4 * i + k)),
            (Self::QuadStrip, ProvokingVertex::First) => fill(out, index, |i| [0, 3, 2, 0, 1, 3].map(|k| 2 * i + k)),
            (Self::QuadStrip, _) => fill(out, index, |i| [3, 2, 0, 3, 0, 1].map(|k| 2 * i + k)),
        }
    }
}
