//! Where an image's pixels lie in a run of bytes.

use std::borrow::Cow;
use std::ops::Range;

use super::convert::{self, Conversion};
use super::{Encoding, row};
use crate::base::{Result, heap};

/// The size of an image in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// Pixels in a row.
    pub width: u32,
    /// Rows in a slice.
    pub height: u32,
    /// Slices.
    pub depth: u32,
}

impl Extent {
    /// A size from its three dimensions.
    pub const fn new(width: u32, height: u32, depth: u32) -> Self {
        Self { width, height, depth }
    }

    /// The size that a program gave, unless it is negative. Missing dimensions are 1.
    pub fn from_signed<const N: usize>(size: [i32; N]) -> Result<Self> {
        if size.iter().any(|&side| side < 0) {
            return Err(invalid_value!("the size {size:?} is negative"));
        }
        Ok(std::array::from_fn(|axis| size.get(axis).map_or(1, |side| side.unsigned_abs())).into())
    }

    /// Whether there are no pixels.
    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0 || self.depth == 0
    }

    /// The number of pixels, or `usize::MAX` if there are more.
    pub fn pixels(self) -> usize {
        (self.width as usize).saturating_mul(self.height as usize).saturating_mul(self.depth as usize)
    }
}

impl From<[u32; 3]> for Extent {
    fn from([width, height, depth]: [u32; 3]) -> Self {
        Self { width, height, depth }
    }
}

impl From<Extent> for [u32; 3] {
    fn from(extent: Extent) -> Self {
        [extent.width, extent.height, extent.depth]
    }
}

/// The order of bytes in a datum, and of bits in a bitmap's byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Order {
    pub swap_bytes: bool,
    pub lsb_first: bool,
}

/// The addressing of section 3.6.4. Offsets saturate, so an absurd layout fails any bounds check.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ImageLayout {
    pub encoding: Encoding,
    pub extent: Extent,
    pub(super) order: Order,
    /// Pixels, rows and slices before the first pixel.
    pub skip: [usize; 3],
    pub row_stride: usize,
    pub slice_stride: usize,
    /// Whether the top row of each slice comes first (`MESA_pack_invert`).
    pub is_inverted: bool,
}

impl ImageLayout {
    pub fn tight(encoding: Encoding, extent: Extent) -> Self {
        let row_stride = (extent.width as usize).saturating_mul(encoding.bits()).div_ceil(8);
        let slice_stride = row_stride.saturating_mul(extent.height as usize);
        Self { encoding, extent, order: Order::default(), skip: [0; 3], row_stride, slice_stride, is_inverted: false }
    }

    /// The layout of the same rows, byte for byte, when they are put end to end.
    pub fn without_gaps(self) -> Self {
        let row_stride = self.rows().next().map_or(0, |row| row.len());
        Self {
            skip: [self.first_bit(), 0, 0],
            row_stride,
            slice_stride: row_stride.saturating_mul(self.extent.height as usize),
            is_inverted: false,
            ..self
        }
    }

    /// The bytes from the start of the memory to the end of the last pixel.
    pub fn len(&self) -> usize {
        if self.extent.is_empty() { 0 } else { self.row(self.extent.height - 1, self.extent.depth - 1).end }
    }

    /// The bit of a row's first byte at which the row starts. Only in a bitmap can it be other than 0.
    pub fn first_bit(&self) -> usize {
        self.skip[0].wrapping_mul(self.encoding.bits()) % 8
    }

    /// The bytes of each row, slice after slice.
    pub fn rows(self) -> impl Iterator<Item = Range<usize>> {
        let slices = if self.extent.is_empty() { 0 } else { self.extent.depth };
        (0..slices).flat_map(move |z| (0..self.extent.height).map(move |y| self.row(self.start_in_memory(y, 1), z)))
    }

    /// The bytes of the whole image, if there are no gaps between its rows.
    pub fn contiguous(&self) -> Option<Range<usize>> {
        let range = self.rows().next()?.start..self.len();
        let tight = Self::tight(self.encoding, self.extent);
        let rows_touch = (self.row_stride == tight.row_stride && !self.is_inverted) || self.extent.height == 1;
        (rows_touch && range.len() == tight.len()).then_some(range)
    }

    /// The first row in memory of the `height` rows that start at row `y` of the image.
    fn start_in_memory(&self, y: u32, height: u32) -> u32 {
        if self.is_inverted { self.extent.height - y - height } else { y }
    }

    fn row(&self, y: u32, z: u32) -> Range<usize> {
        let slice = self.skip[2].saturating_add(z as usize).saturating_mul(self.slice_stride);
        let row = self.skip[1].saturating_add(y as usize).saturating_mul(self.row_stride).saturating_add(slice);
        let bit = |x: u32| self.skip[0].saturating_add(x as usize).saturating_mul(self.encoding.bits());
        row.saturating_add(bit(0) / 8)..row.saturating_add(bit(self.extent.width).div_ceil(8))
    }

