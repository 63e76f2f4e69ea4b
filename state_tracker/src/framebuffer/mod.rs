//! Drawables and framebuffer objects.

#[derive(Clone, Copy, Default)]
pub(crate) struct Framebuffers {}

#[derive(Clone, Copy, Default)]
pub(crate) struct SharedRenderbuffers {}

#[derive(Clone, Copy, Default)]
pub(crate) struct SavedDrawBuffers {}

#[derive(Clone, Copy, Default)]
pub(crate) struct SavedReadBuffer {}

impl crate::Context {
    pub(crate) fn save_draw_buffers(&mut self) -> SavedDrawBuffers {
        SavedDrawBuffers {}
    }

    pub(crate) fn restore_draw_buffers(&mut self, _saved: SavedDrawBuffers) {}

    pub(crate) fn save_read_buffer(&mut self) -> SavedReadBuffer {
        SavedReadBuffer {}
    }

    pub(crate) fn restore_read_buffer(&mut self, _saved: SavedReadBuffer) {}

    /// Programs set the viewport when their window changes size.
    pub(crate) fn viewport_changed(&mut self) {}
}
