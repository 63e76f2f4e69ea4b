//! Copies from the read framebuffer into a texture's image (section 3.8.2).

use afterglow_renderer::{Blit, Recorder, Rect};

use super::{ImageShape, Region, TextureImage};
use crate::base::{Result, heap};
use crate::objects::{AspectBuffers, LogicalBuffer};
use crate::pixel::{Conversion, Encoding, Extent, ImageMut, ImageRef, PixelClass, PixelTransfer};

/// The part of the read framebuffer that a copy takes.
pub(crate) struct FramebufferArea {
    buffers: AspectBuffers,
    area: Rect,
    /// The area's pixels, if the CPU has to work on them.
    fetched: Option<(Vec<u8>, Encoding)>,
}

impl FramebufferArea {
    /// The pixels of `area` in `buffers`, for an image of `shape`. They stay on the GPU unless they need the pixel
    /// transfer operations or compression, or may land in a border.
    pub fn new(
        recorder: &mut Recorder,
        buffers: AspectBuffers,
        area: Rect,
        shape: ImageShape,
        transfer: &PixelTransfer,
    ) -> Result<Self> {
        let class = shape.format.base().class();
        let mut source = Self { buffers, area, fetched: None };
        let needs_cpu = transfer.affects(class) || shape.format.is_compressed() || shape.border != [0; 3];
        if needs_cpu && !area.is_empty() {
            source.fetch(recorder, class)?;
        }
        Ok(source)
    }

    fn extent(&self) -> Extent {
        Extent::new(self.area.width, self.area.height, 1)
    }

    /// Whether all of it lies inside the framebuffer.
    pub fn is_inside(&self) -> bool {
        self.buffers.iter().all(|(_, buffer)| buffer.rect().contains(self.area))
    }

    /// Reads the area back. Whatever lies outside the framebuffer is 0.
    fn fetch(&mut self, recorder: &mut Recorder, class: PixelClass) -> Result {
        let encoding = Encoding::widest(class);
        let extent = self.extent();
        let mut pixels = heap::zeroed(extent.pixels().saturating_mul(encoding.bits() / 8))?;
        for (aspect, buffer) in &self.buffers {
            let inside = self.area.intersection(buffer.rect());
            if !inside.is_empty() {
                let stored = Encoding::of_aspect(buffer.image.format(), *aspect);
                let texels = buffer.read(recorder, *aspect, inside)?;
                let size = Extent::new(inside.width, inside.height, 1);
                ImageMut::tight(&mut pixels, encoding, extent)
                    .sub_image([inside.x.abs_diff(self.area.x), inside.y.abs_diff(self.area.y), 0], size)
                    .write(&ImageRef::tight(&texels, stored, size), &Conversion::new().copy_as(buffer.format.base()));
            }
        }
        self.fetched = Some((pixels, encoding));
        Ok(())
    }

    pub fn copy_to(
        &self,
        image: &mut TextureImage,
        region: Region,
        recorder: &mut Recorder,
        transfer: &PixelTransfer,
    ) -> Result {
        if let Some((pixels, encoding)) = &self.fetched {
            return image.write(recorder, region, ImageRef::tight(pixels, *encoding, self.extent()), transfer);
        }
        let Some(place) = image.place().filter(|_| !region.extent.is_empty()) else {
            return Ok(());
        };
        // There are several layers only in a 1D array, where each takes a row.
        let (to, layers) = place.part(region.offset, region.extent);
        for (row, layer) in (0..).zip(layers) {
            let from = Rect { y: self.area.y.saturating_add(row), height: to.height, ..self.area };
            let destination = LogicalBuffer { size: layer.size(), image: layer, format: image.shape.format, scale: 1 };
            for (aspect, buffer) in &self.buffers {
                let filter = buffer.filter_to(&destination);
                recorder.blit(&Blit { filter, ..buffer.blit_to(from, &destination, to, *aspect) });
            }
        }
        Ok(())
    }
}
