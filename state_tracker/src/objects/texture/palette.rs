//! Palettes, and the indices of the images that take their colours from one (`EXT_paletted_texture`).
//!
//! Texels are filtered after the lookup, so the GPU holds colours, and the indices stay in memory. Changing a palette only
//! replaces its entries. An image is coloured again when it is next used, and only if an entry that it has is different.

use std::sync::Arc;

use super::Region;
use crate::base::{Enumerant, Result, consts, heap};
use crate::pixel::{Conversion, Encoding, Extent, ImageMut, ImageRef, InternalFormat, PixelClass, PixelTransfer};

/// The most entries in a palette: one for each index of the widest format.
pub(crate) const MAX_PALETTE_WIDTH: usize = 1 << 16;

type Entry = [u8; 4];

#[derive(Clone, Debug)]
pub(crate) struct Palette {
    pub format: InternalFormat,
    /// As they are sampled. There are none until it is first defined, and then a power of two.
    entries: Vec<Entry>,
}

impl Default for Palette {
    fn default() -> Self {
        Self { format: const { InternalFormat::find(consts::RGBA).unwrap() }, entries: Vec::new() }
    }
}

impl Palette {
    /// A palette of `width` black entries, unless there can be none of that width or format.
    pub fn new(format: InternalFormat, width: usize) -> Result<Self> {
        if format.base().class() != PixelClass::Color || format.own_pixel_format().is_some() {
            return Err(invalid_enum!("a palette cannot have the format {}", format.name()));
        }
        if !width.is_power_of_two() {
            return Err(invalid_value!("a palette's width must be a power of two, not {width}"));
        }
        if width > MAX_PALETTE_WIDTH {
            return Err(invalid_value!("a palette has at most {MAX_PALETTE_WIDTH} entries"));
        }
        Ok(Self { format, entries: heap::zeroed(width)? })
    }

    pub fn width(&self) -> usize {
        self.entries.len()
    }

    /// Replaces the entries from `first` on with a row of `colors`, as far as there are entries.
    pub fn write(&mut self, first: usize, colors: ImageRef, transfer: &PixelTransfer) {
        let entries = self.entries.get_mut(first..).unwrap_or_default();
        let extent = Extent::new(colors.extent().width.min(entries.len() as u32), 1, 1);
        let conversion = Conversion::new().transfer(transfer).store_as(self.format.base()).clamp(true);
        ImageMut::tight(entries.as_flattened_mut(), Encoding::RGBA8, extent)
            .write(&colors.sub_image([0; 3], extent), &conversion);
    }

    /// Converts all of the entries into `destination`.
    pub fn read(&self, destination: &mut ImageMut) {
        let entries =
            ImageRef::tight(self.entries.as_flattened(), Encoding::RGBA8, Extent::new(self.width() as u32, 1, 1));
        destination.write(&entries, &Conversion::new().read_as(self.format.base()));
    }

    /// An index loses the bits that the palette is too short for. A palette that was never defined is white.
    #[inline]
    fn color(&self, index: usize) -> Entry {
        self.entries.get(index & self.width().wrapping_sub(1)).copied().unwrap_or([u8::MAX; 4])
    }
}

/// An image's indices, with those of its border.
#[derive(Debug)]
pub(super) struct Indices {
    extent: Extent,
    values: Vec<u16>,
    /// Whether each index has ever been written.
    is_used: Vec<bool>,
    /// What the image's colours were last taken from.
    pub palette: Option<Arc<Palette>>,
}

impl Indices {
    /// Zeros, of `bits` bits each.
    pub fn new(extent: Extent, bits: u8) -> Result<Self> {
        Ok(Self { extent, values: heap::zeroed(extent.pixels())?, is_used: vec![false; 1 << bits], palette: None })
    }

    /// Stores a command's `pixels`, and returns them as they are stored.
    pub fn write(&mut self, region: Region, pixels: ImageRef, transfer: &PixelTransfer) -> Result<Vec<u16>> {
        let given = pixels.convert(Encoding::INDEX16, &Conversion::new())?;
        let mask = self.is_used.len() - 1;
        let stored = |&bytes: &[u8; 2]| (transfer.color_index(u16::from_ne_bytes(bytes).into()) as usize & mask) as u16;
        let values = heap::collect(given.as_chunks().0.iter().map(stored))?;
        values.iter().for_each(|&index| self.is_used[usize::from(index)] = true);

        let whole = ImageMut::tight(bytemuck::cast_slice_mut(&mut self.values), Encoding::INDEX16, self.extent);
        let source = ImageRef::tight(bytemuck::cast_slice(&values), Encoding::INDEX16, pixels.extent());
        whole.sub_image(region.corner, pixels.extent()).write(&source, &Conversion::new());
        Ok(values)
    }

    pub fn read(&self, destination: &mut ImageMut) {
        destination.write(
            &ImageRef::tight(bytemuck::cast_slice(&self.values), Encoding::INDEX16, self.extent),
            &Conversion::new(),
        );
    }

    /// All of the image's colours under `palette`, unless they are those that it has.
    pub fn colors_if_changed(&self, palette: &Arc<Palette>) -> Result<Option<Vec<Entry>>> {
        let is_unchanged = self.palette.as_ref().is_some_and(|old| {
            let mut used = (0..self.is_used.len()).filter(|&index| self.is_used[index]);
            Arc::ptr_eq(old, palette) || used.all(|index| old.color(index) == palette.color(index))
        });
        (!is_unchanged).then(|| look_up(&self.values, palette)).transpose()
    }
}

pub(super) fn look_up(indices: &[u16], palette: &Palette) -> Result<Vec<Entry>> {
    heap::collect(indices.iter().map(|&index| palette.color(index.into())))
}
