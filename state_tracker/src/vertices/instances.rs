//! The instances of a draw, and the numbers that tell a vertex shader which vertex and which instance it has.

use std::ops::Range;

use glam::Vec4;

/// Consecutive instances of one draw.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Instances {
    pub first: u32,
    pub count: u32,
}

impl Instances {
    /// What a draw has that is not instanced.
    pub const ONE: Self = Self { first: 0, count: 1 };

    pub fn numbers(self) -> Range<u32> {
        self.first..self.first + self.count
    }
}

/// The value of [`VERTEX_ID`](afterglow_shader::Attribute::VERTEX_ID) or of
/// [`INSTANCE_ID`](afterglow_shader::Attribute::INSTANCE_ID).
#[inline]
pub(crate) fn id_value(id: usize) -> Vec4 {
    Vec4::W.with_x(f32::from_bits(id as u32))
}
