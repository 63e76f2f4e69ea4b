//! `glCopyPixels` (section 4.3.3).

use afterglow_renderer::Rect;

use crate::cpu::PixelToken;
use crate::pixel::{Conversion, Encoding, Extent, ImageRef, PixelClass};
use crate::{Context, Result, command};

gl_enum! {
    /// What `glCopyPixels` copies.
    pub enum CopyType {
        Color = COLOR,
        Depth = DEPTH,
        Stencil = STENCIL,
        DepthStencil = DEPTH_STENCIL,
    }
}

impl Context {
    /// `glCopyPixels`. Source pixels outside the read buffer are undefined, and make no fragments.
    #[command(listed)]
    pub fn copy_pixels(&mut self, x: i32, y: i32, width: u32, height: u32, kind: CopyType) -> Result {
        let class = match kind {
            CopyType::Color => PixelClass::Color,
            CopyType::Depth => PixelClass::Depth,
            CopyType::Stencil => PixelClass::Stencil,
            CopyType::DepthStencil => PixelClass::DepthStencil,
        };
        self.require_buffers_for(class)?;
        let sources = self.read_sources(class)?;
        let Some(zoom) = self.start_rectangle(PixelToken::Copy) else { return Ok(()) };

        for (source, &aspect) in sources.iter().zip(class.aspects()) {
            let area = Rect::new(x, y, width, height).intersection(source.rect());
            if area.is_empty() {
                continue;
            }
            let zoom = zoom.starting_at([f64::from(area.x) - f64::from(x), f64::from(area.y) - f64::from(y)]);
            if self.pixel.transfer.affects(class) {
                let texels = source.read(&mut self.recorder, aspect, area)?;
                let extent = Extent::new(area.width, area.height, 1);
                let stored = ImageRef::tight(&texels, Encoding::of_aspect(source.image.format(), aspect), extent);
                let encoding = if class == PixelClass::Color { Encoding::RGBA_FLOAT } else { stored.encoding() };
                let values = stored.convert(encoding, &Conversion::new().copy_as(source.format.base()))?;
                self.draw_image(ImageRef::tight(&values, encoding, extent), class, aspect, zoom)?;
            } else {
                let format = self.rectangle_format(aspect);
                let copy = source.snapshot(&mut self.recorder, aspect, area, format, source.scale)?;
                self.draw_rectangle(&copy, class, aspect, zoom)?;
            }
        }
        Ok(())
    }
}
