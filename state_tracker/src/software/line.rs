//! Line segments as quadrilaterals in window coordinates (section 3.4).
//!
//! The shader crate's `lower/lines/` does the same on the GPU, for all but the segments that only the CPU can draw.

use std::ops::Range;

use afterglow_shader::LineShape;
use glam::{Vec2, Vec2Swizzles, Vec4, vec2, vec4};

use super::SUBPIXELS;

/// How far from a pixel's edge an aliased line may be cut. That stays a sixteenth of a pixel clear of the centre, which
/// is a distance that every GPU resolves.
const CUT_SLACK: f32 = 7.0 / 16.0;

/// The arguments of `glLineStipple`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LineStipple {
    pub pattern: u16,
    pub factor: u32,
}

impl LineStipple {
    /// What applies while stippling is disabled.
    pub const SOLID: Self = Self { pattern: u16::MAX, factor: 1 };
}

/// A corner of a quadrilateral.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Corner {
    pub at: Vec2,
    /// Half a pixel more than the distance inside each of a smooth line's four edges.
    pub coverage: Vec4,
}

/// One end of a quadrilateral.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct QuadEnd {
    /// Where along the segment its data is taken (equation 3.5).
    pub t: f32,
    /// The corners on the right and on the left, looking along the segment.
    pub corners: [Corner; 2],
}

/// Turns segments into quadrilaterals, and counts the stipple along them.
#[derive(Debug)]
pub(super) struct LineExpander {
    shape: LineShape,
    width: f32,
    stipple: LineStipple,
    /// The stipple counter of section 3.4.2.
    counter: u32,
    /// See [`Self::on_grid`].
    on_grid: bool,
}

impl LineExpander {
    pub fn new(shape: LineShape, width: f32, stipple: LineStipple) -> Self {
        let width = if shape == LineShape::Aliased { width.round().max(1.0) } else { width };
        Self { shape, width, stipple, counter: 0, on_grid: false }
    }

    /// For an oversampled target, which shows detail within GL's pixels. An aliased line then ends at the edges of
    /// those pixels, and a horizontal or vertical one fills them exactly.
    pub fn on_grid(self, on_grid: bool) -> Self {
        Self { on_grid, ..self }
    }

    pub fn reset_stipple(&mut self) {
        self.counter = 0;
    }

    /// Gives `emit` the two ends of each dash of the segment from `a` to `b`.
    pub fn expand(&mut self, a: Vec2, b: Vec2, emit: impl FnMut([QuadEnd; 2])) {
        match self.shape {
            LineShape::Aliased | LineShape::Thin => self.expand_aliased(a, b, emit),
            LineShape::Smooth | LineShape::Multisampled => self.expand_rectangle(a, b, emit),
        }
    }

    /// Makes parallelograms. Those of an x-major segment have vertical ends, and so hold exactly `width` pixel centres
    /// in each column, as section 3.4.2 requires.
    fn expand_aliased(&mut self, a: Vec2, b: Vec2, mut emit: impl FnMut([QuadEnd; 2])) {
        let [a, b] = [a, b].map(|p| (p * SUBPIXELS).round() / SUBPIXELS);
        // Work in a frame where the segment is x-major and runs to the right.
        let x_major = (b.x - a.x).abs() >= (b.y - a.y).abs();
        let transpose = |p: Vec2| if x_major { p } else { p.yx() };
        let mirror = vec2(transpose(b - a).x.signum(), 1.0);
        let [mut a, mut b] = [a, b].map(|p| transpose(p) * mirror);

        let [first, last] = [a, b].map(next_column);
        // A level line is put exactly on its rows, so that neither the GPU's precision nor its fill rule chooses them.
        if a.y == b.y {
            a.y = (a.y - self.width / 2.0 - 0.5).ceil() + self.width / 2.0;
            b.y = a.y;
        }
        // A line of one pixel is cut where the GPU's own lines end, so that every way of drawing it rounds alike.
        let slack = if self.on_grid || self.width == 1.0 { 0.0 } else { CUT_SLACK };
        let to_left = if x_major { 0.5 } else { -0.5 } * mirror.x * self.width;
        let end = |fragment: u32| {
            // Any cut between the same two centres gives the same fragments. One near the endpoint
            // needs the least extrapolation of its data.
            let edge = first + fragment as f32;
            let wanted = if edge == first {
                a.x
            } else if edge == last {
                b.x
            } else {
                edge
            };
            let x = edge + (wanted - edge).clamp(-slack, slack);
            let t = (x - a.x) / (b.x - a.x);
            let y = a.y + t * (b.y - a.y);
            let corner = |y| Corner { at: transpose(vec2(x, y) * mirror), coverage: Vec4::ONE };
            QuadEnd { t, corners: [corner(y - to_left), corner(y + to_left)] }
        };
        self.dashes((last - first) as u32, |dash| emit([end(dash.start), end(dash.end)]));
    }

