//! One face of one level, and its texels.

use std::borrow::Cow;
use std::sync::Arc;

use afterglow_renderer::{Aspect, Device, Format, Recorder};

use super::{Border, ImagePlace, ImageShape, Indices, Palette, Region, look_up};
use crate::base::{Result, heap};
use crate::pixel::{BaseFormat, Conversion, Encoding, ImageMut, ImageRef, PixelClass, PixelTransfer};

/// With more stale regions than this, all of an image counts as stale.
const MOST_STALE_REGIONS: usize = 64;

/// An image that a program has defined.
#[derive(Debug)]
pub(crate) struct TextureImage {
    pub shape: ImageShape,
    pub(super) border: Border,
    /// Where the GPU has its texels. An empty image has none, nor has a compressed one until it is first used.
    place: Option<ImagePlace>,
    /// A compressed image's blocks. They stay here because the GPU may hold them decoded, and whether it
    /// does depends on the texture's other images.
    blocks: Vec<u8>,
    /// The regions whose blocks are out of date, because the GPU has drawn to the decoded image.
    stale: Vec<Region>,
    /// A paletted image's indices, once it has been given any.
    indices: Option<Box<Indices>>,
}

/// The aspects of an image that pixels of `class` are converted from or to, each with its encoding.
fn aspects(format: Format, class: PixelClass) -> impl Iterator<Item = (Aspect, Encoding)> {
    let stored = class.aspects().iter().filter(move |&&aspect| format.has(aspect));
    stored.map(move |&aspect| (aspect, Encoding::of_aspect(format, aspect)))
}

impl TextureImage {
    pub(super) fn new(shape: ImageShape, place: Option<ImagePlace>) -> Result<Self> {
        let blocks = heap::zeroed(shape.format.block_format().map_or(0, |codec| codec.len(shape.extent)))?;
        Ok(Self { shape, border: Border::new(shape)?, place, blocks, stale: Vec::new(), indices: None })
    }

    /// An image that is not compressed, without the texels of its border.
    pub(super) fn in_place(shape: ImageShape, place: ImagePlace) -> Self {
        Self {
            shape,
            border: Border::default(),
            place: Some(place),
            blocks: Vec::new(),
            stale: Vec::new(),
            indices: None,
        }
    }

    pub(super) fn place(&self) -> Option<&ImagePlace> {
        self.place.as_ref()
    }

