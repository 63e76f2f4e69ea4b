//! The polygon stipple (section 3.5.2).

use super::Dirty;
use crate::client::{Sink, Source};
use crate::pixel::{Conversion, Encoding, Extent, ImageRef, Pixels, PixelsMut};
use crate::{Context, Listed, Result, command};

const EXTENT: Extent = Extent::new(32, 32, 1);

/// Bit x of row y says whether a polygon covers the pixels at (x, y) modulo 32.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PolygonStipple([u32; 32]);

impl Default for PolygonStipple {
    fn default() -> Self {
        Self([u32::MAX; 32])
    }
}

impl PolygonStipple {
    fn from_texels(texels: &[u8]) -> Self {
        Self(std::array::from_fn(|y| {
            texels[32 * y..][..32].iter().rfold(0, |row, &texel| row << 1 | u32::from(texel != 0))
        }))
    }

    /// A byte for each bit, 255 where it is set, with row 0 first.
    pub fn texels(&self) -> [u8; 32 * 32] {
        std::array::from_fn(|at| if self.0[at / 32] >> (at % 32) & 1 != 0 { u8::MAX } else { 0 })
    }
}

impl Context {
    /// `glPolygonStipple`
    pub fn polygon_stipple(&mut self, pattern: Source) -> Result<Listed> {
        self.set_polygon_stipple(&Pixels::new(Encoding::BITMAP, EXTENT, pattern))
    }

    #[command(listed)]
    fn set_polygon_stipple(&mut self, pattern: &Pixels) -> Result {
        if let Some(stipple) = self.unpack(pattern)?.map(|bits| PolygonStipple::from_texels(&bits.image().bitmap())) {
            self.dirty.assign(&mut self.state.polygon_stipple, stipple, Dirty::POLYGON_STIPPLE);
        }
        Ok(())
    }

    /// `glGetPolygonStipple`
    #[command]
    pub fn get_polygon_stipple(&mut self, pattern: Sink) -> Result {
        let texels = self.state.polygon_stipple.texels();
        let mut room = self.pack(PixelsMut::new(Encoding::BITMAP, EXTENT, pattern))?;
        room.image().write(&ImageRef::tight(&texels, Encoding::INDEX8, EXTENT), &Conversion::default());
        Ok(())
    }
}
