//! Where an image's bytes are: in client memory, a pixel buffer object or a display list (sections 3.6.4 and 4.3.2).

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::image::Layout;
use super::{Encoding, Extent, ImageMut, ImageRef, PixelFormat, PixelType};
use crate::buffer::{Buffer, BufferTarget};
use crate::client::{Sink, Source};
use crate::list::Capture;
use crate::{Context, Enumerant, Result, heap};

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
    /// A display list's copy, which those no longer affect. `None` was a null pointer.
    Captured(Option<Unpacked<'static>>),
}

impl<'a> Pixels<'a> {
    /// A two-dimensional image.
    pub fn new(encoding: Encoding, extent: Extent, source: Source<'a>) -> Self {
        Self { encoding, extent, dimensions: 2, data: Data::Given(source) }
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
}

impl Capture for Pixels<'_> {
    type Kept = Pixels<'static>;

    fn capture(&self, gl: &Context) -> Result<Pixels<'static>> {
        let copy = gl.unpack(self)?.map(|unpacked| Unpacked::copy_of(unpacked.image())).transpose()?;
        let Self { encoding, extent, dimensions, .. } = *self;
        Ok(Pixels { encoding, extent, dimensions, data: Data::Captured(copy) })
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
}

/// The bytes of an image that a command reads.
#[derive(Clone, Debug)]
pub(crate) struct Unpacked<'a> {
    bytes: Cow<'a, [u8]>,
    layout: Layout,
}

impl Unpacked<'_> {
    fn copy_of(image: ImageRef) -> Result<Unpacked<'static>> {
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

/// The room for an image that a command writes.
pub(crate) struct Packed<'a> {
    memory: Destination<'a>,
    layout: Layout,
}

enum Destination<'a> {
    Client(Sink<'a>),
    /// A copy of a range of the pack buffer, so that no lock is held while the command waits for the GPU.
    Buffer(Arc<Buffer>, Range<usize>, Vec<u8>),
}

impl Packed<'_> {
    pub fn image(&mut self) -> ImageMut<'_> {
        let bytes = match &mut self.memory {
            Destination::Client(sink) => sink.bytes(0..self.layout.len()).expect("`pack` has checked the range"),
            Destination::Buffer(.., copy) => copy,
        };
        ImageMut { bytes, layout: self.layout }
    }
}

impl Drop for Packed<'_> {
    fn drop(&mut self) {
        if let Destination::Buffer(buffer, range, copy) = &self.memory
            && let Ok(mut store) = buffer.write()
            && let Some(bytes) = store.get_mut(range.clone())
        {
            bytes.copy_from_slice(copy);
        }
    }
}

/// The range of a pixel buffer's `size` bytes that holds `len` bytes of `datum`-byte values at `offset`.
fn buffer_range(size: usize, offset: usize, len: usize, datum: usize) -> Result<Range<usize>> {
    if !offset.is_multiple_of(datum) {
        return Err(invalid_operation!("the offset {offset} into the pixel buffer is not a multiple of {datum}"));
    }
    match offset.checked_add(len).filter(|&end| end <= size) {
        _ if len == 0 => Ok(0..0),
        Some(end) => Ok(offset..end),
        None => Err(invalid_operation!("{len} bytes at {offset} do not fit in the pixel buffer, which has {size}")),
    }
}

impl Context {
    /// Finds the bytes of `pixels`. `None` is a null pointer into client memory.
    pub(crate) fn unpack<'a>(&self, pixels: &'a Pixels) -> Result<Option<Unpacked<'a>>> {
        Ok(match &pixels.data {
            Data::Captured(copy) => copy.as_ref().map(|copy| Unpacked { bytes: copy.bytes[..].into(), ..*copy }),
            Data::Given(source) => {
                let layout = self.pixel.unpack.layout(pixels.encoding, pixels.extent, pixels.dimensions == 3);
                match self.bound_buffer(BufferTarget::PixelUnpack) {
                    None if source.is_null() => None,
                    None => Some(Unpacked { bytes: source.bytes(0..layout.len())?.into(), layout }),
                    Some(buffer) => {
                        let store = buffer.read()?;
                        let range =
                            buffer_range(store.len(), source.address(), layout.len(), pixels.encoding.ty().size())?;
                        Some(Unpacked::copy_of(ImageRef { bytes: &store[range], layout })?)
                    }
                }
            }
        })
    }

    /// Finds `len` bytes of `datum`-byte values, to which the storage modes do not apply.
    pub(crate) fn unpack_bytes<'a>(
        &self,
        source: Source<'a>,
        len: usize,
        datum: usize,
    ) -> Result<Option<Cow<'a, [u8]>>> {
        Ok(match self.bound_buffer(BufferTarget::PixelUnpack) {
            None if source.is_null() => None,
            None => Some(source.bytes(0..len)?.into()),
            Some(buffer) => {
                let store = buffer.read()?;
                Some(heap::copy_of(&store[buffer_range(store.len(), source.address(), len, datum)?])?.into())
            }
        })
    }

    /// Finds the room for `pixels`.
    pub(crate) fn pack<'a>(&self, pixels: PixelsMut<'a>) -> Result<Packed<'a>> {
        let PixelsMut { encoding, extent, dimensions, mut sink } = pixels;
        let layout = self.pixel.pack.layout(encoding, extent, dimensions == 3);
        let memory = match self.bound_buffer(BufferTarget::PixelPack) {
            None => {
                sink.bytes(0..layout.len())?;
                Destination::Client(sink)
            }
            Some(buffer) => {
                let store = buffer.read()?;
                let range = buffer_range(store.len(), sink.address(), layout.len(), encoding.ty().size())?;
                Destination::Buffer(buffer.clone(), range.clone(), heap::copy_of(&store[range])?)
            }
        };
        Ok(Packed { memory, layout })
    }

    /// Returns `datum`-byte values, to which the storage modes do not apply.
    pub(crate) fn pack_bytes(&self, mut sink: Sink, bytes: &[u8], datum: usize) -> Result {
        match self.bound_buffer(BufferTarget::PixelPack) {
            None => sink.bytes(0..bytes.len())?.copy_from_slice(bytes),
            Some(buffer) => {
                let mut store = buffer.write()?;
                let range = buffer_range(store.len(), sink.address(), bytes.len(), datum)?;
                store[range].copy_from_slice(bytes);
            }
        }
        Ok(())
    }
}
