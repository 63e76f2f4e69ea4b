//! The box around some positions, by which all of them can be found to lie out of view.

use glam::{BVec3, Mat4, Vec3, Vec4, Vec4Swizzles};

/// How far outside a plane the box has to be, as a share of its corners' size. A vertex inside the box is transformed
/// with other rounding than the corners are.
const ROUNDING: f32 = 1e-6;

#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    low: Vec3,
    high: Vec3,
}

impl Bounds {
    /// `None` if there are no positions, or if any has a w other than 1.
    pub fn of(mut positions: impl Iterator<Item = Vec4>) -> Option<Self> {
        let of_one = |position: Vec4| (position.w == 1.0).then_some(Self { low: position.xyz(), high: position.xyz() });
        let first = of_one(positions.next()?)?;
        positions.try_fold(first, |bounds, position| Some(bounds.union(of_one(position)?)))
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Whether `matrix` takes all of it beyond one of the view volume's sides.
    pub fn is_out_of_view(self, matrix: Mat4) -> bool {
        let margin = Vec4::splat(self.rounding(matrix));
        let sides_passed = |clip: Vec4| (Vec4::new(clip.x, clip.y, -clip.x, -clip.y) - clip.w).cmpgt(margin).bitmask();
        self.corners(matrix).map(sides_passed).fold(0b1111, |all, passed| all & passed) != 0
    }

    /// Whether the near or the far plane can cut anything in it that is in view, once `matrix` has transformed it.
    pub fn may_cross_depth_planes(self, matrix: Mat4) -> bool {
        let margin = self.rounding(matrix);
        let crosses = |distance: fn(Vec4) -> f32| {
            let has_outside = self.corners(matrix).any(|clip| distance(clip) < margin);
            has_outside && self.corners(matrix).any(|clip| distance(clip) > -margin)
        };
        (crosses(|clip| clip.w + clip.z) || crosses(|clip| clip.w - clip.z)) && !self.is_out_of_view(matrix)
    }

    fn corners(self, matrix: Mat4) -> impl Iterator<Item = Vec4> {
        (0..8).map(move |corner| {
            let is_high = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            matrix * Vec3::select(is_high, self.high, self.low).extend(1.0)
        })
    }

    fn rounding(self, matrix: Mat4) -> f32 {
        let reach = matrix.abs() * self.low.abs().max(self.high.abs()).extend(1.0);
        reach.max_element() * ROUNDING
    }
}
