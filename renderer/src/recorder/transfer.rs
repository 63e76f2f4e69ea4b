//! Uploads: texels from memory into images.

use super::{Purpose, Recorder};
use crate::submit::{RowLayout, Step, Upload};
use crate::{Aspect, Blit, Error, Format, Image, Rect, TextureDescription};

/// A batch that has this many bytes of texels is flushed before the next upload. While a level loads, the same few
/// megabytes then carry all of its textures. Larger batches would each need new memory, which is slow to touch.
const MAX_BATCH_TEXEL_BYTES: usize = 3 << 20;

/// Whether `rect` holds some of `image`'s data, and nothing else. Blocks may reach past the edge.
pub(super) fn is_part_of(image: &Image, aspect: Aspect, rect: Rect) -> bool {
    let extent = image.copy_extent(image.rect());
    image.format().has(aspect) && !rect.is_empty() && Rect::sized([extent.width, extent.height]).contains(rect)
}

/// The lower and the upper half of the rows of `rect`, which are rows of blocks in a compressed image.
pub(super) fn halves(image: &Image, aspect: Aspect, rect: Rect) -> [Rect; 2] {
    let lower_rows = RowLayout::of(image.format(), aspect, rect).count / 2;
    let height = lower_rows as u32 * image.format().block_side();
    [Rect { height, ..rect }, Rect { y: rect.y + height as i32, height: rect.height - height, ..rect }]
}

impl Recorder {
    /// Replaces the texels of `rect`, which lies inside the image and starts on a block.
    ///
    /// `data` is tightly packed rows, row 0 first, as [`Aspect`] describes.
    pub fn write_texture(&mut self, image: &Image, aspect: Aspect, rect: Rect, data: &[u8]) {
        if is_part_of(image, aspect, rect) {
            self.back_up_upload(image, aspect, rect, data);
            self.upload(image, aspect, rect, data);
        }
    }

    /// The part of [`Self::write_texture`] that goes to the GPU.
    pub(super) fn upload(&mut self, image: &Image, aspect: Aspect, rect: Rect, data: &[u8]) {
        if self.batch.streams.texels.len() >= MAX_BATCH_TEXEL_BYTES {
            self.flush();
        }
        self.make_room();
        let Err(error) = self.write_at_once(image, aspect, rect, data) else { return };

        // The program will not send these texels again, so they go in halves, which need half the memory.
        let rows = RowLayout::of(image.format(), aspect, rect);
        if rows.count < 2 || !matches!(error, Error::OutOfMemory | Error::OutOfHostMemory(_)) {
            return self.device.gpu.note_dropped_work(error);
        }
        let [lower, upper] = halves(image, aspect, rect);
        let (lower_data, upper_data) = data.split_at(data.len().min(rows.count / 2 * rows.bytes));
        self.flush();
        self.upload(image, aspect, lower, lower_data);
        self.flush();
        self.upload(image, aspect, upper, upper_data);
    }

    fn write_at_once(&mut self, image: &Image, aspect: Aspect, rect: Rect, data: &[u8]) -> Result<(), Error> {
        // wgpu copies no depth and no samples from a buffer, and stencil only as a whole. So they pass through a colour.
        let detour = match aspect {
            Aspect::Depth => Some(Format::R32Float),
            Aspect::Stencil => Some(Format::R8),
            Aspect::Color if image.samples() > 1 => Some(image.format()),
            Aspect::Color => None,
        };
        let Some(format) = detour else {
            let upload = self.stage(image, aspect, rect, data)?;
            match self.version_to_change(&image.texture) {
                Some(version) => {
                    self.batch.steps.push(Step::Upload(Upload { image: version.image(image.level, 0), ..upload }));
                }
                None => self.push_step(Step::Upload(upload), None, Some(&image.texture)),
            }
            return Ok(());
        };
        let description = TextureDescription::flat(format, rect.size());
        let scratch = self.scratch.try_texture(Purpose::Transfer, &description)?.image(0, 0);
        let upload = self.stage(&scratch, Aspect::Color, scratch.rect(), data)?;
        self.batch.steps.push(Step::Upload(upload));
        self.blit_unflushed(&Blit::new(&scratch, scratch.rect(), image, rect, aspect));
        Ok(())
    }

    /// Like [`write_texture`](Self::write_texture), for colours that no draw since the last flush reads or writes,
    /// such as a new entry in an atlas. It ends the pass only if memory is short.
    pub fn write_unused_texels(&mut self, image: &Image, rect: Rect, data: &[u8]) {
        if is_part_of(image, Aspect::Color, rect) {
            self.make_room();
            let has_version = self.latest_version(image.texture.clone()) != image.texture;
            match self.stage(image, Aspect::Color, rect, data) {
                Ok(upload) if !has_version => self.batch.steps.push(Step::Upload(upload)),
                _ => self.write_texture(image, Aspect::Color, rect, data),
            }
        }
    }

    /// Puts `data` in the texel stream, and returns the upload that takes it from there.
    fn stage(&mut self, image: &Image, aspect: Aspect, rect: Rect, data: &[u8]) -> Result<Upload, Error> {
        let rows = RowLayout::of(image.format(), aspect, rect);
        let offset = self.batch.streams.texels.push(&rows, data)?;
        Ok(Upload { image: image.clone(), aspect, rect, offset: offset as u64, pitch: rows.pitch as u32 })
    }
}
