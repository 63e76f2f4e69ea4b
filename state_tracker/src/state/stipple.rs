//! The polygon stipple (section 3.5.2).

/// Bit x of row y says whether a polygon covers the pixels at (x, y) modulo 32.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PolygonStipple([u32; 32]);

impl Default for PolygonStipple {
    fn default() -> Self {
        Self([u32::MAX; 32])
    }
}

impl PolygonStipple {
    /// The inverse of [`Self::texels`].
    pub fn from_texels(texels: &[u8]) -> Self {
        Self(std::array::from_fn(|y| {
            texels[32 * y..][..32].iter().rfold(0, |row, &texel| row << 1 | u32::from(texel != 0))
        }))
    }

    /// A byte for each bit, 255 where it is set, with row 0 first.
    pub fn texels(&self) -> [u8; 32 * 32] {
        std::array::from_fn(|at| if self.0[at / 32] >> (at % 32) & 1 != 0 { u8::MAX } else { 0 })
    }
}