    /// A compressed image's blocks. Those that are stale are made from the GPU's texels.
    pub fn blocks(&self, recorder: &mut Recorder) -> Result<Cow<'_, [u8]>> {
        let (Some(codec), Some(place), true) = (self.shape.format.block_format(), &self.place, self.has_stale_blocks())
        else {
            return Ok(Cow::Borrowed(&self.blocks));
        };
        let texels = place.read(recorder, Aspect::Color)?;
        let texels = ImageRef::tight(&texels, codec.decoded(), self.shape.extent);
        let mut blocks = heap::collect(self.blocks.iter().copied())?;
        for &Region { offset, extent, .. } in &self.stale {
            let part = texels.sub_image(offset, extent).convert(codec.decoded(), &Conversion::new())?;
            codec.insert(&mut blocks, self.shape.extent, offset, &codec.compress(&part, extent)?, extent);
        }
        Ok(Cow::Owned(blocks))
    }

    pub(super) fn has_stale_blocks(&self) -> bool {
        !self.stale.is_empty()
    }

    /// Notes that the GPU has drawn to `region`.
    pub(super) fn note_drawn(&mut self, region: Region) {
        if self.blocks.is_empty() || self.stale.contains(&region) {
            return;
        }
        self.stale.push(region);
        if self.stale.len() > MOST_STALE_REGIONS {
            self.stale = vec![self.shape.whole()];
        }
    }

    /// The block format in which the GPU could hold the image as it is.
    pub(super) fn native_blocks(&self, device: &Device) -> Option<Format> {
        let codec = self.shape.format.block_format().filter(|_| !self.has_stale_blocks())?;
        let format = codec.native_format(self.shape.format.is_srgb());
        (device.nearest_format(format) == format && codec.suits_gpu(&self.blocks)).then_some(format)
    }

    /// Takes the image's texels to `place`, and says whether that is a new place.
    pub(super) fn move_to(&mut self, recorder: &mut Recorder, place: ImagePlace) -> Result<bool> {
        if self.place.as_ref().is_some_and(|old| old.storage == place.storage) {
            return Ok(false);
        }
        match &self.place {
            Some(old) if self.blocks.is_empty() || self.has_stale_blocks() => old.copy_to(recorder, &place),
            _ => self.upload_blocks(recorder, &place, self.shape.whole(), &self.blocks)?,
        }
        self.place = Some(place);
        Ok(true)
    }

    /// Gives an image that was defined without texels the channels that its format implies, such as an alpha of 1.
    pub fn blank(&self, recorder: &mut Recorder) {
        use BaseFormat::{Alpha, Intensity, Luminance, LuminanceAlpha, Rgb};
        let base = self.shape.format.base();
        if let (Some(place), Alpha | Luminance | LuminanceAlpha | Intensity | Rgb) = (&self.place, base) {
            place.fill(recorder, base.expansion().apply([0.0; 4]));
        }
    }

    /// Converts and stores the pixels of a command.
    pub fn write(
        &mut self,
        recorder: &mut Recorder,
        region: Region,
        pixels: ImageRef,
        transfer: &PixelTransfer,
    ) -> Result {
        let format = self.shape.format;
        if let Some(bits) = format.index_bits() {
            return self.write_indices(recorder, region, pixels, bits, transfer);
        }
        let transfer = transfer.for_format(pixels.encoding().format());
        let conversion =
            Conversion::new().transfer(&transfer).store_as(format.base()).clamp_from(format.least_values());
        self.write_converted(recorder, region, pixels, &conversion)
    }

    /// Stores indices. If the image has had colours from a palette, it gets those of the new indices from the same one.
    fn write_indices(
        &mut self,
        recorder: &mut Recorder,
        region: Region,
        pixels: ImageRef,
        bits: u8,
        transfer: &PixelTransfer,
    ) -> Result {
        let indices = match &mut self.indices {
            Some(indices) => indices,
            None => self.indices.insert(Indices::new(self.shape.extent_with_border(), bits)?.into()),
        };
        let written = indices.write(region, pixels, transfer)?;
        let Some(palette) = &indices.palette else { return Ok(()) };
        let colors = look_up(&written, palette)?;
        let colors = ImageRef::tight(colors.as_flattened(), Encoding::RGBA8, pixels.extent());
        self.write_converted(recorder, region, colors, &Conversion::new())
    }

    pub(super) fn has_indices(&self) -> bool {
        self.indices.is_some()
    }

    /// Gives a paletted image the colours of `palette`, and says whether any has changed.
    pub(super) fn apply_palette(&mut self, recorder: &mut Recorder, palette: &Arc<Palette>) -> Result<bool> {
        let Some(indices) = &self.indices else { return Ok(false) };
        let changed = indices.colors_if_changed(palette)?;
        if let Some(colors) = &changed {
            let colors = ImageRef::tight(colors.as_flattened(), Encoding::RGBA8, self.shape.extent_with_border());
            self.write_converted(recorder, self.shape.whole(), colors, &Conversion::new())?;
        }
        self.indices.iter_mut().for_each(|indices| indices.palette = Some(palette.clone()));
        Ok(changed.is_some())
    }

    fn write_converted(
        &mut self,
        recorder: &mut Recorder,
        region: Region,
        pixels: ImageRef,
        conversion: &Conversion,
    ) -> Result {
        self.border.write(recorder, region, pixels, conversion)?;
        if region.extent.is_empty() {
            return Ok(());
        }
        self.write_inside(recorder, region, pixels, conversion)
    }

    /// Stores the pixels that lie inside the border. If there is no memory to convert them all at once, it goes on in
    /// halves. Failing is the last resort, because the command may already have discarded the image that it replaces.
    pub(super) fn write_inside(
        &mut self,
        recorder: &mut Recorder,
        region: Region,
        pixels: ImageRef,
        conversion: &Conversion,
    ) -> Result {
        let written =
            self.convert_and_store(recorder, region, pixels.sub_image(region.skip, region.extent), conversion);
        match (written, region.halves()) {
            (Err(_), Some(halves)) => {
                halves.into_iter().try_for_each(|half| self.write_inside(recorder, half, pixels, conversion))
            }
            (written, _) => written,
        }
    }

    /// Stores `pixels`, which are exactly those of `region`. It fails only if there is no memory to convert them.
    fn convert_and_store(
        &mut self,
        recorder: &mut Recorder,
        region: Region,
        pixels: ImageRef,
        conversion: &Conversion,
    ) -> Result {
        if let Some(codec) = self.shape.format.block_format() {
            let blocks = codec.compress(&pixels.convert(codec.decoded(), conversion)?, region.extent)?;
            self.write_blocks(recorder, region, &blocks);
        } else if let Some(place) = &self.place {
            for (aspect, encoding) in aspects(place.storage.format(), pixels.encoding().class()) {
                place.write(recorder, aspect, region.offset, region.extent, &pixels.convert(encoding, conversion)?);
            }
        }
        Ok(())
    }

    /// Stores blocks, if there are any, in a compressed image.
    pub fn write_blocks(&mut self, recorder: &mut Recorder, region: Region, blocks: &[u8]) {
        let Some(codec) = self.shape.format.block_format().filter(|_| !blocks.is_empty()) else { return };
        codec.insert(&mut self.blocks, self.shape.extent, region.offset, blocks, region.extent);
        if region.extent == self.shape.extent {
            self.stale.clear();
        }
        let Some(place) = &self.place else { return };

        // In either case below the image gives up its place, and all of it goes to the GPU again when it is next used.
        if place.storage.format().is_compressed() && !codec.suits_gpu(blocks) {
            // The GPU would decode the new blocks wrongly, so the image needs storage that is not compressed.
            self.place = None;
        } else if self.upload_blocks(recorder, place, region, blocks).is_err() {
            // There is no memory to decode them now.
            self.place = None;
            self.stale.clear();
        }
    }

    fn upload_blocks(&self, recorder: &mut Recorder, place: &ImagePlace, region: Region, blocks: &[u8]) -> Result {
        let Some(codec) = self.shape.format.block_format() else { return Ok(()) };
        let data =
            if place.storage.format().is_compressed() { blocks } else { &codec.decompress(blocks, region.extent)? };
        place.write(recorder, Aspect::Color, region.offset, region.extent, data);
        Ok(())
    }

    /// Converts all of the image, with its border, into `destination` (section 6.1.4).
    pub fn read(&self, recorder: &mut Recorder, destination: &mut ImageMut, class: PixelClass) -> Result {
        let ImageShape { format, extent, border } = self.shape;
        if class == PixelClass::ColorIndex {
            self.indices.iter().for_each(|indices| indices.read(destination));
            return Ok(());
        }
        let palette = self.indices.as_ref().and_then(|indices| indices.palette.as_ref());
        let conversion = Conversion::new().read_as(palette.map_or(format, |palette| palette.format).base());
        self.border.read(recorder, destination, class, &conversion)?;
        let blocks = self.blocks(recorder)?;
        let mut inside = destination.reborrow().sub_image(border, extent);
        let mut deliver = |texels: Vec<u8>, encoding: Encoding| {
            inside.write(&ImageRef::tight(&texels, encoding, extent), &conversion);
        };
        if let Some(codec) = format.block_format().filter(|_| !extent.is_empty()) {
            deliver(codec.decompress(&blocks, extent)?, codec.decoded());
        } else if let Some(place) = &self.place {
            for (aspect, encoding) in aspects(place.storage.format(), class) {
                deliver(place.read(recorder, aspect)?, encoding);
            }
        }
        Ok(())
    }
}
