//! The viewport and the depth range (section 2.11.1).

use afterglow_renderer::Rect;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Viewport {
    pub rect: Rect,
    /// Near, then far.
    pub depth_range: [f32; 2],
}

impl Default for Viewport {
    fn default() -> Self {
        Self { rect: Rect::default(), depth_range: [0.0, 1.0] }
    }
}
