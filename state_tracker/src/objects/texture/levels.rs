//! The images of one texture.
//!
//! GL defines each image by itself, in any order and at any size, while the GPU needs a whole mipmap in one texture.
//! So an image goes into whichever storage of its texture's other images has room for it, or else into a new one.
//! Before a texture is sampled, [`Levels::gather`] copies the images that lie apart into one storage, on the GPU. A
//! storage lives for as long as an image lies in it.

use std::ops::Range;
use std::sync::Arc;

use afterglow_renderer::{Aspect, Device, Format, Light, Recorder, Texture, Usage};

use super::{Border, ImageShape, Palette, StorageRequest, TargetRules, TextureImage, TextureStorage, TextureTarget};
use crate::base::Result;
use crate::objects::background;
use crate::pixel::blocks::BLOCK_SIDE;
use crate::pixel::{BaseFormat, InternalFormat};

#[derive(Debug)]
pub(crate) struct Levels {
    target: TextureTarget,
    /// In order of level, and within a level in order of face.
    images: Vec<Option<TextureImage>>,
    /// Counts the times that an image changed its shape, its place or its border.
    changes: u64,
    /// Counts the times that an image was defined, even as it was before.
    definitions: u64,
    /// Set while the only image lies in a drawable's buffer.
    borrowed: Option<TextureStorage>,
    /// What storages are made for. Most textures are only ever uploaded to.
    usage: Usage,
    /// The components of the palette that was last applied.
    palette_base: BaseFormat,
}

impl Levels {
    pub(super) fn new(target: TextureTarget) -> Self {
        Self {
            target,
            images: Vec::new(),
            changes: 0,
            definitions: 0,
            borrowed: None,
            usage: Usage::Sampled,
            palette_base: BaseFormat::Rgba,
        }
    }

    /// The components that lookups find in an image of `format`.
    pub(super) fn sampled_base(&self, format: InternalFormat) -> BaseFormat {
        if format.index_bits().is_some() { self.palette_base } else { format.base() }
    }

    /// Gives every paletted image the colours of `palette`, and says whether any has changed.
    pub(super) fn apply_palette(&mut self, recorder: &mut Recorder, palette: &Arc<Palette>) -> Result<bool> {
        let mut has_changed = false;
        for image in self.images.iter_mut().flatten() {
            let is_new = image.apply_palette(recorder, palette)?;
            has_changed |= is_new;
            // Draws read a border from a table that must now be made again.
            self.changes += u64::from(is_new && !image.border.is_empty());
        }
        self.changes += u64::from(self.palette_base != palette.format.base());
        self.palette_base = palette.format.base();
        Ok(has_changed)
    }

    pub(super) fn changes(&self) -> u64 {
        self.changes
    }

    pub(super) fn definitions(&self) -> u64 {
        self.definitions
    }

    /// Notes that the GPU will draw to the images. Those that lie in a storage which is not made for that leave it when
    /// they are next [gathered](Self::gather).
    pub fn expect_drawing(&mut self) {
        if self.usage != Usage::Drawn {
            self.usage = Usage::Drawn;
            self.changes += 1;
        }
    }

    /// Gets an image ready for a copy from the framebuffer. Where no call can wait for the pixels to compress them, a
    /// compressed image is decoded, so that the GPU can draw them.
    pub fn expect_copy(&mut self, recorder: &mut Recorder, face: u32, level: u32) -> Result {
        self.expect_drawing();
        let Some(shape) = self.get(face, level).map(|image| image.shape) else { return Ok(()) };
        let device = recorder.device();
        if device.can_wait() || !shape.format.is_compressed() || shape.extent.is_empty() {
            return Ok(());
        }
        let request = self.mipmap_request(shape.format.gpu_format(device), shape, &(level..level + 1));
        let storage = self.find_or_create_storage(device, request, request.levels)?;
        self.move_image(recorder, face, level, &storage)
    }

    /// Frees every image.
    pub fn clear(&mut self) {
        self.images.clear();
        self.borrowed = None;
        self.changes += 1;
    }

    pub fn get(&self, face: u32, level: u32) -> Option<&TextureImage> {
        self.images.get(self.index(face, level))?.as_ref()
    }

    /// Runs `write` on an image, if it is defined.
    pub fn edit(&mut self, face: u32, level: u32, write: impl FnOnce(&mut TextureImage) -> Result) -> Result {
        let index = self.index(face, level);
        let Some(Some(image)) = self.images.get_mut(index) else { return Ok(()) };
        let written = write(image);
        // Writing texels is usually no change that a draw has to know of. But new blocks can make a compressed image
        // lose its place, and draws read a border from a table that must now be made again.
        if image.place().is_none() || !image.border.is_empty() {
            self.changes += 1;
        }
        written
    }

