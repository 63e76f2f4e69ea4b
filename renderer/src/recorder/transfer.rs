//! Moving texels between memory and images.

use super::{Purpose, Recorder};
use crate::submit::{Download, Rows, Step};
use crate::{Aspect, Blit, Error, Format, Image, Rect};

/// Whether `rect` holds some of `image`'s data, and nothing else. Blocks may reach past the edge.
fn is_part_of(image: &Image, aspect: Aspect, rect: Rect) -> bool {
    let extent = image.copy_extent(image.rect());
    image.format().has(aspect) && !rect.is_empty() && Rect::sized([extent.width, extent.height]).contains(rect)
}

impl Recorder {
    /// Replaces the texels of `rect`, which lies inside the image and starts on a block.
    ///
    /// `data` is tightly packed rows, row 0 first, as [`Aspect`] describes.
    pub fn write_texture(&mut self, image: &Image, aspect: Aspect, rect: Rect, data: &[u8]) {
        if !is_part_of(image, aspect, rect) {
            return;
        }
        self.make_room();
        // wgpu copies no depth and no samples from a buffer, and stencil only as a whole.
        let detour = match aspect {
            Aspect::Depth => Some(Format::R32Float),
            Aspect::Stencil if image.samples() > 1 || rect != image.rect() => Some(Format::Stencil8),
            Aspect::Color if image.samples() > 1 => Some(image.format()),
            Aspect::Color | Aspect::Stencil => None,
        };
        let Some(format) = detour else {
            let Some(step) = self.stage(image, aspect, rect, data) else { return };
            return self.push_step(step, None, Some(&image.texture));
        };
        let Some(scratch) = self.scratch.flat(Purpose::Transfer, format, rect.size(), 1) else { return };
        let staged = if format.has(aspect) { aspect } else { Aspect::Color };
        let Some(step) = self.stage(&scratch, staged, scratch.rect(), data) else { return };
        self.batch.steps.push(step);
        self.blit_unflushed(&Blit::new(&scratch, scratch.rect(), image, rect, aspect));
    }

    /// Like [`write_texture`](Self::write_texture), for colours that no draw since the last flush reads or writes,
    /// such as a new entry in an atlas. It never ends the pass.
    pub fn write_unused_texels(&mut self, image: &Image, rect: Rect, data: &[u8]) {
        if is_part_of(image, Aspect::Color, rect) {
            self.make_room();
            let step = self.stage(image, Aspect::Color, rect, data);
            self.batch.steps.extend(step);
        }
    }

    /// The inverse of [`write_texture`](Self::write_texture). It waits for the GPU, and resolves a multisampled image.
    pub fn read_texture(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> {
        if !is_part_of(image, aspect, rect) {
            return Ok(Vec::new());
        }
        let detour = match aspect {
            Aspect::Depth => Format::Depth32Float,
            Aspect::Stencil if image.samples() > 1 => Format::Stencil8,
            Aspect::Color if image.samples() > 1 => image.format(),
            Aspect::Stencil => return self.download(image, aspect, image.rect(), rect),
            Aspect::Color => return self.download(image, aspect, rect, rect),
        };
        let Some(scratch) = self.scratch.flat(Purpose::Transfer, detour, rect.size(), 1) else {
            return self.device.take_failure().and(Err(Error::OutOfMemory));
        };
        self.blit(&Blit::new(image, rect, &scratch, scratch.rect(), aspect));
        self.download(&scratch, aspect, scratch.rect(), scratch.rect())
    }

    /// Puts `data` in the texel stream, and returns the step that takes it from there, unless memory has run out.
    fn stage(&mut self, image: &Image, aspect: Aspect, rect: Rect, data: &[u8]) -> Option<Step> {
        let rows = Rows::of(image.format(), aspect, rect);
        let texels = &mut self.batch.streams.texels;
        // DX12 wants offsets of twice the row alignment, and wgpu splits a copy that has another.
        let offset = texels.len().next_multiple_of(2 * wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let room = texels.try_reserve(offset - texels.len() + rows.count * rows.pitch);
        room.map_err(|error| self.device.gpu.note_dropped_work(error.into())).ok()?;
        for (number, row) in data.chunks(rows.bytes).take(rows.count).enumerate() {
            texels.resize(offset + number * rows.pitch, 0);
            texels.extend_from_slice(row);
        }
        texels.resize(offset + rows.count * rows.pitch, 0);
        Some(Step::Upload { image: image.clone(), aspect, rect, offset: offset as u64, pitch: rows.pitch as u32 })
    }

    /// Copies `rect` out of the GPU, and returns the part of it that is `wanted`.
    fn download(&mut self, image: &Image, aspect: Aspect, rect: Rect, wanted: Rect) -> Result<Vec<u8>, Error> {
        let download = Download::new(&self.device.gpu, image, aspect, rect)?;
        self.close_pass();
        self.batch.steps.push(Step::Download(download.clone()));
        self.finish();
        download.read(wanted, |rows| {
            let mut bytes = Vec::new();
            bytes.try_reserve_exact(rows.iter().map(|row| row.len()).sum())?;
            rows.iter().for_each(|row| bytes.extend_from_slice(row));
            Ok(bytes)
        })?
    }
}
