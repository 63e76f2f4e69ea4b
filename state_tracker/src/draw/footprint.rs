//! Where in the window a draw can make fragments, from the positions that the CPU has worked out for its vertices.

use afterglow_renderer::Rect;
use afterglow_shader::MAX_POINT_SIZE;
use glam::{DVec2, IVec2, UVec2, Vec4, Vec4Swizzles};

use crate::derive::{DrawKind, Snapshot};

/// How far, in pixels, rounding can take a fragment beyond the outline that the CPU found.
pub(super) const MARGIN: f64 = 1.0;

/// The same for a query, whose boxes may lie far from the world's origin, where floats are coarse. A wider margin only
/// makes queries share a channel a little less often.
const COUNTED_MARGIN: f64 = 4.0;

/// The texels that primitives with these clip `positions` can cover. `None` if they could be any.
pub(super) fn counted_footprint(gl: &Snapshot, kind: DrawKind, positions: &[Vec4]) -> Option<Rect> {
    let mut low = DVec2::INFINITY;
    let mut high = DVec2::NEG_INFINITY;
    for &position in positions {
        let window = project(position, gl.state.viewport.rect)?;
        low = low.min(window);
        high = high.max(window);
    }
    let radius = match kind {
        _ if kind.is_points() => point_radius(gl),
        _ if kind.is_segments() => f64::from(gl.line_width()) / 2.0 + MARGIN,
        _ => 0.0,
    };
    let reach = COUNTED_MARGIN + radius;
    (!positions.is_empty()).then(|| texels_around(gl, low - reach, high + reach))
}

/// The target's texels between two corners in window coordinates, rounded outwards.
pub(super) fn texels_around(gl: &Snapshot, low: DVec2, high: DVec2) -> Rect {
    let target = gl.target();
    let within_target = |corner: DVec2| corner.clamp(DVec2::ZERO, UVec2::from(target.size).as_dvec2()).as_uvec2();
    let low = within_target(low.floor());
    let high = within_target(high.ceil());
    target.texel_rect(Rect::new(low.x as i32, low.y as i32, high.x - low.x, high.y - low.y))
}

/// How far from its centre a point can make fragments.
pub(super) fn point_radius(gl: &Snapshot) -> f64 {
    let point = &gl.state.point;
    let size =
        if gl.has_point_sizes() { MAX_POINT_SIZE } else { point.size.max(point.size_min).max(point.fade_threshold) };
    f64::from(size) / 2.0 + MARGIN
}

/// The window coordinates of a position, unless it lies behind the eye.
pub(super) fn project(position: Vec4, viewport: Rect) -> Option<DVec2> {
    let origin = IVec2::new(viewport.x, viewport.y).as_dvec2();
    let size = UVec2::from(viewport.size()).as_dvec2();
    let window = origin + (position.xy().as_dvec2() / f64::from(position.w) + 1.0) / 2.0 * size;
    (position.w > 0.0 && window.is_finite()).then_some(window)
}
