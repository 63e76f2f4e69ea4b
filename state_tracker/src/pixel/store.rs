//! The pixel storage modes (section 3.6.1).

use super::image::{ImageLayout, Order};
use super::{Encoding, Extent, PixelState};
use crate::base::{Enumerant, Error, ParamName, Params, Result};

gl_enum! {
    /// A parameter of `glPixelStore` (tables 3.1 and 4.5).
    pub enum PixelStoreParameter {
        PackSwapBytes = PACK_SWAP_BYTES,
        PackLsbFirst = PACK_LSB_FIRST,
        PackRowLength = PACK_ROW_LENGTH,
        PackImageHeight = PACK_IMAGE_HEIGHT,
        PackSkipPixels = PACK_SKIP_PIXELS,
        PackSkipRows = PACK_SKIP_ROWS,
        PackSkipImages = PACK_SKIP_IMAGES,
        PackAlignment = PACK_ALIGNMENT,
        PackInvert = PACK_INVERT_MESA,
        UnpackSwapBytes = UNPACK_SWAP_BYTES,
        UnpackLsbFirst = UNPACK_LSB_FIRST,
        UnpackRowLength = UNPACK_ROW_LENGTH,
        UnpackImageHeight = UNPACK_IMAGE_HEIGHT,
        UnpackSkipPixels = UNPACK_SKIP_PIXELS,
        UnpackSkipRows = UNPACK_SKIP_ROWS,
        UnpackSkipImages = UNPACK_SKIP_IMAGES,
        UnpackAlignment = UNPACK_ALIGNMENT,
    }
}

impl ParamName for PixelStoreParameter {}

/// The storage modes for one direction, packing or unpacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PixelStore {
    pub swap_bytes: bool,
    pub lsb_first: bool,
    pub row_length: u32,
    pub image_height: u32,
    pub skip_pixels: u32,
    pub skip_rows: u32,
    pub skip_images: u32,
    pub alignment: u32,
    pub invert: bool,
}

impl Default for PixelStore {
    fn default() -> Self {
        Self {
            swap_bytes: false,
            lsb_first: false,
            row_length: 0,
            image_height: 0,
            skip_pixels: 0,
            skip_rows: 0,
            skip_images: 0,
            alignment: 4,
            invert: false,
        }
    }
}

impl PixelStore {
    /// Where these modes put an image's pixels. Only a `volume` heeds the image height and the skipped images.
    pub fn layout(&self, encoding: Encoding, extent: Extent, volume: bool) -> ImageLayout {
        let row_length = if self.row_length > 0 { self.row_length } else { extent.width };
        let image_height = if volume && self.image_height > 0 { self.image_height } else { extent.height };
        let row_bytes = (row_length as usize).saturating_mul(encoding.bits()).div_ceil(8);
        let row_stride = row_bytes.next_multiple_of(self.alignment as usize);
        ImageLayout {
            encoding,
            extent,
            order: Order { swap_bytes: self.swap_bytes, lsb_first: self.lsb_first },
            skip: [self.skip_pixels, self.skip_rows, if volume { self.skip_images } else { 0 }].map(|n| n as usize),
            row_stride,
            slice_stride: row_stride.saturating_mul(image_height as usize),
            is_inverted: self.invert,
        }
    }

    /// Adds the likely cause to the `error` that `room` bytes are too few for `layout`. These are the modes of `direction`.
    #[cold]
    pub fn explain(&self, error: Error, direction: &str, layout: &ImageLayout, room: usize) -> Error {
        let &ImageLayout { encoding, extent, .. } = layout;
        if room == 0 {
            return error;
        }
        let fits = |modes: Self| modes.layout(encoding, extent, extent.depth > 1).len() <= room;
        let cause = if fits(Self { alignment: 1, ..*self }) {
            let alignment = self.alignment;
            format!("the {direction} alignment pads each row to a multiple of {alignment} bytes, so set it to 1")
        } else if fits(Self { alignment: 1, ..Self::default() }) {
            format!("the {direction} modes have a row length, an image height or a skip that is not 0")
        } else {
            let Extent { width, height, depth } = extent;
            format!(
                "that is {width}x{height}x{depth} pixels of {} and {}",
                encoding.format().name(),
                encoding.ty().name()
            )
        };
        Error::new(error.code(), format_args!("{}: {cause}", error.reason()))
    }
}

impl PixelState {
    /// Sets one of the storage modes.
    pub fn set_store(&mut self, name: PixelStoreParameter, value: Params) -> Result {
        use PixelStoreParameter::*;
        let store = match name {
            PackSwapBytes | PackLsbFirst | PackRowLength | PackImageHeight | PackSkipPixels | PackSkipRows
            | PackSkipImages | PackAlignment | PackInvert => &mut self.pack,
            _ => &mut self.unpack,
        };
        let count = || u32::try_from(value.int()).map_err(|_| invalid_value!("{} is negative", name.name()));
        match name {
            PackSwapBytes | UnpackSwapBytes => store.swap_bytes = value.boolean(),
            PackInvert => store.invert = value.boolean(),
            PackLsbFirst | UnpackLsbFirst => store.lsb_first = value.boolean(),
            PackRowLength | UnpackRowLength => store.row_length = count()?,
            PackImageHeight | UnpackImageHeight => store.image_height = count()?,
            PackSkipPixels | UnpackSkipPixels => store.skip_pixels = count()?,
            PackSkipRows | UnpackSkipRows => store.skip_rows = count()?,
            PackSkipImages | UnpackSkipImages => store.skip_images = count()?,
            PackAlignment | UnpackAlignment => match count()? {
                alignment @ (1 | 2 | 4 | 8) => store.alignment = alignment,
                other => return Err(invalid_value!("the alignment {other} is not 1, 2, 4 or 8")),
            },
        }
        Ok(())
    }
}
