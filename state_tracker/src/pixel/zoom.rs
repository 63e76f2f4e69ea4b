//! Where the pixels of a rectangle land in the window (section 3.6.4, "Conversion to Fragments").

use afterglow_renderer::{Corners, Rect};
use glam::{DVec2, Vec2};

/// A fragment whose centre is on the edge between two pixels belongs to the one to its right, or above it. Moving the
/// rectangle back by this much makes sure of that, whatever the rounding.
const TIE_BREAK: f64 = 1.0 / 512.0;

/// `ZOOM_X` and `ZOOM_Y`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PixelZoom(pub Vec2);

impl Default for PixelZoom {
    fn default() -> Self {
        Self(Vec2::ONE)
    }
}

/// The map from positions in a pixel rectangle to window coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zoom {
    origin: DVec2,
    factor: DVec2,
}

impl Zoom {
    pub fn new(raster_position: Vec2, factor: Vec2) -> Self {
        let position = raster_position.as_dvec2() - TIE_BREAK;
        let factor = factor.as_dvec2();
        // With a whole factor, rounding the corner to the pixel grid gives the same fragments. It also keeps each
        // pixel's edges on the grid, so that all the samples of a scaled or multisampled target agree.
        let origin = DVec2::select(factor.cmpeq(factor.round()), position.round(), position);
        Self { origin, factor }
    }

    /// The map for the part of the rectangle that starts at `corner`.
    pub fn starting_at(self, corner: [f64; 2]) -> Self {
        Self { origin: self.origin + self.factor * DVec2::from(corner), ..self }
    }

    /// The part of a rectangle of `size` that can make fragments inside `bounds`.
    pub fn visible(self, size: [u32; 2], bounds: Rect) -> Rect {
        let [a, b] =
            self.to_rectangle(bounds.into()).map(|corner| corner.clamp(DVec2::ZERO, size.map(f64::from).into()));
        let start = a.min(b).floor();
        let end = a.max(b).ceil();
        let is_degenerate = self.factor.abs().min_element() == 0.0 || !(self.origin + self.factor).is_finite();
        if bounds.is_empty() || is_degenerate {
            return Rect::default();
        }
        Rect::new(start.x as i32, start.y as i32, (end.x - start.x) as u32, (end.y - start.y) as u32)
    }

    /// The fragments inside `bounds` that a rectangle of `size` makes, and the area of it that they stand for.
    pub fn fragments(self, size: [u32; 2], bounds: Rect) -> Option<(Corners, Corners)> {
        let [low, high] = split(bounds.into());
        let far_corner = self.origin + self.factor * DVec2::from(size.map(f64::from));
        let start = self.origin.min(far_corner).round().clamp(low, high);
        let end = self.origin.max(far_corner).round().clamp(low, high);
        let covered = join([start, end]);
        start.cmplt(end).all().then(|| (covered, join(self.to_rectangle(covered))))
    }

    /// The positions in the pixel rectangle that land on two corners in window coordinates.
    fn to_rectangle(self, window: Corners) -> [DVec2; 2] {
        split(window).map(|corner| (corner - self.origin) / self.factor)
    }
}

fn split(Corners([x0, y0, x1, y1]): Corners) -> [DVec2; 2] {
    [DVec2::new(x0, y0), DVec2::new(x1, y1)]
}

fn join([a, b]: [DVec2; 2]) -> Corners {
    Corners([a.x, a.y, b.x, b.y])
}

/// Cuts `area` into pieces with no side longer than `side`.
pub(crate) fn tiles(area: Rect, side: u32) -> impl Iterator<Item = Rect> {
    let starts = move |first: i32, length: u32| (0..length).step_by(side as usize).map(move |at| first + at as i32);
    starts(area.y, area.height)
        .flat_map(move |y| starts(area.x, area.width).map(move |x| Rect::new(x, y, side, side).intersection(area)))
}
