//! `glReadPixels` (section 4.3.2).

use afterglow_renderer::Rect;

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::pixel::{Conversion, Encoding, Extent, ImageRef, PixelClass, PixelsMut};

impl Context {
    /// `glReadPixels`. The memory for pixels that lie outside the read buffer is left as it is.
    #[command]
    pub fn read_pixels(&mut self, x: i32, y: i32, pixels: PixelsMut) -> Result {
        let class = pixels.encoding().class();
        let extent = pixels.extent();
        if class == PixelClass::ColorIndex {
            return Err(invalid_operation!("an RGBA framebuffer has no colour indices to read"));
        }
        let sources = self.objects.framebuffers.read_sources(self.drawer.recorder(), class)?;
        let mut destination = self.pack(pixels)?;
        for (aspect, source) in sources {
            let area = Rect::new(x, y, extent.width, extent.height).intersection(source.rect());
            if area.is_empty() {
                continue;
            }
            let texels = source.read(self.drawer.recorder(), aspect, area)?;
            let extent = Extent::new(area.width, area.height, 1);
            let stored = ImageRef::tight(&texels, Encoding::of_aspect(source.image.format(), aspect), extent);
            let conversion = Conversion::new()
                .read_as(source.format.base())
                .transfer(&self.state.pixel.transfer)
                .sum_luminance()
                .clamp(!source.format.is_float());
            let offset = [area.x.abs_diff(x), area.y.abs_diff(y), 0];
            destination.image().sub_image(offset, extent).write(&stored, &conversion);
        }
        drop(destination);
        // A program that only draws and reads back has no other chance to leave a lost device.
        self.follow_device();
        Ok(())
    }
}
