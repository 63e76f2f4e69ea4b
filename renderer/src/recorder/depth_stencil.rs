//! Drawing to depth and stencil buffers that are different images, where wgpu takes only one.
//!
//! A pass draws to a scratch image that has both, and its contents are copied out afterwards. They are copied in only
//! if something else has changed the buffer since. That saves work, and it keeps the depths exact from pass to pass,
//! where a round trip through a 16-bit buffer would make a second pass over the same polygons fail `GL_LEQUAL`.

use super::{Purpose, Recorder};
use crate::resource::ImageVersion;
use crate::{Aspect, Blit, Image};

/// The two buffers, and the image that stands in for them.
pub(super) struct Combined {
    pub image: Image,
    buffers: [(Aspect, Image); 2],
}

/// The versions of the depth and the stencil buffer that a scratch image holds.
pub(super) type Mirrored = [ImageVersion; 2];

impl Recorder {
    /// An image of `size` that holds the contents of both buffers.
    pub(super) fn combine(&mut self, depth: &Image, stencil: &Image, size: [u32; 2]) -> Option<Combined> {
        let purpose = Purpose::DepthStencil(depth.texture.id());
        let format = self.device.nearest_format(depth.format().with_stencil());
        let image = self.scratch.flat(purpose, format, size, depth.samples())?;
        let buffers = [(Aspect::Depth, depth.clone()), (Aspect::Stencil, stencil.clone())];
        // The pass may change the image, and `separate` says what it holds then.
        let mirrored = self.scratch.mirrored(&image).and_then(Option::take);
        for (nth, (aspect, buffer)) in buffers.iter().enumerate() {
            if mirrored.map(|versions| versions[nth]) != Some(buffer.version()) {
                self.blit_unflushed(&Blit::new(buffer, image.rect(), &image, image.rect(), *aspect));
            }
        }
        Some(Combined { image, buffers })
    }

    /// Gives each buffer its part of the image back, if the pass has drawn anything.
    pub(super) fn separate(&mut self, Combined { image, buffers }: Combined, has_changed: bool) {
        for (aspect, buffer) in buffers.iter().filter(|_| has_changed) {
            self.blit_unflushed(&Blit::new(&image, image.rect(), buffer, image.rect(), *aspect));
        }
        if let Some(mirrored) = self.scratch.mirrored(&image) {
            *mirrored = Some(buffers.map(|(_, buffer)| buffer.version()));
        }
    }
}
