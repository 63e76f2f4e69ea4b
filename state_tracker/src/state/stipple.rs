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
        let mut rows = [0; 32];
        for (y, row) in rows.iter_mut().enumerate() {
            for x in 0..32 {
                *row |= u32::from(texels[32 * y + x] != 0) << x;
            }
        }
        Self(rows)
    }

    /// A byte for each bit, 255 where it is set, with row 0 first.
    pub fn texels(&self) -> [u8; 32 * 32] {
        std::array::from_fn(|at| {
            let row = self.0[at / 32];
            let bit = 1 << (at % 32);
            if row & bit != 0 { u8::MAX } else { 0 }
        })
    }
}