    /// Whether `recorder` has work that is not flushed, and that reads or writes any of the images.
    pub fn are_used_by(&self, recorder: &Recorder) -> bool {
        let places = self.images.iter().flatten().flat_map(|image| [image.place(), image.border.place()]);
        places.flatten().any(|place| recorder.uses(place.storage.texture()))
    }

    fn index(&self, face: u32, level: u32) -> usize {
        (level as usize).saturating_mul(self.target.faces() as usize).saturating_add(face as usize)
    }

    /// Defines an image with unspecified texels, and says whether it differs from the one that it replaces.
    /// If the texture is expected to be `mipmapped`, a new storage gets the smaller levels too, to save a later copy.
    pub(super) fn define(
        &mut self,
        recorder: &Recorder,
        face: u32,
        level: u32,
        shape: ImageShape,
        mipmapped: bool,
    ) -> Result<bool> {
        self.definitions += 1;
        if let Some(storage) = self.borrowed.clone() {
            self.release(&storage);
        }
        if self.get(face, level).is_some_and(|image| image.shape == shape) {
            return Ok(false);
        }
        let device = recorder.device();
        let place = if shape.extent.is_empty() || shape.format.block_format().is_some() {
            None
        } else {
            let format = shape.format.gpu_format(device);
            let needed = StorageRequest { format, level, levels: 1, extent: shape.extent, usage: self.usage };
            let levels = if mipmapped || level > 0 { self.target.mipmap_levels(shape.extent) } else { 1 };
            let place = self.find_or_create_storage(device, needed, levels)?.place(face, level);
            place.reset_backup(recorder, background(shape.format));
            Some(place)
        };
        self.insert(face, level, TextureImage::new(shape, place)?);
        Ok(true)
    }

    /// Replaces every image with one that lies in a drawable's buffer.
    pub(super) fn borrow(&mut self, shape: ImageShape, storage: TextureStorage) {
        self.images.clear();
        self.insert(0, 0, TextureImage::in_place(shape, storage.place(0, 0)));
        self.borrowed = Some(storage);
    }

    pub(super) fn borrows(&self, storage: &TextureStorage) -> bool {
        self.borrowed.as_ref() == Some(storage)
    }

    /// Frees every image, if `storage` is still borrowed.
    pub(super) fn release(&mut self, storage: &TextureStorage) {
        if self.borrows(storage) {
            self.clear();
        }
    }

    fn insert(&mut self, face: u32, level: u32, image: TextureImage) {
        let index = self.index(face, level);
        if self.images.len() <= index {
            self.images.resize_with(index + 1, || None);
        }
        self.images[index] = Some(image);
        self.changes += 1;
    }

    /// A storage of this texture's that has what is `needed`, or else a new one of `levels` levels.
    fn find_or_create_storage(&self, device: &Device, needed: StorageRequest, levels: u32) -> Result<TextureStorage> {
        let mut in_use = self.images.iter().flatten().filter_map(|image| Some(&image.place()?.storage));
        match in_use.find(|storage| storage.satisfies(needed)) {
            Some(storage) => Ok(storage.clone()),
            None => TextureStorage::new(device, self.target, StorageRequest { levels, ..needed }),
        }
    }

    /// The request for a storage of `levels`, the first of which has the shape `base`.
    fn mipmap_request(&self, format: Format, base: ImageShape, levels: &Range<u32>) -> StorageRequest {
        let usage = if format.is_compressed() { Usage::Sampled } else { self.usage };
        StorageRequest { format, level: levels.start, levels: levels.len() as u32, extent: base.extent, usage }
    }

    /// The shape that all faces have at `level`, if they agree and it is not empty: cube completeness.
    pub fn common_shape(&self, level: u32) -> Option<ImageShape> {
        let shape = self.get(0, level)?.shape;
        let agrees = |face| self.get(face, level).is_some_and(|image| image.shape.matches(&shape));
        (!shape.extent.is_empty() && (1..self.target.faces()).all(agrees)).then_some(shape)
    }

    /// Whether `levels` shrink from `base`, the shape of the first, as section 3.8.10 requires.
    pub(super) fn is_mipmap(&self, base: ImageShape, levels: Range<u32>) -> bool {
        levels.zip(0..).all(|(level, below)| {
            self.common_shape(level).is_some_and(|shape| shape.matches(&base.minified(self.target, below)))
        })
    }

