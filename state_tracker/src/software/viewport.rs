//! Window coordinates (section 2.11.1).

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles, vec3};

use crate::state::Viewport;

/// Corners are rounded to this fraction of a pixel, as a rasteriser's are, so that rounding in
/// the transformation does not decide which side of a pixel's edge they fall on.
pub(super) const SUBPIXELS: f32 = 256.0;

/// The x and y of a point of the window, in a clip space that spans a whole target of `size`.
///
/// That is larger than GL's viewport, because GL clips only a wide line's centre line, and its sides may reach beyond.
pub(super) fn to_clip(at: Vec2, size: Vec2) -> Vec2 {
    at / size * 2.0 - 1.0
}

/// The viewport transformation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ViewportTransform {
    scale: Vec3,
    centre: Vec3,
}

impl ViewportTransform {
    pub fn new(viewport: &Viewport) -> Self {
        let rect = viewport.rect;
        let [near, far] = viewport.depth_range;
        let scale = vec3(rect.width as f32, rect.height as f32, far - near) / 2.0;
        Self { scale, centre: vec3(rect.x as f32, rect.y as f32, near) + scale }
    }

    /// The window coordinates of a position in clip coordinates.
    pub fn project(&self, position: Vec4) -> Vec3 {
        position.truncate() / position.w * self.scale + self.centre
    }

    /// Window x and y of a position that has been clipped. Rounding can leave one far outside the viewport.
    pub fn project_inside(&self, position: Vec4) -> Vec2 {
        (position.xy() / position.w).clamp(Vec2::NEG_ONE, Vec2::ONE) * self.scale.truncate() + self.centre.truncate()
    }

    /// Window x, y and z, and clip w, as GL hands them back. Only depth clamping lets z leave the depth range.
    pub fn report(&self, position: Vec4) -> Vec4 {
        let z = position.z.max(-position.w).min(position.w);
        self.project(position.with_z(z)).extend(position.w)
    }

    /// The change in normalised device z that moves window z by `offset`.
    pub fn unproject_depth(&self, offset: f32) -> f32 {
        if self.scale.z == 0.0 { 0.0 } else { offset / self.scale.z }
    }
}
