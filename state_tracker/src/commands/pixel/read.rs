//! `glReadPixels` (section 4.3.2).

use afterglow_renderer::Rect;

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::pixel::{Conversion, Encoding, Extent, ImageMut, ImageRef, PixelClass, PixelsMut};

impl Context {
    /// `glReadPixels`. The memory for pixels that lie outside the read buffer is left as it is.
    #[command]
    pub fn read_pixels(&mut self, x: i32, y: i32, pixels: PixelsMut) -> Result {
        pixels.encoding().format().require_outside_textures()?;
        let class = pixels.encoding().class();
        let extent = pixels.extent();
        if class == PixelClass::ColorIndex {
            return Err(invalid_operation!("an RGBA framebuffer has no colour indices to read"));
        }
        let sources = self.objects.framebuffers.read_sources(self.drawer.recorder(), class)?;
        let mut destination = self.pack(pixels)?;
        // Depths with stencil indices take two reads, which write to the same words.
        let is_plain = sources.len() == 1 && !self.state.pixel.transfer.affects(class);
        // Whatever uses the buffer next may have to wait for the pixels.
        let can_be_later = destination.is_in_buffer() && is_plain && self.device.can_wait();
        for (aspect, source) in sources {
            let area = Rect::new(x, y, extent.width, extent.height).intersection(source.rect());
            if area.is_empty() {
                continue;
            }
            let extent = Extent::new(area.width, area.height, 1);
            let encoding = Encoding::of_aspect(source.image.format(), aspect);
            let is_clamped = class != PixelClass::Color || self.state.clamps.read.applies(source.format.is_float());
            let conversion = Conversion::new().read_as(source.format.base()).sum_luminance().clamp(is_clamped);
            let offset = [area.x.abs_diff(x), area.y.abs_diff(y), 0];
            let write = move |texels: &[u8], image: ImageMut, conversion: Conversion| {
                image.sub_image(offset, extent).write(&ImageRef::tight(texels, encoding, extent), &conversion);
            };
            let recorder = self.drawer.recorder();
            if can_be_later && let Ok(read) = source.start_read(recorder, aspect, area) {
                destination.write_later(read, move |texels, image| write(texels, image, conversion));
            } else {
                let texels = source.read(recorder, aspect, area)?;
                write(&texels, destination.image()?, conversion.transfer(&self.state.pixel.transfer));
            }
        }
        drop(destination);
        // A program that only draws and reads back has no other chance to leave a lost device.
        self.follow_device();
        Ok(())
    }
}
