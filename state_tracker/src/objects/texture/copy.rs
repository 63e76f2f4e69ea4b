//! Copies from the read framebuffer into a texture's image (section 3.8.2).

use afterglow_renderer::{Aspect, Blit, Recorder, Rect};

use super::{ImageShape, Region, TextureImage, TextureTarget};
use crate::base::{Result, heap};
use crate::objects::{AspectBuffers, LogicalBuffer};
use crate::pixel::{Conversion, Encoding, Extent, ImageMut, ImageRef, InternalFormat, PixelTransfer};

/// The part of the read framebuffer that a copy takes, after pixel transfer.
pub(crate) struct FramebufferArea {
    buffers: AspectBuffers,
    area: Rect,
    is_inside: bool,
    /// The area's colours as RGBA8, if they have been read back for the CPU to compress.
    fetched: Option<Vec<u8>>,
}

impl FramebufferArea {
    /// The pixels of `area` in `buffers`, for an image of `shape`. They leave the GPU only to be compressed, and only if a
    /// call can wait for them.
    pub fn new(
        recorder: &mut Recorder,
        buffers: AspectBuffers,
        area: Rect,
        shape: ImageShape,
        transfer: &PixelTransfer,
    ) -> Result<Self> {
        let is_inside = buffers.iter().all(|(_, buffer)| buffer.rect().contains(area));
        let mut source = Self { buffers, area, is_inside, fetched: None };
        if transfer.affects(shape.format.base().class()) {
            source.apply_transfer(recorder, shape.format, transfer)?;
        }
        if shape.format.is_compressed() && recorder.device().can_wait() && !area.is_empty() {
            source.fetch(recorder)?;
        }
        Ok(source)
    }

    fn extent(&self) -> Extent {
        Extent::new(self.area.width, self.area.height, 1)
    }

    /// Whether all of it lies inside the framebuffer.
    pub fn is_inside(&self) -> bool {
        self.is_inside
    }

    /// Puts, in place of each buffer, a copy in `format` of the part that the area covers.
    fn apply_transfer(&mut self, recorder: &mut Recorder, format: InternalFormat, transfer: &PixelTransfer) -> Result {
        let inside = self.buffers.iter().fold(self.area, |inside, (_, buffer)| inside.intersection(buffer.rect()));
        if inside.is_empty() {
            return Ok(());
        }
        for (aspect, buffer) in &mut self.buffers {
            *buffer = match transfer.curves(*aspect, format.is_float()) {
                None => buffer.copy_of_area(recorder, *aspect, inside, format, 1)?,
                Some(curves) => {
                    let copy = LogicalBuffer::new(recorder, format, inside.size(), 1, 0)?;
                    buffer.transfer_to(recorder, *aspect, inside, &copy, &curves);
                    copy
                }
            };
        }
        self.area.x -= inside.x;
        self.area.y -= inside.y;
        Ok(())
    }

    /// Reads the area's colours back. Whatever lies outside the framebuffer is 0.
    fn fetch(&mut self, recorder: &mut Recorder) -> Result {
        let extent = self.extent();
        let mut pixels = heap::zeroed(extent.pixels().saturating_mul(Encoding::RGBA_FLOAT.bits() / 8))?;
        let (_, buffer) = &self.buffers[0];
        let inside = self.area.intersection(buffer.rect());
        if !inside.is_empty() {
            let stored = Encoding::of_aspect(buffer.image.format(), Aspect::Color);
            let texels = buffer.read(recorder, Aspect::Color, inside)?;
            let size = Extent::new(inside.width, inside.height, 1);
            ImageMut::tight(&mut pixels, Encoding::RGBA_FLOAT, extent)
                .sub_image([inside.x.abs_diff(self.area.x), inside.y.abs_diff(self.area.y), 0], size)
                .write(&ImageRef::tight(&texels, stored, size), &Conversion::new().copy_as(buffer.format.base()));
        }
        self.fetched = Some(pixels);
        Ok(())
    }

    /// Stores the pixels in `image`, which belongs to a texture of `target`.
    pub fn copy_to(
        &self,
        image: &mut TextureImage,
        target: TextureTarget,
        region: Region,
        recorder: &mut Recorder,
    ) -> Result {
        if let Some(pixels) = &self.fetched {
            let pixels = ImageRef::tight(pixels, Encoding::RGBA_FLOAT, self.extent());
            return image.write(recorder, region, pixels, &PixelTransfer::default());
        }
        let reaches_border = !self.area.is_empty() && region.extent != self.extent();
        if reaches_border {
            let with_border = image.border.move_to_gpu(recorder, target, image.shape)?;
            self.blit(with_border, region.with_border(self.extent()), recorder);
        }
        self.blit(image, region, recorder);
        Ok(())
    }

    fn blit(&self, image: &mut TextureImage, region: Region, recorder: &mut Recorder) {
        let Some(place) = image.place().filter(|_| !region.extent.is_empty()) else { return };
        let [skipped_columns, skipped_rows, _] = region.skip;
        // There are several layers only in a 1D array, where each takes a row.
        let (to, layers) = place.part(region.offset, region.extent);
        for (row, layer) in (skipped_rows..).zip(layers) {
            let x = self.area.x.saturating_add_unsigned(skipped_columns);
            let from = Rect { x, y: self.area.y.saturating_add_unsigned(row), ..to };
            let destination = LogicalBuffer { size: layer.size(), image: layer, format: image.shape.format, scale: 1 };
            for (aspect, buffer) in &self.buffers {
                let filter = buffer.filter_to(&destination);
                recorder.blit(&Blit { filter, ..buffer.blit_to(from, &destination, to, *aspect) });
            }
        }
        image.note_drawn(region);
    }
}
