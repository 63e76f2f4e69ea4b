//! Segments that are not antialiased: columns of fragments, chosen by the diamond-exit rule (sections 3.4.1 and 3.4.2).
//!
//! The work is done in a frame where the segment is x-major and runs to the right. There it is a parallelogram whose
//! ends are vertical and lie between pixel centres, so that it holds exactly its width of centres in each column.

use super::{Corner, is_at_end, side, store_varying};
use crate::ir::Input;
use crate::{Builder, LineKey, LineShape, StateVar, Value, Varying};

/// Ends are rounded to this fraction of a pixel, as a rasteriser's are, so that rounding in the transformation does not
/// decide which side of a pixel's edge they fall on.
const SUBPIXELS: f32 = 256.0;

/// How far from a pixel's edge the parallelogram may be cut. That stays a sixteenth of a pixel clear of the centre,
/// which is a distance that every GPU resolves.
const CUT_SLACK: f32 = 7.0 / 16.0;

/// A thin line with less slope than this keeps all its fragments. Its rectangle is within rounding of the
/// parallelogram, so discarding could only make gaps.
const LEAST_TRIMMED_SLOPE: f32 = 1.0 / 48.0;

/// Decides between two fragments that are equally far from a thin line. It is just above the rounding of a distance.
const TIE_BREAK: f32 = 1.0 / 4096.0;

/// The frame in which a segment is x-major and runs to the right.
#[derive(Clone, Copy)]
struct Frame<'b> {
    is_x_major: Value<'b>,
    /// (1, 1), or (-1, 1) if the segment runs backwards along its major axis.
    mirror: Value<'b>,
}

impl<'b> Frame<'b> {
    fn new(direction: Value<'b>) -> Self {
        let is_x_major = direction.x().abs().greater_equal(direction.y().abs());
        let is_backwards = is_x_major.select(direction.x(), direction.y()).less(0.0);
        Self { is_x_major, mirror: is_backwards.select([-1.0, 1.0], [1.0, 1.0]) }
    }

    fn transposed(self, point: Value<'b>) -> Value<'b> {
        self.is_x_major.select(point, point.swizzle(&[1, 0]))
    }

    fn enter(self, in_window: Value<'b>) -> Value<'b> {
        self.transposed(in_window) * self.mirror
    }

    /// 1, or -1 if the frame is a mirror image of the window.
    fn handedness(self) -> Value<'b> {
        self.mirror.x() * self.is_x_major.select(1.0, -1.0)
    }

    fn leave(self, in_frame: Value<'b>) -> Value<'b> {
        self.transposed(in_frame * self.mirror)
    }
}

pub(super) fn corner<'b>(b: &'b Builder, line: LineKey, window: [Value<'b>; 2]) -> Corner<'b> {
    let window = window.map(on_subpixel_grid);
    let frame = Frame::new(window[1] - window[0]);
    let [start, end] = window.map(|point| frame.enter(point));
    let [first, last] = [start, end].map(next_column);
    let is_thin = line.shape == LineShape::Thin;
    let width = if is_thin { b.literal(1.0) } else { b.load(StateVar::LineWidth).x().round() };

    // A level line is put exactly on its rows, so that neither the GPU's precision nor its fill rule chooses them.
    let is_level = start.y().equal(end.y());
    let level_y = (start.y() - width * 0.5 - 0.5).ceil() + width * 0.5;
    let t_at = |x: Value<'b>| (x - start.x()) / (end.x() - start.x());
    let y_at = |x: Value<'b>| is_level.select(level_y, start.y() + t_at(x) * (end.y() - start.y()));

    let edge = is_at_end(b).select(last, first);
    let has_fragments = last.greater(first);
    if is_thin {
        let [from, to] = [first, last].map(|x| x.extend(on_subpixel_grid(y_at(x))));
        store_varying(b, Varying::Line, equation(frame, from, to));
        return Corner { at: frame.leave(is_at_end(b).select(to, from)), t: t_at(edge), has_fragments };
    }
    // Any cut between the same two centres gives the same fragments. One near the endpoint needs the least
    // extrapolation of its data. But a line of one pixel is cut where a thin one ends, so that both round alike.
    let slack = if line.on_grid { b.literal(0.0) } else { width.equal(1.0).select(0.0, CUT_SLACK) };
    let x = edge + (is_at_end(b).select(end.x(), start.x()) - edge).clamp(-slack, slack);
    let y = y_at(x) + side(b) * frame.handedness() * width * 0.5;
    Corner { at: frame.leave(x.extend(y)), t: t_at(x), has_fragments }
}

fn on_subpixel_grid(coordinates: Value<'_>) -> Value<'_> {
    (coordinates * SUBPIXELS).round() * SUBPIXELS.recip()
}

/// The first column whose diamond a rightward, x-major line has yet to leave when it is at `point`.
fn next_column(point: Value<'_>) -> Value<'_> {
    let from_centre = point - point.floor() - 0.5;
    let is_outside_diamond = (from_centre.x().abs() + from_centre.y().abs()).greater_equal(0.5);
    let has_left = from_centre.x().greater(0.0) & is_outside_diamond;
    point.x().floor() + has_left.to_float()
}

/// The value of [`Varying::Line`] for a line between two points of `frame`.
fn equation<'b>(frame: Frame<'b>, from: Value<'b>, to: Value<'b>) -> Value<'b> {
    let slope = (to.y() - from.y()) / (to.x() - from.x());
    // Section 3.4.1 breaks a tie by moving the line a little to the left, and a far smaller way down. That raises an
    // x-major line which rises to the right, and lowers any other along its minor axis.
    let is_raised = frame.is_x_major & (slope * frame.mirror.x()).greater(0.0);
    let gradient = (-slope).extend(1.0) * is_raised.select(-1.0, 1.0);
    let gradient = slope.abs().less(LEAST_TRIMMED_SLOPE).select(0.0, gradient);
    frame.leave(from).extend(frame.leave(gradient))
}

/// The GPU draws a thin line as a rectangle, which holds up to √2 times as many centres as the parallelogram. This
/// discards those that lie more than half a pixel from the line along its minor axis.
pub(super) fn keep_one_fragment_in_each_column(b: &Builder) {
    let line = b.load(Input::Varying(Varying::Line));
    let distance = (b.load(Input::FragCoord).xy() - line.xy()).dot(line.zw()) + TIE_BREAK;
    b.discard_if(distance.less(-0.5) | distance.greater_equal(0.5));
}
