//! The vertex stage's results.

use afterglow_shader::{Attribute, AttributeSet, Face};
use glam::Vec4;

use crate::base::{Result, heap};

/// More vertices than clipping adds to one triangle.
const MOST_CLIPPED: usize = 64;

/// Names one of a draw's [`ShadedVertices`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct VertexId(pub usize);

/// What a row of [`ShadedVertices`] holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowLayout {
    /// The row starts with the position in clip coordinates and the varyings that these pass-through attributes feed.
    pub attributes: AttributeSet,
    /// The columns of the primary and the secondary colour, for the front and then the back.
    pub colors: [Option<[usize; 2]>; 2],
    /// The column of what the client's planes clip, if not the position.
    pub clip_vertex: Option<usize>,
    pub stride: usize,
}

/// Where a primitive's colours come from.
#[derive(Clone, Copy, Debug)]
pub(super) struct ColorSource {
    pub face: Face,
    /// The vertex that colours them all, under flat shading.
    pub flat: Option<VertexId>,
}

/// A draw's shaded vertices, followed by those that clipping adds.
#[derive(Debug, Default)]
pub(super) struct ShadedVertices {
    layout: RowLayout,
    rows: Vec<Vec4>,
    shaded: usize,
}

impl ShadedVertices {
    /// Makes room for `count` rows, which the caller fills.
    pub fn reset(&mut self, count: usize, layout: RowLayout) -> Result<&mut [Vec4]> {
        // With room for what clipping adds, since growing by itself would double it.
        heap::reserve(&mut self.rows, count.saturating_add(MOST_CLIPPED).saturating_mul(layout.stride))?;
        heap::resize(&mut self.rows, count * layout.stride)?;
        (self.layout, self.shaded) = (layout, self.rows.len());
        Ok(&mut self.rows)
    }

    /// Forgets those that clipping added.
    pub fn drop_clipped(&mut self) {
        self.rows.truncate(self.shaded);
    }

    pub fn layout(&self) -> &RowLayout {
        &self.layout
    }

    pub fn row(&self, vertex: VertexId) -> &[Vec4] {
        &self.rows[vertex.0 * self.layout.stride..][..self.layout.stride]
    }

    pub fn position(&self, vertex: VertexId) -> Vec4 {
        self.rows[vertex.0 * self.layout.stride]
    }

    /// Adds to `out` the value of each of the layout's attributes, with the colours that `paint` chooses.
    #[inline]
    pub fn append_values(&self, vertex: VertexId, colors: ColorSource, out: &mut Vec<Vec4>) {
        let start = out.len();
        out.extend_from_slice(&self.row(vertex)[..self.layout.attributes.len()]);
        for sides in self.layout.colors.into_iter().flatten() {
            out[start + sides[0]] = self.color(vertex, colors, sides);
        }
    }

    /// One of the values of [`Self::append_values`].
    pub fn get(&self, vertex: VertexId, colors: ColorSource, attribute: Attribute) -> Vec4 {
        let Some(column) = self.layout.attributes.position(attribute) else { return Vec4::W };
        let sides = self.layout.colors.into_iter().flatten().find(|sides| sides[0] == column);
        sides.map_or(self.row(vertex)[column], |sides| self.color(vertex, colors, sides))
    }

    fn color(&self, vertex: VertexId, colors: ColorSource, sides: [usize; 2]) -> Vec4 {
        self.row(colors.flat.unwrap_or(vertex))[sides[colors.face as usize]]
    }

    /// Adds the vertex that lies `t` of the way from `a` to `b` (section 2.14.8).
    pub fn interpolate(&mut self, a: VertexId, b: VertexId, t: f64) -> VertexId {
        let added = VertexId(self.rows.len() / self.layout.stride);
        for column in 0..self.layout.stride {
            let from = self.row(a)[column].as_dvec4();
            let to = self.row(b)[column].as_dvec4();
            self.rows.push((from + (to - from) * t).as_vec4());
        }
        added
    }
}
