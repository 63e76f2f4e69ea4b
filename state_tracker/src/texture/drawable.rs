//! A drawable's colour buffer as a texture's image, for `eglBindTexImage`.

use std::sync::Arc;

use super::object::TextureObject;
use super::shape::Shape;
use super::storage::Storage;
use super::target::TextureTarget;
use crate::framebuffer::Drawable;
use crate::pixel::Extent;
use crate::{Context, Result};

/// A texture's hold on a drawable's buffer. Dropping it leaves the texture without images, unless it has new ones.
#[derive(Debug)]
pub struct BoundImage {
    texture: Arc<TextureObject>,
    storage: Storage,
}

impl BoundImage {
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

impl Context {
    /// Makes the back buffer of `drawable`, not a copy of it, the only image of the active unit's 2D texture.
    pub fn bind_tex_image(&mut self, drawable: &Drawable) -> Result<BoundImage> {
        let buffer = drawable.back_buffer(&mut self.recorder)?;
        if buffer.image.texture.description().samples > 1 {
            return Err(invalid_operation!("a multisampled buffer cannot be a texture's image"));
        }
        let [width, height] = buffer.image.size();
        let shape = Shape { format: buffer.format, extent: Extent::new(width, height, 1), border: [0; 3] };
        let storage = Storage::borrowed(buffer.image.texture, shape.extent);
        self.edit_texture(TextureTarget::D2, |texture, recorder, _| {
            texture.levels.borrow(shape, storage.clone());
            texture.texels_changed(recorder, 0, 0)
        })?;
        Ok(BoundImage { texture: self.bound_texture(TextureTarget::D2).clone(), storage })
    }
}
