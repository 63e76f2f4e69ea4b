//! Polynomials in the Bernstein basis (equation 5.1).

use glam::{Vec3, Vec4};

/// The most control points that a map has along one axis.
pub const MAX_EVAL_ORDER: usize = 32;

/// The Bernstein polynomials of one order at one point, and their derivatives.
struct Basis {
    values: [f32; MAX_EVAL_ORDER],
    slopes: [f32; MAX_EVAL_ORDER],
}

impl Basis {
    /// Raises the degree a step at a time, which is exact at 0 and 1: patches meet without cracks.
    fn new(order: usize, t: f32) -> Self {
        let mut basis = Self { values: [0.0; MAX_EVAL_ORDER], slopes: [0.0; MAX_EVAL_ORDER] };
        basis.values[0] = 1.0;
        for degree in 1..order {
            let mut before = 0.0;
            for i in 0..=degree {
                let here = basis.values[i];
                basis.values[i] = t * before + (1.0 - t) * here;
                basis.slopes[i] = degree as f32 * (before - here);
                before = here;
            }
        }
        basis
    }
}

fn weighted_sum(points: &[Vec4], weights: &[f32]) -> Vec4 {
    points.iter().zip(weights).map(|(&point, &weight)| point * weight).sum()
}

/// A point of a patch, with its partial derivatives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Sample {
    pub value: Vec4,
    du: Vec4,
    dv: Vec4,
}

impl Sample {
    /// Evaluates the patch whose control points are `points`, in rows of `v_order`. A curve has rows of one.
    pub fn of_patch(points: &[Vec4], v_order: usize, u: f32, v: f32) -> Self {
        let along_u = Basis::new(points.len() / v_order, u);
        let along_v = Basis::new(v_order, v);
        let mut sample = Self::default();
        for (i, row) in points.chunks_exact(v_order).enumerate() {
            let value = weighted_sum(row, &along_v.values);
            sample.value += value * along_u.values[i];
            sample.du += value * along_u.slopes[i];
            sample.dv += weighted_sum(row, &along_v.slopes) * along_u.values[i];
        }
        sample
    }

    /// The normal of the surface (x, y, z), not normalised.
    pub fn normal(&self) -> Vec3 {
        self.du.truncate().cross(self.dv.truncate())
    }

    /// The normal of the surface (x/w, y/w, z/w), not normalised.
    pub fn rational_normal(&self) -> Vec3 {
        let w = self.value.w;
        let quotient_rule = |d: Vec4| (d * w - self.value * d.w).truncate() / (w * w);
        quotient_rule(self.du).cross(quotient_rule(self.dv))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec4;

    #[test]
    fn a_cubic_has_the_bernstein_weights() {
        let sample = Sample::of_patch(&Vec4::AXES, 1, 0.25, 0.0);
        assert_eq!(sample.value, vec4(27.0, 27.0, 9.0, 1.0) / 64.0);
        assert_eq!(sample.du, vec4(-27.0, 9.0, 15.0, 3.0) / 16.0);
    }

    #[test]
    fn a_rational_normal_is_that_of_the_divided_surface() {
        let square = [(0.0, 0.0), (0.0, 3.0), (2.0, 0.0), (2.0, 3.0)].map(|(x, y)| vec4(x, y, 0.0, 1.0));
        assert_eq!(Sample::of_patch(&square, 2, 0.5, 0.5).normal(), Vec3::Z * 6.0);
        assert_eq!(Sample::of_patch(&square.map(|p| p * 4.0), 2, 0.5, 0.5).rational_normal(), Vec3::Z * 6.0);
    }
}