    fn expand_rectangle(&mut self, a: Vec2, b: Vec2, mut emit: impl FnMut([QuadEnd; 2])) {
        let (along, length) = (b - a).normalize_and_length();
        // A smooth line also produces the fragments that it only touches.
        let margin = if self.shape == LineShape::Smooth { 0.5 } else { 0.0 };
        let reach = self.width / 2.0 + margin;
        let to_left = along.perp() * reach;
        let end = |distance: f32, margin: f32, behind: f32, ahead: f32| {
            let middle = a + along * (distance + margin);
            let right = Corner { at: middle - to_left, coverage: vec4(0.0, 2.0 * reach, behind, ahead) };
            let left = Corner { at: middle + to_left, coverage: vec4(2.0 * reach, 0.0, behind, ahead) };
            QuadEnd { t: distance / length, corners: [right, left] }
        };
        self.dashes((length - 1.0 / SUBPIXELS).ceil() as u32, |dash| {
            let from = dash.start as f32;
            let to = length.min(dash.end as f32);
            let span = to - from + 2.0 * margin;
            emit([end(from, -margin, 0.0, span), end(to, margin, span, 0.0)]);
        });
    }

    /// Counts `fragments` through the stipple, and gives `emit` each run of them that is kept.
    fn dashes(&mut self, fragments: u32, mut emit: impl FnMut(Range<u32>)) {
        let LineStipple { pattern, factor } = self.stipple;
        let mut start = 0;
        while start < fragments {
            let upcoming = pattern.rotate_right(self.counter / factor);
            let kept = upcoming & 1 == 1;
            let equal_bits = if kept { upcoming.trailing_ones() } else { upcoming.trailing_zeros() };
            let never_changes = equal_bits == u16::BITS;
            let run = if never_changes { fragments } else { equal_bits * factor - self.counter % factor };
            let run = run.min(fragments - start);
            if kept {
                emit(start..start + run);
            }
            start += run;
            self.counter = (self.counter + run) % (u16::BITS * factor);
        }
    }
}

/// The first column whose diamond a rightward, x-major line has yet to leave when it is at `p`.
fn next_column(p: Vec2) -> f32 {
    let from_centre = p - p.floor() - 0.5;
    let has_left = from_centre.x > 0.0 && from_centre.abs().element_sum() >= 0.5;
    p.x.floor() + f32::from(has_left)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The corners of each dash, counter-clockwise, at the nearest pixel edges.
    fn quads(expander: &mut LineExpander, a: [f32; 2], b: [f32; 2]) -> Vec<[[f32; 2]; 4]> {
        let mut quads = Vec::new();
        expander.expand(a.into(), b.into(), |[start, end]| {
            let corners = [start.corners[0], end.corners[0], end.corners[1], start.corners[1]];
            quads.push(corners.map(|corner| corner.at.round().into()));
        });
        quads
    }

    #[test]
    fn a_segment_between_centres_is_half_open() {
        let mut thin = LineExpander::new(LineShape::Aliased, 0.3, LineStipple::SOLID);
        assert_eq!(quads(&mut thin, [1.5, 0.5], [5.5, 0.5]), [[[1.0, 0.0], [5.0, 0.0], [5.0, 1.0], [1.0, 1.0]]]);
        assert_eq!(quads(&mut thin, [0.5, 5.5], [0.5, 1.5]), [[[0.0, 6.0], [0.0, 2.0], [1.0, 2.0], [1.0, 6.0]]]);
    }

    #[test]
    fn a_segment_that_leaves_no_diamond_has_no_fragment() {
        let mut thin = LineExpander::new(LineShape::Aliased, 1.0, LineStipple::SOLID);
        assert!(quads(&mut thin, [0.9, 0.9], [1.7, 0.6]).is_empty());
        assert!(quads(&mut thin, [2.0, 2.0], [2.0, 2.0]).is_empty());
    }

    #[test]
    fn the_stipple_goes_on_from_one_segment_to_the_next() {
        let mut dashed = LineExpander::new(LineShape::Aliased, 1.0, LineStipple { pattern: 0x8003, factor: 3 });
        let mut spans = |from, to| -> Vec<_> {
            quads(&mut dashed, [from, 0.5], [to, 0.5]).iter().map(|quad| (quad[0][0], quad[1][0])).collect()
        };
        assert_eq!(spans(0.5, 4.5), [(0.0, 4.0)]);
        assert_eq!(spans(4.5, 68.5), [(4.0, 6.0), (45.0, 54.0)]);
    }
}
