//! A drawable's buffer as a texture's image, for `eglBindTexImage` and `wglBindTexImageARB`.

use std::sync::Arc;

use afterglow_renderer::Recorder;

use super::{ImageShape, TextureObject, TextureStorage};
use crate::base::Result;
use crate::objects::LogicalBuffer;
use crate::pixel::Extent;

/// A texture's hold on a drawable's buffer. Dropping it leaves the texture without images, unless it has new ones.
#[derive(Debug)]
pub struct BoundImage {
    texture: Arc<TextureObject>,
    storage: TextureStorage,
}

impl BoundImage {
    /// Makes `buffer`, not a copy of it, the only image of `texture`.
    pub(crate) fn new(recorder: &mut Recorder, texture: Arc<TextureObject>, buffer: LogicalBuffer) -> Result<Self> {
        if buffer.image.texture.description().samples > 1 {
            return Err(invalid_operation!("a multisampled buffer cannot be a texture's image"));
        }
        let [width, height] = buffer.image.size();
        let shape = ImageShape { format: buffer.format, extent: Extent::new(width, height, 1), border: [0; 3] };
        let storage = TextureStorage::borrowed(buffer.image.texture, shape.extent);
        texture.edit(|contents| {
            contents.levels.borrow(shape, storage.clone());
            contents.texels_changed(recorder, 0, 0)
        })?;
        Ok(Self { texture, storage })
    }

    /// Whether the texture still has the buffer. Deleting the texture, or giving it another image, releases it.
    pub fn is_held(&self) -> bool {
        !self.texture.is_deleted() && self.texture.lock().levels.borrows(&self.storage)
    }
}

impl Drop for BoundImage {
    fn drop(&mut self) {
        self.texture.edit(|texture| texture.levels.release(&self.storage));
    }
}

/// The buffer of a drawable that a texture is to be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawableSource {
    /// The front buffer.
    Front {
        /// Whether the texture is RGBA, and not RGB.
        with_alpha: bool,
    },
    /// The back buffer.
    Back {
        /// Whether the texture is RGBA, and not RGB.
        with_alpha: bool,
    },
    /// The depth buffer.
    Depth,
}

/// A texture whose images are copies of drawables' buffers.
#[derive(Debug)]
pub struct CopiedImages {
    texture: Arc<TextureObject>,
    /// How many images the texture had been given by then.
    definitions: u64,
}

impl CopiedImages {
    pub(crate) fn of(texture: Arc<TextureObject>) -> Self {
        let definitions = texture.lock().levels.definitions();
        Self { texture, definitions }
    }

    /// Whether the texture still has them. Deleting the texture, or giving it another image, releases them.
    pub fn is_held(&self) -> bool {
        !self.texture.is_deleted() && self.texture.lock().levels.definitions() == self.definitions
    }

    /// Leaves the texture without images, unless it has new ones.
    pub fn release(self) {
        if self.is_held() {
            self.texture.edit(|texture| texture.levels.clear());
        }
    }
}
