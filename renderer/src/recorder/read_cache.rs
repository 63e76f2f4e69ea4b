//! Answers many small reads of an image that stays the same from one read of all of it.
//!
//! Programs read one depth for each lens flare or label, and each read from the GPU is a wait.

use super::Recorder;
use crate::resource::ImageVersion;
use crate::submit::RowLayout;
use crate::{Aspect, Error, Image, Rect};

/// A read of more texels than this is worth its own wait.
const LARGEST_SMALL_READ: u32 = 64 * 64;
/// Reading about this many texels takes as long as a wait does.
const TEXELS_FOR_A_WAIT: u32 = 1 << 20;
/// A program may take turns between colours, depths and stencil indices.
const MOST_IMAGES: usize = 3;

/// The images that have had small reads since the GPU was last given anything else to do.
#[derive(Default)]
pub(super) struct ReadCache {
    /// The device's count of batches after the last of those reads. Another recorder's batch may change any image.
    submitted: u64,
    images: Vec<ReadImage>,
}

struct ReadImage {
    version: ImageVersion,
    aspect: Aspect,
    /// The small reads of it that have gone to the GPU.
    reads: u32,
    /// All of it, once those have cost as much as reading that.
    texels: Option<Vec<u8>>,
}

impl ReadCache {
    pub fn clear(&mut self) {
        self.images.clear();
    }
}

impl Recorder {
    pub(super) fn read_through_cache(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> {
        let is_small = rect.width.saturating_mul(rect.height) <= LARGEST_SMALL_READ && !image.format().is_compressed();
        // The program can draw to the textures of its own device at any time.
        if !is_small || self.device.gpu.is_borrowed() {
            return self.read_from_gpu(image, aspect, rect);
        }
        let mut known = self.take_cached(image, aspect);
        let [width, height] = image.size();
        if known.texels.is_none() && known.reads > width.saturating_mul(height) / TEXELS_FOR_A_WAIT {
            known.texels = self.read_from_gpu(image, aspect, image.rect()).ok();
        }
        let texels = match &known.texels {
            Some(whole) => part_of(whole, image, aspect, rect),
            None => self.read_from_gpu(image, aspect, rect)?,
        };
        known.reads = known.reads.saturating_add(1);
        self.read_cache.submitted = self.device.queue.submitted();
        self.read_cache.images.truncate(MOST_IMAGES - 1);
        self.read_cache.images.insert(0, known);
        Ok(texels)
    }

    /// What is known of an image as it is now.
    fn take_cached(&mut self, image: &Image, aspect: Aspect) -> ReadImage {
        // A pass's writes are counted when it ends.
        if self.pass.as_ref().is_some_and(|pass| pass.changes(&image.texture)) {
            self.close_pass();
        }
        let has_published = !self.device.queue.published.lock().is_empty();
        let cache = &mut self.read_cache;
        if has_published || cache.submitted != self.device.queue.submitted() {
            cache.clear();
        }
        let version = image.version();
        match cache.images.iter().position(|known| known.version == version && known.aspect == aspect) {
            Some(place) => cache.images.remove(place),
            None => ReadImage { version, aspect, reads: 0, texels: None },
        }
    }
}

/// The texels of `rect`, out of those of the `whole` image.
fn part_of(whole: &[u8], image: &Image, aspect: Aspect, rect: Rect) -> Vec<u8> {
    let pitch = RowLayout::of(image.format(), aspect, image.rect()).bytes;
    let start = rect.x as usize * image.format().transfer_bytes(aspect) as usize;
    let length = RowLayout::of(image.format(), aspect, rect).bytes;
    let rows = whole.chunks(pitch).skip(rect.y as usize).take(rect.height as usize);
    rows.map(|row| &row[start..start + length]).collect::<Vec<_>>().concat()
}
