//! Draw buffers and pixel rectangles.

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::pixel::{Encoding, Extent, PixelFormat, PixelType, Pixels, PixelsMut};
use afterglow_state_tracker::{Context, Enumerant, Listed, Result};

use crate::current::CContext;

impl CContext {
    pub(crate) fn draw_buffers(&mut self, buffers: &[u32]) -> Result<Listed> {
        Context::draw_buffers(self, &buffers.iter().copied().map(Enumerant::parse).collect::<Result<Vec<_>>>()?)
    }

    pub(crate) fn draw_pixels(
        &mut self,
        width: u32,
        height: u32,
        format: PixelFormat,
        ty: PixelType,
        data: Source,
    ) -> Result<Listed> {
        Context::draw_pixels(self, &Pixels::new(Encoding::new(format, ty)?, Extent::new(width, height, 1), data))
    }

    pub(crate) fn read_pixels(
        &mut self,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        format: PixelFormat,
        ty: PixelType,
        data: Sink,
    ) -> Result {
        let pixels = PixelsMut::new(Encoding::new(format, ty)?, Extent::new(width, height, 1), data);
        Context::read_pixels(self, x, y, pixels)
    }

    pub(crate) fn bitmap(
        &mut self,
        width: u32,
        height: u32,
        origin_x: f32,
        origin_y: f32,
        advance_x: f32,
        advance_y: f32,
        data: Source,
    ) -> Result<Listed> {
        let bitmap = Pixels::new(Encoding::BITMAP, Extent::new(width, height, 1), data);
        Context::bitmap(self, &bitmap, [origin_x, origin_y], [advance_x, advance_y])
    }
}
