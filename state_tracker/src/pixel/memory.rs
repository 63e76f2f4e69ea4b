//! The images that commands take and return (sections 3.6.4 and 4.3.2).

use std::borrow::Cow;

use super::image::ImageLayout;
use super::store::PixelStore;
use super::{Encoding, Extent, ImageRef, PixelFormat, PixelType};
use crate::base::client::{Sink, Source};
use crate::base::{Enumerant, Result, heap};

/// The most bytes of one image that are copied, into a display list or out of a buffer.
const MAX_COPIED_BYTES: usize = 1 << 30;

/// An image that a program hands to a command.
#[derive(Clone, Debug)]
pub struct Pixels<'a> {
    encoding: Encoding,
    extent: Extent,
    dimensions: usize,
    data: Data<'a>,
}

#[derive(Clone, Debug)]
enum Data<'a> {
    /// To be found through the unpack buffer's binding and the storage modes.
    Given(Source<'a>),
    /// Bytes that have been found already, and that no binding or storage mode affects. `None` was a null pointer.
    Found(Option<Unpacked<'a>>),
}

impl<'a> Pixels<'a> {
    /// A two-dimensional image.
    pub fn new(encoding: Encoding, extent: Extent, source: Source<'a>) -> Self {
        Self { encoding, extent, dimensions: 2, data: Data::Given(source) }
    }

    /// A two-dimensional image in the caller's memory, whose rows have no padding whatever the storage modes say.
    pub fn tight(encoding: Encoding, extent: Extent, source: Source<'a>) -> Result<Self> {
        let layout = ImageLayout::tight(encoding, extent);
        let found = if source.is_null() {
            None
        } else {
            Some(ImageRef { bytes: source.bytes(0..layout.len())?, layout }.into())
        };
        Ok(Self { encoding, extent, dimensions: 2, data: Data::Found(found) })
    }

    /// An image of `N` dimensions, from a command's arguments.
    pub fn from_gl<const N: usize>(format: u32, ty: u32, size: [i32; N], source: Source<'a>) -> Result<Self> {
        let encoding = Encoding::new(PixelFormat::parse(format)?, PixelType::parse(ty)?)?;
        Ok(Self::new(encoding, Extent::from_signed(size)?, source).with_dimensions(N))
    }

    /// The same image, for a command that takes one or three dimensions.
    pub fn with_dimensions(self, dimensions: usize) -> Self {
        Self { dimensions, ..self }
    }

    /// The image's format and type.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The image's size.
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// How many dimensions the image has.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// Finds the image's bytes. `find` gets them from a pointer, given where the storage modes put each pixel.
    pub(crate) fn unpack<'s>(
        &'s self,
        store: &PixelStore,
        find: impl FnOnce(Source<'s>, ImageLayout) -> Result<Option<Unpacked<'s>>>,
    ) -> Result<Option<Unpacked<'s>>> {
        match &self.data {
            Data::Given(source) => find(*source, store.layout(self.encoding, self.extent, self.dimensions == 3)),
            Data::Found(found) => Ok(found.as_ref().map(|found| found.image().into())),
        }
    }

    /// The same image with a copy of its bytes, which are `unpacked`, for a display list to keep.
    pub(crate) fn copied(&self, unpacked: Option<Unpacked>) -> Result<Pixels<'static>> {
        let copy = unpacked.map(|unpacked| Unpacked::copy_of(unpacked.image())).transpose()?;
        let Self { encoding, extent, dimensions, .. } = *self;
        Ok(Pixels { encoding, extent, dimensions, data: Data::Found(copy) })
    }
}

/// Room for an image that a command returns.
#[derive(Debug)]
pub struct PixelsMut<'a> {
    encoding: Encoding,
    extent: Extent,
    dimensions: usize,
    sink: Sink<'a>,
}

impl<'a> PixelsMut<'a> {
    /// Room for a two-dimensional image.
    pub fn new(encoding: Encoding, extent: Extent, sink: Sink<'a>) -> Self {
        Self { encoding, extent, dimensions: 2, sink }
    }

    /// The same room, for a command that returns one or three dimensions.
    pub fn with_dimensions(self, dimensions: usize) -> Self {
        Self { dimensions, ..self }
    }

    /// The image's format and type.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The image's size.
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// Its pointer, and where the storage modes put each pixel.
    pub(crate) fn lay_out(self, store: &PixelStore) -> (Sink<'a>, ImageLayout) {
        (self.sink, store.layout(self.encoding, self.extent, self.dimensions == 3))
    }
}

/// The bytes of an image that a command reads.
#[derive(Clone, Debug)]
pub(crate) struct Unpacked<'a> {
    bytes: Cow<'a, [u8]>,
    layout: ImageLayout,
}

impl Unpacked<'_> {
    /// A copy of `image`, without the gaps between its rows.
    pub fn copy_of(image: ImageRef) -> Result<Unpacked<'static>> {
        let layout = image.layout.without_gaps();
        if layout.len() > MAX_COPIED_BYTES {
            return Err(gl_error!(OutOfMemory, "an image of {} bytes is too large to copy", layout.len()));
        }
        let mut bytes = heap::with_capacity(layout.len())?;
        image.rows().for_each(|row| bytes.extend_from_slice(row));
        Ok(Unpacked { bytes: bytes.into(), layout })
    }

    pub fn image(&self) -> ImageRef<'_> {
        ImageRef { bytes: &self.bytes, layout: self.layout }
    }
}

impl<'a> From<ImageRef<'a>> for Unpacked<'a> {
    fn from(image: ImageRef<'a>) -> Self {
        Self { bytes: image.bytes.into(), layout: image.layout }
    }
}
