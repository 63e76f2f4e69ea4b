//! Where colours are clamped to 0..1 (`ARB_color_buffer_float`).

use super::{AttribMask, Dirty, store};

gl_enum! {
    /// A place in the pipeline where colours can be clamped.
    pub enum ClampTarget {
        VertexColor = CLAMP_VERTEX_COLOR,
        FragmentColor = CLAMP_FRAGMENT_COLOR,
        ReadColor = CLAMP_READ_COLOR,
    }

    /// When colours are clamped.
    pub enum ClampMode {
        Always = TRUE,
        Never = FALSE,
        FixedOnly = FIXED_ONLY,
    }
}

impl ClampMode {
    /// Whether it clamps, given whether the colour buffers hold floats.
    #[inline]
    pub(crate) fn applies(self, has_floats: bool) -> bool {
        self == Self::Always || (self == Self::FixedOnly && !has_floats)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Clamps {
    pub vertex: ClampMode,
    pub fragment: ClampMode,
    pub read: ClampMode,
}

impl Default for Clamps {
    fn default() -> Self {
        Self { vertex: ClampMode::Always, fragment: ClampMode::FixedOnly, read: ClampMode::FixedOnly }
    }
}

impl Clamps {
    pub fn set(&mut self, target: ClampTarget, mode: ClampMode) -> Dirty {
        // All that depends on the first two also depends on whether the framebuffer holds floats.
        match target {
            ClampTarget::VertexColor => store(&mut self.vertex, mode, Dirty::FRAMEBUFFER),
            ClampTarget::FragmentColor => store(&mut self.fragment, mode, Dirty::FRAMEBUFFER),
            ClampTarget::ReadColor => store(&mut self.read, mode, Dirty::empty()),
        }
    }

    /// Takes from `saved` those that the groups in `mask` hold.
    pub(super) fn restore(&mut self, saved: &Self, mask: AttribMask) -> Dirty {
        let mut dirty = Dirty::empty();
        if mask.intersects(AttribMask::ENABLE | AttribMask::LIGHTING) {
            dirty |= self.set(ClampTarget::VertexColor, saved.vertex);
        }
        if mask.intersects(AttribMask::ENABLE | AttribMask::COLOR_BUFFER) {
            dirty |= self.set(ClampTarget::FragmentColor, saved.fragment);
            dirty |= self.set(ClampTarget::ReadColor, saved.read);
        }
        dirty
    }
}