    fn sub_image(self, [x, y, z]: [u32; 3], extent: Extent) -> Self {
        let offset = [x, self.start_in_memory(y, extent.height), z];
        Self { skip: std::array::from_fn(|axis| self.skip[axis] + offset[axis] as usize), extent, ..self }
    }
}

/// Pixels to read.
#[derive(Clone, Copy)]
pub struct ImageRef<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) layout: ImageLayout,
}

impl<'a> ImageRef<'a> {
    /// An image with no padding between its rows. `bytes` must hold all of it.
    pub fn tight(bytes: &'a [u8], encoding: Encoding, extent: Extent) -> Self {
        Self { bytes, layout: ImageLayout::tight(encoding, extent) }
    }

    /// The image's size.
    pub fn extent(&self) -> Extent {
        self.layout.extent
    }

    /// The image's format and type.
    pub fn encoding(&self) -> Encoding {
        self.layout.encoding
    }

    /// A part of the image, which must lie inside it.
    pub fn sub_image(self, offset: [u32; 3], extent: Extent) -> Self {
        Self { layout: self.layout.sub_image(offset, extent), ..self }
    }

    /// The pixels in another encoding, tightly packed. Nothing is copied if they already are.
    pub fn convert(&self, encoding: Encoding, conversion: &Conversion) -> Result<Cow<'a, [u8]>> {
        let layout = ImageLayout::tight(encoding, self.extent());
        if convert::is_copy(&self.layout, &layout, conversion)
            && let Some(range) = self.layout.contiguous()
        {
            return Ok(Cow::Borrowed(&self.bytes[range]));
        }
        let mut bytes = heap::zeroed(layout.len())?;
        ImageMut { bytes: &mut bytes, layout }.write(self, conversion);
        Ok(Cow::Owned(bytes))
    }

    /// A bitmap as one byte a pixel: 255 where its bit is set, else 0.
    pub fn bitmap(&self) -> Vec<u8> {
        let mut coverage = Vec::with_capacity(self.extent().pixels());
        for bytes in self.rows() {
            coverage.extend(row::bits(&self.layout, bytes).map(|set| if set { u8::MAX } else { 0 }));
        }
        coverage
    }

    /// Appends all that decides a bitmap's pixels to `key`, which is quicker than decoding them.
    pub fn identify(&self, key: &mut Vec<u8>) {
        key.extend(self.extent().width.to_ne_bytes());
        key.extend([self.layout.first_bit() as u8, self.layout.order.lsb_first.into()]);
        self.rows().for_each(|row| key.extend_from_slice(row));
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &'a [u8]> {
        let bytes = self.bytes;
        self.layout.rows().map(move |range| &bytes[range])
    }
}

/// Pixels to write.
pub struct ImageMut<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) layout: ImageLayout,
}

impl<'a> ImageMut<'a> {
    /// An image with no padding between its rows. `bytes` must hold all of it.
    pub fn tight(bytes: &'a mut [u8], encoding: Encoding, extent: Extent) -> Self {
        Self { bytes, layout: ImageLayout::tight(encoding, extent) }
    }

    /// A part of the image, which must lie inside it.
    pub fn sub_image(self, offset: [u32; 3], extent: Extent) -> Self {
        Self { layout: self.layout.sub_image(offset, extent), ..self }
    }

    /// A shorter borrow of the same pixels, for a method that consumes the image.
    pub fn reborrow(&mut self) -> ImageMut<'_> {
        ImageMut { bytes: self.bytes, layout: self.layout }
    }

    /// Converts `source`, which has this image's size, into it. Padding is left alone, and so is the
    /// half of a depth-stencil pixel that `source` lacks.
    pub fn write(&mut self, source: &ImageRef, conversion: &Conversion) {
        convert::convert(source, self, conversion);
    }

    /// [`Self::zip_rows`], for a `convert` that takes any number of pixels of whole bytes. Stepping from row to row takes
    /// longer than converting a short one, so an image with no gaps is one run.
    pub(super) fn zip_runs(&mut self, source: &ImageRef, mut convert: impl FnMut(&[u8], &mut [u8])) {
        match source.layout.contiguous().zip(self.layout.contiguous()) {
            Some((from, to)) => convert(&source.bytes[from], &mut self.bytes[to]),
            None => self.zip_rows(source, convert),
        }
    }

    /// Runs `convert` on each of `source`'s rows and the same row of this image.
    pub(super) fn zip_rows(&mut self, source: &ImageRef, mut convert: impl FnMut(&[u8], &mut [u8])) {
        for (from, to) in source.rows().zip(self.layout.rows()) {
            convert(from, &mut self.bytes[to]);
        }
    }
}
