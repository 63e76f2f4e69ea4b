//! Moving texels between memory and images.

use super::{Purpose, Recorder};
use crate::submit::{Download, RowLayout, Step, Upload};
use crate::{Aspect, Blit, Error, Format, Image, Rect, TextureDescription};

/// Whether `rect` holds some of `image`'s data, and nothing else. Blocks may reach past the edge.
fn is_part_of(image: &Image, aspect: Aspect, rect: Rect) -> bool {
    let extent = image.copy_extent(image.rect());
    image.format().has(aspect) && !rect.is_empty() && Rect::sized([extent.width, extent.height]).contains(rect)
}

/// The lower and the upper half of the rows of `rect`, which are rows of blocks in a compressed image.
fn halves(image: &Image, aspect: Aspect, rect: Rect) -> [Rect; 2] {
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
            let step = self.stage(image, aspect, rect, data)?;
            self.push_step(step, None, Some(&image.texture));
            return Ok(());
        };
        let description = TextureDescription::flat(format, rect.size());
        let scratch = self.scratch.try_texture(Purpose::Transfer, &description)?.image(0, 0);
        let step = self.stage(&scratch, Aspect::Color, scratch.rect(), data)?;
        self.batch.steps.push(step);
        self.blit_unflushed(&Blit::new(&scratch, scratch.rect(), image, rect, aspect));
        Ok(())
    }

    /// Like [`write_texture`](Self::write_texture), for colours that no draw since the last flush reads or writes,
    /// such as a new entry in an atlas. It ends the pass only if memory is short.
    pub fn write_unused_texels(&mut self, image: &Image, rect: Rect, data: &[u8]) {
        if is_part_of(image, Aspect::Color, rect) {
            self.make_room();
            match self.stage(image, Aspect::Color, rect, data) {
                Ok(step) => self.batch.steps.push(step),
                Err(_) => self.write_texture(image, Aspect::Color, rect, data),
            }
        }
    }

    /// The inverse of [`write_texture`](Self::write_texture). It waits for the GPU, and resolves a multisampled image.
    pub fn read_texture(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> {
        if !is_part_of(image, aspect, rect) {
            return Ok(Vec::new());
        }
        let rows = RowLayout::of(image.format(), aspect, rect);
        if rows.count > 1 && (rows.count as u64 * rows.pitch as u64) > self.device.gpu.limits.max_buffer_size {
            return self.read_in_halves(image, aspect, rect);
        }
        match self.read_from_gpu(image, aspect, rect) {
            Err(_) if self.device.awaits_replacement() => {
                let mut zeros = Vec::new();
                zeros.try_reserve_exact(rows.count * rows.bytes)?;
                zeros.resize(rows.count * rows.bytes, 0);
                Ok(zeros)
            }
            texels => texels,
        }
    }

    /// Reads an area that is larger than the device's largest buffer.
    fn read_in_halves(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> {
        let [lower, upper] = halves(image, aspect, rect);
        let mut texels = self.read_texture(image, aspect, lower)?;
        let upper = self.read_texture(image, aspect, upper)?;
        texels.try_reserve_exact(upper.len())?;
        texels.extend(upper);
        Ok(texels)
    }

    fn read_from_gpu(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> {
        let detour = match aspect {
            Aspect::Depth => Format::Depth32Float,
            // wgpu would copy all of the stencil buffer, however little is wanted.
            Aspect::Stencil => Format::R8,
            Aspect::Color if image.samples() > 1 => image.format(),
            Aspect::Color => return self.download(image, aspect, rect),
        };
        let Some(scratch) = self.scratch.flat(Purpose::Transfer, detour, rect.size(), 1) else {
            return self.device.take_failure().and(Err(Error::OutOfMemory));
        };
        self.blit(&Blit::new(image, rect, &scratch, scratch.rect(), aspect));
        self.download(&scratch, if detour.has(aspect) { aspect } else { Aspect::Color }, scratch.rect())
    }

    /// Puts `data` in the texel stream, and returns the step that takes it from there.
    fn stage(&mut self, image: &Image, aspect: Aspect, rect: Rect, data: &[u8]) -> Result<Step, Error> {
        let rows = RowLayout::of(image.format(), aspect, rect);
        let offset = self.batch.streams.texels.push(&rows, data)?;
        Ok(Step::Upload(Upload { image: image.clone(), aspect, rect, offset: offset as u64, pitch: rows.pitch as u32 }))
    }

    /// Copies `rect` out of the GPU.
    fn download(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> {
        let download = Download::new(&self.device.gpu, image, aspect, rect)?;
        self.close_pass();
        self.batch.steps.push(Step::Download(download.clone()));
        self.finish();
        let _mapped = self.device.gpu.mappings.read();
        download.read(|rows| {
            let mut bytes = Vec::new();
            bytes.try_reserve_exact(rows.iter().map(|row| row.len()).sum())?;
            rows.iter().for_each(|row| bytes.extend_from_slice(row));
            Ok(bytes)
        })?
    }
}
