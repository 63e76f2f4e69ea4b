//! `glPolygonStipple` and `glGetPolygonStipple` (section 3.5.2).

use crate::base::client::{Sink, Source};
use crate::base::{Listed, Result};
use crate::command;
use crate::commands::Context;
use crate::pixel::{Conversion, Encoding, Extent, ImageRef, Pixels, PixelsMut};
use crate::state::{Dirty, PolygonStipple};

const EXTENT: Extent = Extent::new(32, 32, 1);

impl Context {
    /// `glPolygonStipple`
    pub fn polygon_stipple(&mut self, pattern: Source) -> Result<Listed> {
        self.set_polygon_stipple(&Pixels::new(Encoding::BITMAP, EXTENT, pattern))
    }

    #[command(listed)]
    fn set_polygon_stipple(&mut self, pattern: &Pixels) -> Result {
        if let Some(bits) = self.unpack(pattern)? {
            let stipple = PolygonStipple::from_texels(&bits.image().bitmap());
            self.dirty.assign(&mut self.state.polygon_stipple, stipple, Dirty::POLYGON_STIPPLE);
        }
        Ok(())
    }

    /// `glGetPolygonStipple`
    #[command]
    pub fn get_polygon_stipple(&mut self, pattern: Sink) -> Result {
        let texels = self.state.polygon_stipple.texels();
        let mut room = self.pack(PixelsMut::new(Encoding::BITMAP, EXTENT, pattern))?;
        room.image()?.write(&ImageRef::tight(&texels, Encoding::INDEX8, EXTENT), &Conversion::default());
        Ok(())
    }
}
