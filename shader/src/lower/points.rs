//! Spreads a point into a square, and shapes it (section 3.3).

use super::coverage;
use crate::ir::{Input, Output, Place, Program};
use crate::{Builder, LinkKey, MAX_POINT_SIZE, PointKey, PointShape, StateVar, Value, Varying};

/// GL rounds an aliased point that lies on a pixel boundary up, even if the transformation has left it a hair short.
const TIE_BREAK: f32 = 1.0 / 256.0;

/// A position that the GPU clips away. It is far to one side, since `DEPTH_CLAMP` keeps what lies beyond the far plane.
const OUT_OF_VIEW: [f32; 4] = [4096.0, 0.0, 0.0, 1.0];

pub(super) fn lower(vertex: &mut Program, fragment: &mut Program, key: &LinkKey) {
    let program_size = vertex.writes(Output::PointSize).then(|| vertex.demote(Output::PointSize));
    let is_sized = key.has_sized_points();
    let Some(key) = key.points else {
        if key.point_list {
            vertex.update(Output::Position, centred_on_pixel);
        }
        return;
    };
    vertex.append(|b| spread(b, key, is_sized, program_size.filter(|_| key.program_size)));

    if key.is_sampled_disc() {
        fragment.append(|b| b.discard_if(radius(b).greater(0.5)));
    } else if key.shape == PointShape::Smooth {
        // The square is a pixel wider than the point, and the edge fades across that margin.
        coverage::apply(fragment, |b| ((0.5 - radius(b)) * point(b).z()).saturate());
    }
    if key.multisample {
        fragment.update_colors(|b, color| color.xyz().extend(color.w() * point(b).w()));
    }
}

/// Moves a point of one pixel to that pixel's centre. A rasteriser may round positions to a sixteenth of a pixel, and
/// its fill rule would then choose another pixel than GL's for a point near a boundary.
fn centred_on_pixel<'b>(b: &'b Builder, position: Value<'b>) -> Value<'b> {
    let size = b.load(StateVar::Viewport).zw();
    let w = position.w();
    let at = (position.xy() / w.max(f32::MIN_POSITIVE) * 0.5 + 0.5) * size;
    let shift = (at + TIE_BREAK).floor() + 0.5 - at;
    let moved = position.xy() + shift / size * (2.0 * w);
    let is_inside = position.xy().abs().less_equal(w).all();
    is_inside.select(moved, position.xy()).extend(position.zw())
}

fn spread<'b>(b: &'b Builder, key: PointKey, is_sized: bool, program_size: Option<Place>) {
    let state = b.load(StateVar::PointSize);
    let size = program_size.map_or_else(|| state.x().clamp(state.y(), state.z()), |size| b.load(size));
    let size = size.clamp(0.0, MAX_POINT_SIZE);
    let threshold = state.w();
    // No shape is narrower than 1, which is the least size that the driver offers (section 3.3.1).
    let (width, shift) = match key.shape {
        _ if key.multisample => (size.max(threshold).max(1.0), 0.0),
        PointShape::Aliased => (size.round().max(1.0), TIE_BREAK),
        PointShape::Smooth => (size.max(1.0) + 1.0, 0.0),
        PointShape::Sprite => (size.max(1.0), 0.0),
    };
    let fade = if key.multisample { fade(size, threshold) } else { b.literal(1.0) };

    let position = b.load(Output::Position);
    let viewport = b.load(StateVar::Viewport);
    let target = b.load(StateVar::TargetSize);
    let centre = (position.xy() / position.w().max(f32::MIN_POSITIVE) * 0.5 + 0.5) * viewport.zw() + viewport.xy();
    // A point is clipped by its centre alone.
    let visible = position.xy().abs().less_equal(position.w()).all();
    let to_clip = |at: Value<'b>| (at / target.xy() * 2.0 - 1.0) * position.w();
    if is_sized {
        let lower_left = (centre - width * 0.5 + shift - 0.5).ceil();
        let placed = to_clip(lower_left + width * 0.5).extend(position.zw());
        b.store(Output::Position, visible.select(placed, OUT_OF_VIEW));
        b.store(Output::PointSize, width);
        return;
    }

    let mut corner = b.load(Input::Corner).xy();
    let mut at = centre + (corner - 0.5) * width + shift;
    if key.shape == PointShape::Aliased && !key.multisample {
        // The edges go exactly between pixels, for the same reason as in `centred_on_pixel`.
        at = (at - 0.5).ceil();
    } else if key.whole_pixels {
        at = (at * target.z() - 0.5).ceil() / target.z();
        corner = (at - centre) / width + 0.5;
    }

    let xy = visible.select(to_clip(at), 0.0);
    b.store(Output::Position, xy.extend(position.zw()));

    let t = if key.lower_left { corner.y() } else { 1.0 - corner.y() };
    b.store(Output::Varying(Varying::Point), b.compose([corner.x(), t, width, fade]));
}

/// The factor of alpha for a multisampled point that is smaller than the threshold (section 3.3).
fn fade<'b>(size: Value<'b>, threshold: Value<'b>) -> Value<'b> {
    let share = size / threshold;
    size.less(threshold).select(share * share, 1.0)
}

fn point(b: &Builder) -> Value<'_> {
    b.load(Input::Varying(Varying::Point))
}

/// The distance from the centre, in widths of the square.
fn radius(b: &Builder) -> Value<'_> {
    (point(b).xy() - 0.5).length()
}
