//! Where an image's bytes are: in client memory, or in a pixel buffer object (sections 3.6.4 and 4.3.2).

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::{Buffer, BufferBinding};
use crate::base::client::{Sink, Source};
use crate::base::{Result, heap};
use crate::pixel::{ImageLayout, ImageMut, ImageRef, PixelStore, Pixels, PixelsMut, Unpacked};

/// The pixel buffer bindings.
#[derive(Clone, Default)]
pub(crate) struct PixelBuffers {
    pub pack: BufferBinding,
    pub unpack: BufferBinding,
}

impl PixelBuffers {
    /// Finds the bytes of `pixels`. `None` is a null pointer into client memory.
    pub fn unpack<'a>(&self, store: &PixelStore, pixels: &'a Pixels) -> Result<Option<Unpacked<'a>>> {
        pixels.unpack(store, |source, layout| match source.buffer(self.unpack.as_ref()) {
            None if source.is_null() => Ok(None),
            None => Ok(Some(ImageRef { bytes: source.bytes(0..layout.len())?, layout }.into())),
            Some(buffer) => {
                let bytes = buffer.read()?;
                let range = buffer_range(bytes.len(), source.address(), layout.len(), pixels.encoding().ty().size())?;
                Unpacked::copy_of(ImageRef { bytes: &bytes[range], layout }).map(Some)
            }
        })
    }

    /// Finds `len` bytes of `datum`-byte values, to which the storage modes do not apply.
    pub fn unpack_bytes<'a>(&self, source: Source<'a>, len: usize, datum: usize) -> Result<Option<Cow<'a, [u8]>>> {
        match source.buffer(self.unpack.as_ref()) {
            None if source.is_null() => Ok(None),
            None => Ok(Some(source.bytes(0..len)?.into())),
            Some(buffer) => {
                let bytes = buffer.read()?;
                let range = buffer_range(bytes.len(), source.address(), len, datum)?;
                Ok(Some(heap::copy_of(&bytes[range])?.into()))
            }
        }
    }

    /// Finds the room for `pixels`.
    pub fn pack<'a>(&self, store: &PixelStore, pixels: PixelsMut<'a>) -> Result<Packed<'a>> {
        let datum = pixels.encoding().ty().size();
        let (mut sink, layout) = pixels.lay_out(store);
        let memory = match sink.buffer(self.pack.as_ref()) {
            None => {
                sink.bytes(0..layout.len())?;
                Destination::Client(sink)
            }
            Some(buffer) => {
                let bytes = buffer.read()?;
                let range = buffer_range(bytes.len(), sink.address(), layout.len(), datum)?;
                let copy = heap::copy_of(&bytes[range.clone()])?;
                Destination::Buffer { buffer: buffer.clone(), range, copy }
            }
        };
        Ok(Packed { memory, layout })
    }

    /// Returns `datum`-byte values, to which the storage modes do not apply.
    pub fn pack_bytes(&self, mut sink: Sink, values: &[u8], datum: usize) -> Result {
        match sink.buffer(self.pack.as_ref()) {
            None => sink.bytes(0..values.len())?.copy_from_slice(values),
            Some(buffer) => {
                let mut bytes = buffer.write()?;
                let range = buffer_range(bytes.len(), sink.address(), values.len(), datum)?;
                bytes[range].copy_from_slice(values);
            }
        }
        Ok(())
    }
}

/// The room for an image that a command writes.
pub(crate) struct Packed<'a> {
    memory: Destination<'a>,
    layout: ImageLayout,
}

enum Destination<'a> {
    Client(Sink<'a>),
    /// A copy of a range of the pack buffer, so that no lock is held while the command waits for the GPU.
    Buffer {
        buffer: Arc<Buffer>,
        range: Range<usize>,
        copy: Vec<u8>,
    },
}

impl Packed<'_> {
    pub fn image(&mut self) -> ImageMut<'_> {
        let bytes = match &mut self.memory {
            Destination::Client(sink) => sink.bytes(0..self.layout.len()).expect("`pack` has checked the range"),
            Destination::Buffer { copy, .. } => copy,
        };
        ImageMut { bytes, layout: self.layout }
    }
}

impl Drop for Packed<'_> {
    fn drop(&mut self) {
        if let Destination::Buffer { buffer, range, copy } = &self.memory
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
