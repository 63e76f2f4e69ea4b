//! `glBitmap` (section 3.7).

use afterglow_renderer::Rect;
use afterglow_shader::PixelSource;
use glam::Vec2;

use super::atlas::MAX_GLYPH_SIDE;
use super::zoom::tiles;
use crate::cpu::PixelToken;
use crate::pixel::{Extent, ImageRef, Pixels};
use crate::{Context, Result, command};

/// A raster position that was meant to be whole often comes out of the matrices a little short.
const ROUNDING_SLACK: f32 = 1.0 / 2048.0;

impl Context {
    /// `glBitmap`
    #[command(listed)]
    pub fn bitmap(&mut self, bitmap: &Pixels, origin: [f32; 2], advance: [f32; 2]) -> Result {
        self.update_draw_target()?;
        let unpacked = self.unpack(bitmap)?;
        if let (Some(position), Some(unpacked)) = (self.raster_origin(PixelToken::Bitmap), unpacked) {
            let corner = (position - Vec2::from(origin) + ROUNDING_SLACK).floor();
            if corner.is_finite() {
                self.draw_bitmap(unpacked.image(), corner.as_ivec2().into())?;
            }
        }
        let raster = &mut self.state.current.raster;
        if raster.valid {
            raster.window += Vec2::from(advance).extend(0.0).extend(0.0);
        }
        Ok(())
    }

    fn draw_bitmap(&mut self, bitmap: ImageRef, [x, y]: [i32; 2]) -> Result {
        let Extent { width, height, .. } = bitmap.extent();
        let whole = Rect::new(x, y, width, height);
        let visible = whole.intersection(self.drawable_area());
        if visible.is_empty() {
            Ok(())
        } else if width.max(height) <= MAX_GLYPH_SIDE {
            self.draw_glyph(bitmap, whole)
        } else {
            tiles(visible, MAX_GLYPH_SIDE).try_for_each(|tile| {
                let offset = [tile.x.abs_diff(x), tile.y.abs_diff(y), 0];
                self.draw_glyph(bitmap.window(offset, Extent::new(tile.width, tile.height, 1)), tile)
            })
        }
    }

    #[inline]
    fn draw_glyph(&mut self, glyph: ImageRef, place: Rect) -> Result {
        let corners =
            |Rect { x, y, width, height }| [x, y, x + width as i32, y + height as i32].map(|edge| edge as f32);
        let (texture, texels) = self.atlas.find(&mut self.recorder, glyph)?;
        self.draw_quad(PixelSource::Bitmap, &texture, corners(place), corners(texels))
    }
}
