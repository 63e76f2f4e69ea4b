//! The vertex path on the CPU.

#[derive(Clone, Copy, Default)]
pub(crate) struct Cpu {}

#[derive(Clone, Copy, Default)]
pub(crate) struct RasterPosition {}

impl Cpu {
    pub fn feedback_address(&self) -> usize {
        0
    }

    pub fn selection_address(&self) -> usize {
        0
    }
}
