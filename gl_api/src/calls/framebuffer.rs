//! Draw buffers and pixel rectangles.

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::objects::framebuffer::FramebufferTarget;
use afterglow_state_tracker::pixel::{Encoding, Extent, PixelFormat, PixelType, Pixels, PixelsMut};
use afterglow_state_tracker::{AnyEnum, Context, Enumerant, Listed, Result};

use crate::convert::{slice, store, store_booleans};
use crate::current::CContext;

impl CContext {
    pub(crate) unsafe fn get_booleani_v(&mut self, name: AnyEnum, index: u32, out: *mut u8) -> Result {
        // SAFETY: the module's condition.
        unsafe { store_booleans(&self.get_indexed(name, index)?, out) }
    }

    pub(crate) unsafe fn get_integeri_v(&mut self, name: AnyEnum, index: u32, out: *mut i32) -> Result {
        // SAFETY: the module's condition.
        unsafe { store(&self.get_indexed(name, index)?, out) }
    }

    pub(crate) fn draw_buffers(&mut self, buffers: &[u32]) -> Result<Listed> {
        Context::draw_buffers(self, &buffers.iter().copied().map(Enumerant::parse).collect::<Result<Vec<_>>>()?)
    }

    pub(crate) unsafe fn discard_framebuffer_ext(
        &mut self,
        target: FramebufferTarget,
        count: i32,
        attachments: *const u32,
    ) -> Result {
        // SAFETY: the module's condition.
        self.discard_framebuffer(target, &unsafe { slice(attachments, count) }?)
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
