//! Read-backs: texels from images into memory, at once or when they are needed.

use std::sync::Arc;

use web_time::Instant;

use super::transfer::{halves, is_part_of};
use super::{Purpose, ReadMode, Recorder};
use crate::resource::Progress;
use crate::submit::{Download, MapWait, RowLayout, Step};
use crate::{Aspect, Blit, Device, Error, Fence, Format, Image, Rect};

/// Texels that are on their way from the GPU.
pub struct PendingRead {
    device: Arc<Device>,
    download: Download,
    mapping: MapWait,
    fence: Fence,
}

impl PendingRead {
    /// The texels, as [`Recorder::read_texture`] gives them. It waits if they have yet to arrive.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        let Self { device, download, mapping, fence } = self;
        let has_arrived =
            matches!(fence.progress(), Progress::Passed) || device.queue.wait_for(&fence, Some(Instant::now()));
        if !has_arrived {
            device.gpu.counters.lock().waits += 1;
            device.queue.wait_for(&fence, None);
        }
        mapping.wait_for_callback();
        tight_rows(&device, &download)
    }
}

fn tight_rows(device: &Device, download: &Download) -> Result<Vec<u8>, Error> {
    let _mapped = device.gpu.mappings.read();
    download.read(|rows| {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(rows.iter().map(|row| row.len()).sum())?;
        rows.iter().for_each(|row| bytes.extend_from_slice(row));
        Ok(bytes)
    })?
}

/// As many zeros as a read would give bytes.
pub(super) fn zeros(image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> {
    let rows = RowLayout::of(image.format(), aspect, rect);
    let mut zeros = Vec::new();
    zeros.try_reserve_exact(rows.count * rows.bytes)?;
    zeros.resize(rows.count * rows.bytes, 0);
    Ok(zeros)
}

impl Recorder {
    /// The inverse of [`write_texture`](Self::write_texture). It waits for the GPU, and resolves a multisampled image.
    pub fn read_texture(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> {
        if !is_part_of(image, aspect, rect) {
            return Ok(Vec::new());
        }
        if !matches!(self.read_mode, ReadMode::Waiting) {
            return self.read_without_waiting(image, aspect, rect);
        }
        if !self.device.can_wait() {
            return Err(Error::CannotWait);
        }
        match self.read_through_cache(image, aspect, rect) {
            Err(_) if self.device.awaits_replacement() => zeros(image, aspect, rect),
            texels => texels,
        }
    }

    /// Starts a [`Self::read_texture`] of a part of the image, and flushes. It fails if the device has no room for that.
    pub fn start_read(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<PendingRead, Error> {
        let (download, mapping) = self.record_download(image, aspect, rect)?;
        let fence = self.fence();
        self.flush();
        Ok(PendingRead { device: self.device.clone(), download, mapping, fence })
    }

    pub(super) fn read_from_gpu(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> {
        let rows = RowLayout::of(image.format(), aspect, rect);
        if rows.count > 1 && (rows.count as u64 * rows.pitch as u64) > self.device.gpu.limits.max_buffer_size {
            return self.read_in_halves(image, aspect, rect);
        }
        let (download, _) = self.record_download(image, aspect, rect)?;
        self.finish();
        tight_rows(&self.device, &download)
    }

    /// Reads an area that is larger than the device's largest buffer.
    fn read_in_halves(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> {
        let [lower, upper] = halves(image, aspect, rect);
        let mut texels = self.read_from_gpu(image, aspect, lower)?;
        let upper = self.read_from_gpu(image, aspect, upper)?;
        texels.try_reserve_exact(upper.len())?;
        texels.extend(upper);
        Ok(texels)
    }

    fn record_download(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<(Download, MapWait), Error> {
        let detour = match aspect {
            Aspect::Depth => Format::Depth32Float,
            // wgpu would copy all of the stencil buffer, however little is wanted.
            Aspect::Stencil => Format::R8,
            Aspect::Color if image.samples() > 1 => image.format(),
            Aspect::Color => return self.push_download(image, aspect, rect),
        };
        let Some(scratch) = self.scratch.flat(Purpose::Transfer, detour, rect.size(), 1) else {
            return self.device.take_failure().and(Err(Error::OutOfMemory));
        };
        self.blit(&Blit::new(image, rect, &scratch, scratch.rect(), aspect));
        self.push_download(&scratch, if detour.has(aspect) { aspect } else { Aspect::Color }, scratch.rect())
    }

    fn push_download(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<(Download, MapWait), Error> {
        let download = Download::new(&self.device.gpu, image, aspect, rect)?;
        let (mapping, on_mapped) = MapWait::new();
        self.close_pass();
        self.batch.steps.push(Step::Download(download.clone(), on_mapped));
        Ok((download, mapping))
    }
}
