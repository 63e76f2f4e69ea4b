//! The vertex stage's results.

use afterglow_shader::{Attribute, AttributeSet, Face};
use glam::{Vec4, Vec4Swizzles, vec4};

use crate::base::{Result, heap};

/// More vertices than clipping adds to one triangle.
const MAX_CLIPPED: usize = 64;

/// Names one of a draw's [`ShadedVertices`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct VertexId(pub usize);

/// What a row of [`ShadedVertices`] holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowLayout {
    /// The row starts with the position in clip coordinates and the varyings that these pass-through attributes feed.
    pub attributes: AttributeSet,
    /// The primary and the secondary colour, if they are among `attributes`.
    pub colors: [Option<ColorColumns>; 2],
    /// The column of what the client's planes clip, if not the position.
    pub clip_vertex: Option<usize>,
    /// The columns of the distances from each four clip planes, if the program gives those itself.
    pub plane_distances: [Option<usize>; 2],
    /// The varyings that a primitive takes from its provoking vertex, under either shading model.
    pub flat: Columns,
    /// The varyings that are linear in window coordinates.
    pub no_perspective: Columns,
    /// The number of columns.
    pub stride: usize,
}

/// A set of a row's columns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Columns(u64);

impl Columns {
    pub fn contains(self, column: usize) -> bool {
        self.0 >> column & 1 != 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..(u64::BITS - self.0.leading_zeros()) as usize).filter(move |&column| self.contains(column))
    }
}

impl FromIterator<usize> for Columns {
    fn from_iter<I: IntoIterator<Item = usize>>(columns: I) -> Self {
        Self(columns.into_iter().fold(0, |bits, column| bits | 1 << column))
    }
}

/// Where a row holds a colour for each side of a polygon. If the back has none of its own, the two are the same.
#[derive(Clone, Copy, Debug)]
pub(super) struct ColorColumns {
    pub front: usize,
    pub back: usize,
}

/// Where a primitive's colours come from.
#[derive(Clone, Copy, Debug)]
pub(super) struct ColorSource {
    pub face: Face,
    pub provoking: VertexId,
    /// Whether the shading model is flat.
    pub is_flat: bool,
}

/// A draw's shaded vertices, followed by those that clipping adds.
#[derive(Debug, Default)]
pub(super) struct ShadedVertices {
    layout: RowLayout,
    rows: Vec<Vec4>,
    /// The length of `rows` without the vertices that clipping has added.
    shaded: usize,
}

impl ShadedVertices {
    /// Makes room for `count` rows, which the caller fills.
    pub fn reset(&mut self, count: usize, layout: RowLayout) -> Result<&mut [Vec4]> {
        // This reserves room for what clipping adds too. Otherwise its first vertex would double a large allocation.
        heap::reserve(&mut self.rows, count.saturating_add(MAX_CLIPPED).saturating_mul(layout.stride))?;
        heap::resize(&mut self.rows, count * layout.stride)?;
        self.layout = layout;
        self.shaded = self.rows.len();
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

    /// Whether all of `vertices` are outside the same side of the view volume, as most are in selection.
    #[inline]
    pub fn are_beyond_one_side(&self, mut vertices: impl Iterator<Item = VertexId>) -> bool {
        let mut sides = 0b1111;
        vertices.all(|vertex| {
            let position = self.position(vertex);
            sides &= (position.xyxy() * vec4(1.0, 1.0, -1.0, -1.0)).cmpgt(position.wwww()).bitmask();
            sides != 0
        })
    }

    /// Adds to `out` the value of each of the layout's attributes, with the colours that `colors` chooses.
    #[inline]
    pub fn append_values(&self, vertex: VertexId, colors: ColorSource, out: &mut Vec<Vec4>) {
        let start = out.len();
        out.extend_from_slice(&self.row(vertex)[..self.layout.attributes.len()]);
        for columns in self.layout.colors.into_iter().flatten() {
            out[start + columns.front] = self.color(vertex, colors, columns);
        }
        for column in self.layout.flat.iter() {
            out[start + column] = self.row(colors.provoking)[column];
        }
    }

    /// One of the values of [`Self::append_values`].
    pub fn get(&self, vertex: VertexId, colors: ColorSource, attribute: Attribute) -> Vec4 {
        let Some(column) = self.layout.attributes.position(attribute) else { return Vec4::W };
        match self.layout.colors.into_iter().flatten().find(|columns| columns.front == column) {
            Some(columns) => self.color(vertex, colors, columns),
            None => self.row(vertex)[column],
        }
    }

    fn color(&self, vertex: VertexId, colors: ColorSource, columns: ColorColumns) -> Vec4 {
        let column = match colors.face {
            Face::Front => columns.front,
            Face::Back => columns.back,
        };
        self.row(if colors.is_flat { colors.provoking } else { vertex })[column]
    }

    /// Adds the vertex that lies `t` of the way from `a` to `b` (section 2.14.8).
    pub fn interpolate(&mut self, a: VertexId, b: VertexId, t: f64) -> VertexId {
        let added = VertexId(self.rows.len() / self.layout.stride);
        let [from_w, to_w] = [a, b].map(|end| f64::from(self.position(end).w));
        let t_in_window = t * to_w / (from_w + (to_w - from_w) * t);
        for column in 0..self.layout.stride {
            let t = if self.layout.no_perspective.contains(column) { t_in_window } else { t };
            let from = self.row(a)[column].as_dvec4();
            let to = self.row(b)[column].as_dvec4();
            self.rows.push((from + (to - from) * t).as_vec4());
        }
        added
    }
}