    /// Brings all the images of a mipmap into one storage.
    pub(super) fn gather(
        &mut self,
        recorder: &mut Recorder,
        base: ImageShape,
        levels: Range<u32>,
    ) -> Result<TextureStorage> {
        let images = self.index(0, levels.start)..self.index(0, levels.end);
        let device = recorder.device();
        let format = self.native_format(device, base, images).unwrap_or_else(|| base.format.gpu_format(device));
        let request = self.mipmap_request(format, base, &levels);
        let storage = self.find_or_create_storage(device, request, request.levels)?;
        for level in levels {
            for face in 0..self.target.faces() {
                self.move_image(recorder, face, level, &storage)?;
            }
        }
        Ok(storage)
    }

    /// The table of the border texels of a mipmap.
    pub(super) fn border_table(
        &self,
        recorder: &mut Recorder,
        base: ImageShape,
        levels: Range<u32>,
    ) -> Result<Texture> {
        let images = &self.images[self.index(0, levels.start)..self.index(0, levels.end)];
        Border::table(
            self.target,
            base,
            &images.iter().flatten().map(|image| &image.border).collect::<Vec<_>>(),
            recorder,
        )
    }

    /// The block format in which the GPU can hold all of `images` without their being decoded.
    fn native_format(&self, device: &Device, base: ImageShape, images: Range<usize>) -> Option<Format> {
        let whole_blocks =
            base.extent.width.is_multiple_of(BLOCK_SIDE) && base.extent.height.is_multiple_of(BLOCK_SIDE);
        if !whole_blocks {
            return None;
        }
        let mut format = None;
        for image in self.images[images].iter().flatten() {
            format = match image.place().map(|place| place.storage.format()) {
                // Its blocks were checked when they were uploaded.
                Some(stored) if stored.is_compressed() => Some(stored),
                _ => Some(image.native_blocks(device)?),
            };
        }
        format
    }

    fn move_image(&mut self, recorder: &mut Recorder, face: u32, level: u32, storage: &TextureStorage) -> Result {
        let index = self.index(face, level);
        let Some(image) = &mut self.images[index] else { return Ok(()) };
        let has_moved = image.move_to(recorder, storage.place(face, level))?;
        if has_moved {
            self.changes += 1;
        }
        Ok(())
    }

    /// Replaces the rest of `levels` with reductions of the first, whose shape is `base` (section 3.8.8).
    pub(super) fn generate(
        &mut self,
        recorder: &mut Recorder,
        base: ImageShape,
        faces: Range<u32>,
        levels: Range<u32>,
        light: Light,
    ) -> Result {
        self.expect_drawing();
        let request = self.mipmap_request(base.format.gpu_format(recorder.device()), base, &levels);
        let storage = self.find_or_create_storage(recorder.device(), request, request.levels)?;
        for face in faces.clone() {
            self.move_image(recorder, face, levels.start, &storage)?;
        }
        let [_, _, layers_per_face] = self.target.in_storage(base.extent.into());
        let layers = faces.start..faces.end * layers_per_face;
        let stored_levels = storage.level(levels.start)..storage.level(levels.end);
        recorder.generate_mipmaps(storage.texture(), stored_levels, layers, light);

        for (level, below) in levels.zip(0..).skip(1) {
            let shape = base.minified(self.target, below);
            for face in faces.clone() {
                let place = storage.place(face, level);
                let is_unchanged = |image: &TextureImage| {
                    image.shape == shape
                        && !image.has_indices()
                        && image.place().is_some_and(|old| old.storage == storage)
                };
                let above = self.get(face, level - 1).expect("each level is made after the one above");
                if above.has_stale_blocks() {
                    let mut image = TextureImage::new(shape, Some(place))?;
                    image.note_drawn(shape.whole());
                    self.insert(face, level, image);
                } else if let Some(codec) = shape.format.block_format() {
                    let read = recorder.device().can_wait().then(|| place.read(recorder, Aspect::Color)).transpose()?;
                    // A lost device has given zeros, and these blocks are all that the level will ever be made from.
                    let texels = match read.filter(|_| !recorder.device().awaits_replacement()) {
                        Some(texels) => texels,
                        None => codec.reduce(&above.blocks(recorder)?, above.shape.extent)?,
                    };
                    let blocks = codec.compress(&texels, shape.extent)?;
                    let mut image = TextureImage::new(shape, None)?;
                    image.write_blocks(recorder, shape.whole(), &blocks);
                    self.insert(face, level, image);
                } else if !above.border.is_empty() {
                    let mut image = TextureImage::in_place(shape, place);
                    image.border = above.border.reduced(recorder, self.target, shape)?;
                    self.insert(face, level, image);
                } else if !self.get(face, level).is_some_and(is_unchanged) {
                    self.insert(face, level, TextureImage::in_place(shape, place));
                }
            }
        }
        Ok(())
    }
}
