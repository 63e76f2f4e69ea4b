//! The images of one texture.
//!
//! GL defines each image by itself, in any order and at any size, while the GPU needs a whole mipmap in one texture.
//! So an image goes into whichever storage of its texture's other images has room for it, or else into a new one.
//! Before a texture is sampled, [`Levels::gather`] copies any strays to the others, on the GPU. A storage lives for
//! as long as an image lies in it.

use std::ops::Range;

use afterglow_renderer::{Aspect, Device, Format, Recorder, Texture};

use super::{Border, ImageShape, Room, TargetRules, TextureImage, TextureStorage, TextureTarget};
use crate::base::Result;
use crate::pixel::s3tc::BLOCK_SIDE;

#[derive(Debug)]
pub(crate) struct Levels {
    target: TextureTarget,
    /// Level after level, and within one face after face.
    images: Vec<Option<TextureImage>>,
    /// Counts the times that an image changed its shape, its place or its border.
    changes: u64,
    /// Set while the only image lies in a drawable's buffer.
    borrowed: Option<TextureStorage>,
}

impl Levels {
    pub fn new(target: TextureTarget) -> Self {
        Self { target, images: Vec::new(), changes: 0, borrowed: None }
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    pub fn get(&self, face: u32, level: u32) -> Option<&TextureImage> {
        self.images.get(self.index(face, level))?.as_ref()
    }

    /// Runs `write` on an image, if it is defined.
    pub fn edit(&mut self, face: u32, level: u32, write: impl FnOnce(&mut TextureImage) -> Result) -> Result {
        let index = self.index(face, level);
        let Some(Some(image)) = self.images.get_mut(index) else { return Ok(()) };
        let written = write(image);
        // New blocks can oust a compressed image from its storage, and draws read a copy of a border.
        self.changes += u64::from(image.slot().is_none() || !image.border.is_empty());
        written
    }

    /// Whether `recorder` has work that is not flushed, and that reads or writes any of the images.
    pub fn are_used_by(&self, recorder: &Recorder) -> bool {
        self.images.iter().flatten().filter_map(TextureImage::slot).any(|slot| recorder.uses(slot.storage.texture()))
    }

    fn index(&self, face: u32, level: u32) -> usize {
        (level as usize).saturating_mul(self.target.faces() as usize).saturating_add(face as usize)
    }

    /// Defines an image with unspecified texels, and says whether it differs from the one that it replaces.
    /// New storage gets room for the levels below if the texture looks like being `mipmapped`.
    pub fn define(
        &mut self,
        device: &Device,
        face: u32,
        level: u32,
        shape: ImageShape,
        mipmapped: bool,
    ) -> Result<bool> {
        if let Some(storage) = self.borrowed.clone() {
            self.release(&storage);
        }
        if self.get(face, level).is_some_and(|image| image.shape == shape) {
            return Ok(false);
        }
        let slot = if shape.extent.is_empty() || shape.format.s3tc().is_some() {
            None
        } else {
            let needed = Room { format: shape.format.storage(device), level, levels: 1, extent: shape.extent };
            let levels = if mipmapped || level > 0 { self.target.mipmap_levels(shape.extent) } else { 1 };
            Some(self.storage(device, needed, levels)?.slot(face, level))
        };
        self.insert(face, level, TextureImage::new(shape, slot)?);
        Ok(true)
    }

    /// Replaces every image with one that lies in a drawable's buffer.
    pub fn borrow(&mut self, shape: ImageShape, storage: TextureStorage) {
        self.images.clear();
        self.insert(0, 0, TextureImage::in_slot(shape, storage.slot(0, 0)));
        self.borrowed = Some(storage);
    }

    pub fn borrows(&self, storage: &TextureStorage) -> bool {
        self.borrowed.as_ref() == Some(storage)
    }

    /// Frees every image, if `storage` is still borrowed.
    pub fn release(&mut self, storage: &TextureStorage) {
        if self.borrowed.take_if(|borrowed| borrowed == storage).is_some() {
            self.images.clear();
            self.changes += 1;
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

    /// A storage in use that has the room `needed`, or else a new one of `levels` levels.
    fn storage(&self, device: &Device, needed: Room, levels: u32) -> Result<TextureStorage> {
        let mut in_use = self.images.iter().flatten().filter_map(|image| Some(&image.slot()?.storage));
        match in_use.find(|storage| storage.offers(needed)) {
            Some(storage) => Ok(storage.clone()),
            None => TextureStorage::new(device, self.target, Room { levels, ..needed }),
        }
    }

    /// The shape that all faces have at `level`, if they agree and it is not empty: cube completeness.
    pub fn common_shape(&self, level: u32) -> Option<ImageShape> {
        let shape = self.get(0, level)?.shape;
        let agrees = |face| self.get(face, level).is_some_and(|image| image.shape.matches(&shape));
        (!shape.extent.is_empty() && (1..self.target.faces()).all(agrees)).then_some(shape)
    }

    /// Whether `levels` shrink from `base`, the shape of the first, as section 3.8.10 requires.
    pub fn is_mipmap(&self, base: ImageShape, levels: Range<u32>) -> bool {
        levels.zip(0..).all(|(level, below)| {
            self.common_shape(level).is_some_and(|shape| shape.matches(&base.minified(self.target, below)))
        })
    }

    /// Brings all the images of a mipmap into one storage.
    pub fn gather(&mut self, recorder: &mut Recorder, base: ImageShape, levels: Range<u32>) -> Result<TextureStorage> {
        let images = self.index(0, levels.start)..self.index(0, levels.end);
        let device = recorder.device();
        let format = self.block_format(device, base, images).unwrap_or_else(|| base.format.storage(device));
        let room = Room { format, level: levels.start, levels: levels.len() as u32, extent: base.extent };
        let storage = self.storage(device, room, room.levels)?;
        for level in levels {
            (0..self.target.faces()).try_for_each(|face| self.move_image(recorder, face, level, &storage))?;
        }
        Ok(storage)
    }

    /// The table of the border texels of a mipmap.
    pub fn border_table(&self, recorder: &mut Recorder, base: ImageShape, levels: Range<u32>) -> Result<Texture> {
        let images = &self.images[self.index(0, levels.start)..self.index(0, levels.end)];
        Border::table(base, &images.iter().flatten().map(|image| &image.border).collect::<Vec<_>>(), recorder)
    }

    /// The block format in which the GPU can hold all of `images` without their being decoded.
    fn block_format(&self, device: &Device, base: ImageShape, images: Range<usize>) -> Option<Format> {
        let whole_blocks =
            base.extent.width.is_multiple_of(BLOCK_SIDE) && base.extent.height.is_multiple_of(BLOCK_SIDE);
        let native = |image: &TextureImage| match image.slot().map(|slot| slot.storage.format()) {
            Some(format) if format.is_compressed() => Some(format),
            _ => image.native_blocks(device),
        };
        self.images[images].iter().flatten().map(native).reduce(Option::and).flatten().filter(|_| whole_blocks)
    }

    fn move_image(&mut self, recorder: &mut Recorder, face: u32, level: u32, storage: &TextureStorage) -> Result {
        let index = self.index(face, level);
        if let Some(image) = &mut self.images[index] {
            self.changes += u64::from(image.move_to(recorder, storage.slot(face, level))?);
        }
        Ok(())
    }

    /// Replaces the rest of `levels` with reductions of the first, whose shape is `base` (section 3.8.8).
    pub fn generate(
        &mut self,
        recorder: &mut Recorder,
        base: ImageShape,
        faces: Range<u32>,
        levels: Range<u32>,
    ) -> Result {
        let format = base.format.storage(recorder.device());
        let room = Room { format, level: levels.start, levels: levels.len() as u32, extent: base.extent };
        let storage = self.storage(recorder.device(), room, room.levels)?;
        faces.clone().try_for_each(|face| self.move_image(recorder, face, levels.start, &storage))?;

        let layers = faces.start..faces.end * self.target.in_storage(base.extent.into())[2];
        recorder.generate_mipmaps(storage.texture(), storage.level(levels.start)..storage.level(levels.end), layers);

        for (level, below) in levels.zip(0..).skip(1) {
            let shape = base.minified(self.target, below);
            for face in faces.clone() {
                let slot = storage.slot(face, level);
                let in_place = |image: &TextureImage| {
                    image.shape == shape && image.slot().is_some_and(|old| old.storage == storage)
                };
                if let Some(s3tc) = shape.format.s3tc() {
                    let blocks = s3tc.compress(&slot.read(recorder, Aspect::Color)?, shape.extent)?;
                    let mut image = TextureImage::new(shape, None)?;
                    image.write_blocks(recorder, shape.whole(), &blocks);
                    self.insert(face, level, image);
                } else if let Some(above) = self.get(face, level - 1).filter(|above| !above.border.is_empty()) {
                    let mut image = TextureImage::in_slot(shape, slot);
                    image.border = above.border.reduced(shape)?;
                    self.insert(face, level, image);
                } else if !self.get(face, level).is_some_and(in_place) {
                    self.insert(face, level, TextureImage::in_slot(shape, slot));
                }
            }
        }
        Ok(())
    }
}
