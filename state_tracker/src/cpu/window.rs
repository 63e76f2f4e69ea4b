//! Window coordinates (section 2.11.1).

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};

use crate::state::Viewport;

/// The viewport transformation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window {
    scale: Vec3,
    centre: Vec3,
}

impl Window {
    pub fn new(viewport: &Viewport) -> Self {
        let (rect, [near, far]) = (viewport.rect, viewport.depth_range);
        let scale = vec3(rect.width as f32, rect.height as f32, far - near) / 2.0;
        Self { scale, centre: vec3(rect.x as f32, rect.y as f32, near) + scale }
    }

    /// The window coordinates of a position in clip coordinates.
    pub fn project(&self, position: Vec4) -> Vec3 {
        position.truncate() / position.w * self.scale + self.centre
    }

    /// Window x, y and z, and clip w, as GL hands them back. Only depth clamping lets z leave the depth range.
    pub fn report(&self, position: Vec4) -> Vec4 {
        self.project(position.with_z(position.z.max(-position.w).min(position.w))).extend(position.w)
    }

    /// The normalised device x and y of a point of the window.
    pub fn unproject(&self, at: Vec2) -> Vec2 {
        (at - self.centre.xy()) / self.scale.xy().max(vec2(0.5, 0.5))
    }

    /// The change in normalised device z that moves window z by `offset`.
    pub fn unproject_depth(&self, offset: f32) -> f32 {
        if self.scale.z == 0.0 { 0.0 } else { offset / self.scale.z }
    }
}
