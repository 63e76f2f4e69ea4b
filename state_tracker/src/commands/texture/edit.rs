//! What the commands that change a texture have in common: finding its image, and ordering the change.

use afterglow_renderer::Recorder;

use crate::base::{Enumerant, Result};
use crate::commands::Context;
use crate::objects::texture::{ImageShape, ImageTarget, Region, TextureContents, TextureImage, TextureTarget};
use crate::pixel::{Extent, PixelTransfer};
use crate::state::Dirty;

/// Where a texture's new texels come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TexelOrigin {
    /// The program's memory, or a buffer object.
    Memory,
    /// The texture's own base level.
    BaseLevel,
    /// The read framebuffer, to which this context may still have draws on their way.
    Framebuffer,
}

/// An image of the texture that is bound, whose target and level have been checked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ImageIndex {
    pub target: ImageTarget,
    pub level: u32,
}

impl Context {
    /// Checks the target and the level of a command for images of `dimensions` dimensions.
    pub(crate) fn image_index(&self, target: ImageTarget, level: i32, dimensions: usize) -> Result<ImageIndex> {
        target.require_dimensions(dimensions)?;
        Ok(ImageIndex { target, level: target.check_level(level, &self.device)? })
    }

    /// The shape of an image or a proxy, if it is defined.
    pub(crate) fn shape(&self, ImageIndex { target, level }: ImageIndex) -> Option<ImageShape> {
        match target.proxy {
            true => self.objects.textures.proxies.get(&(target.texture, level)).copied(),
            false => Some(self.bound_texture(target.texture).lock().levels.get(target.face, level)?.shape),
        }
    }

    /// Checks the region of a subimage command against the image that it is to change.
    pub(super) fn region(&self, index: ImageIndex, offset: [i32; 3], size: Extent) -> Result<(ImageShape, Region)> {
        index.target.require_texels()?;
        let undefined = || invalid_operation!("level {} of {} is not defined", index.level, index.target.name());
        let shape = self.shape(index).ok_or_else(undefined)?;
        let region = shape.region(offset, size)?;
        // A region of a compressed image has to be whole blocks, unless it starts at the image's corner. Then it may
        // end inside a block, whose other texels become undefined.
        if offset[..2] != [0; 2] {
            shape.require_blocks(region)?;
        }
        Ok((shape, region))
    }

    /// Defines a proxy image. One that is too large is no error, and becomes undefined instead (section 3.8.11).
    pub(super) fn define_proxy(&mut self, ImageIndex { target, level }: ImageIndex, shape: ImageShape) {
        match shape.require_room(target.texture, level, &self.device) {
            Ok(()) => self.objects.textures.proxies.insert((target.texture, level), shape),
            Err(_) => self.objects.textures.proxies.remove(&(target.texture, level)),
        };
    }

    /// Defines an image and runs `write` on it. Unless `write` `fills` all of it, a new image is cleared first.
    pub(super) fn define_image(
        &mut self,
        ImageIndex { target, level }: ImageIndex,
        shape: ImageShape,
        origin: TexelOrigin,
        fills: bool,
        write: impl FnOnce(&mut TextureImage, &mut Recorder, &PixelTransfer) -> Result,
    ) -> Result {
        self.edit_texels(target.texture, origin, |texture, recorder, transfer| {
            // An image with no texels is usually about to be attached, and clearing it is a pass.
            if !fills || origin == TexelOrigin::Framebuffer {
                texture.levels.expect_drawing();
            }
            let is_new = texture.define(recorder, target.face, level, shape)?;
            if origin == TexelOrigin::Framebuffer {
                texture.levels.expect_copy(recorder, target.face, level)?;
            }
            texture.levels.edit(target.face, level, |image| {
                if is_new && !fills {
                    image.blank(recorder);
                }
                write(image, recorder, transfer)
            })?;
            texture.texels_changed(recorder, target.face, level)
        })
    }

    /// Runs `write` on an image that is defined.
    pub(super) fn edit_image(
        &mut self,
        ImageIndex { target, level }: ImageIndex,
        origin: TexelOrigin,
        write: impl FnOnce(&mut TextureImage, &mut Recorder, &PixelTransfer) -> Result,
    ) -> Result {
        self.edit_texels(target.texture, origin, |texture, recorder, transfer| {
            if origin == TexelOrigin::Framebuffer {
                texture.levels.expect_copy(recorder, target.face, level)?;
            }
            texture.levels.edit(target.face, level, |image| write(image, recorder, transfer))?;
            texture.texels_changed(recorder, target.face, level)
        })
    }

    /// Changes the texture that the active unit has bound to `target`.
    pub(super) fn edit_texture(
        &mut self,
        target: TextureTarget,
        edit: impl FnOnce(&mut TextureContents, &mut Recorder, &PixelTransfer) -> Result,
    ) -> Result {
        let texture = self.objects.textures.bound(self.state.texturing.active.index(), target);
        let generation = texture.generation();
        let result = texture.edit(|contents| edit(contents, self.drawer.recorder(), &self.state.pixel.transfer));
        if texture.generation() != generation || self.objects.samplers.follow_texels() {
            self.dirty |= Dirty::TEXTURES;
        }
        // A context that only loads textures for others may never flush.
        self.follow_device();
        result
    }

    /// [`Self::edit_texture`], for a change that gives the texture texels from `origin`.
    ///
    /// Programs that load textures on a second context often never call `glFlush` there, because Mesa carries out
    /// uploads at once. So if another context could see the texture, the change is [published](Recorder::publish) ahead
    /// of this context's batch, unless it has to come after something in that batch.
    pub(super) fn edit_texels(
        &mut self,
        target: TextureTarget,
        origin: TexelOrigin,
        edit: impl FnOnce(&mut TextureContents, &mut Recorder, &PixelTransfer) -> Result,
    ) -> Result {
        let may_publish = origin != TexelOrigin::Framebuffer && self.shares_objects();
        self.edit_texture(target, |contents, recorder, transfer| {
            if may_publish && !contents.levels.are_used_by(recorder) {
                recorder.publish(|recorder| edit(contents, recorder, transfer))
            } else {
                edit(contents, recorder, transfer)
            }
        })
    }
}
