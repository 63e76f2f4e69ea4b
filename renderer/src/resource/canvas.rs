//! A window's way of taking pictures from memory.

/// A window that takes its pictures from memory, with no regard to the display's refresh.
pub trait Canvas: Send + Sync {
    /// Shows rows of RGBA pixels, the top one first.
    fn show(&self, size: [u32; 2], rows: &mut dyn Iterator<Item = &[[u8; 4]]>);
}
