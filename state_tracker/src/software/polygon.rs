//! What rasterisation needs to know of a polygon in window coordinates (section 3.5).

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec4};

/// The furthest, in pixels, that smoothing moves a sharp corner.
const MITRE_LIMIT: f32 = 2.0;

/// The plane that fits a polygon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facet {
    /// Its z is twice the area of equation 2.6.
    normal: Vec3,
}

impl Facet {
    pub fn new(polygon: &[Vec3]) -> Self {
        let origin = polygon[0];
        Self { normal: polygon[1..].windows(2).map(|pair| (pair[0] - origin).cross(pair[1] - origin)).sum() }
    }

    /// Positive if the polygon winds counter-clockwise, negative if clockwise.
    pub fn area(self) -> f32 {
        self.normal.z / 2.0
    }

    /// The maximum depth slope of equation 3.10. A polygon seen edge-on has none.
    pub fn depth_slope(self) -> f32 {
        let slope = self.normal.xy().abs().max_element() / self.normal.z.abs();
        if slope.is_finite() { slope } else { 0.0 }
    }
}

/// A convex polygon grown by half a pixel, to take in the fragments that it only touches. It is drawn
/// as wedges from its middle, each of which fades towards its own edge and the two beside it.
#[derive(Debug)]
pub(super) struct SmoothPolygon<'a> {
    polygon: &'a [Vec3],
    winding: f32,
}

impl<'a> SmoothPolygon<'a> {
    pub fn new(polygon: &'a [Vec3], facet: Facet) -> Self {
        Self { polygon, winding: facet.area().signum() }
    }

    fn vertex(&self, i: usize) -> Vec2 {
        self.polygon[i % self.polygon.len()].xy()
    }

    /// The inward unit normal of the edge that starts at vertex `i`.
    fn inward(&self, i: usize) -> Vec2 {
        (self.vertex(i + 1) - self.vertex(i)).perp().normalize_or_zero() * self.winding
    }

    /// Where vertex `i` moves to.
    pub fn grown(&self, i: usize) -> Vec2 {
        let before = self.inward(i + self.polygon.len() - 1);
        let after = self.inward(i);
        let mitre = (before + after) * 0.5 / (1.0 + before.dot(after)).max(f32::EPSILON);
        self.vertex(i) - mitre.clamp_length_max(MITRE_LIMIT)
    }

    /// The coverage varying at a point of the wedge of edge `i`.
    pub fn coverage(&self, i: usize, at: Vec2) -> Vec4 {
        let inside = |edge| {
            let inward = self.inward(edge);
            if inward == Vec2::ZERO { 1.0 } else { inward.dot(at - self.vertex(edge)) + 0.5 }
        };
        vec4(inside(i + self.polygon.len() - 1), inside(i + 1), inside(i), 1.0)
    }
}
