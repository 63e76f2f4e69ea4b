//! Where an image's bytes are: in client memory, or in a pixel buffer object (sections 3.6.4 and 4.3.2).

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use afterglow_renderer::PendingRead;

use super::{Buffer, BufferBinding, PendingPixels};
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
            None if source.is_no_data() => Ok(None),
            None => {
                let bytes = source.bytes(0..layout.len());
                let bytes = bytes.map_err(|error| store.explain(error, "unpack", &layout, source.room()))?;
                Ok(Some(ImageRef { bytes, layout }.into()))
            }
            Some(buffer) => {
                let bytes = buffer.read()?;
                let range = buffer_range(bytes.len(), source.address(), layout.len(), pixels.encoding().ty().size())?;
                Unpacked::copy_of(ImageRef { bytes: &bytes[range], layout }).map(Some)
            }
        })
    }

    /// Finds `len` bytes that hold values `value_size` bytes long. The storage modes do not apply.
    pub fn unpack_bytes<'a>(&self, source: Source<'a>, len: usize, value_size: usize) -> Result<Option<Cow<'a, [u8]>>> {
        match source.buffer(self.unpack.as_ref()) {
            None if source.is_no_data() => Ok(None),
            None => Ok(Some(source.bytes(0..len)?.into())),
            Some(buffer) => {
                let bytes = buffer.read()?;
                let range = buffer_range(bytes.len(), source.address(), len, value_size)?;
                Ok(Some(heap::copy_of(&bytes[range])?.into()))
            }
        }
    }

    /// Finds the memory that `pixels` are to be written to.
    pub fn pack<'a>(&self, store: &PixelStore, pixels: PixelsMut<'a>) -> Result<Packed<'a>> {
        let value_size = pixels.encoding().ty().size();
        let (mut sink, layout) = pixels.lay_out(store);
        let memory = match sink.buffer(self.pack.as_ref()) {
            None => {
                let room = sink.room();
                sink.bytes(0..layout.len()).map_err(|error| store.explain(error, "pack", &layout, room))?;
                Destination::Client(sink)
            }
            Some(buffer) => {
                buffer.require_unmapped()?;
                let range = buffer_range(buffer.size(), sink.address(), layout.len(), value_size)?;
                Destination::Buffer { buffer: buffer.clone(), range, copy: None }
            }
        };
        Ok(Packed { memory, layout })
    }

    /// Writes `values`, each `value_size` bytes long, to client memory or the pack buffer. The storage modes do not
    /// apply.
    pub fn pack_bytes(&self, mut sink: Sink, values: &[u8], value_size: usize) -> Result {
        match sink.buffer(self.pack.as_ref()) {
            None => sink.bytes(0..values.len())?.copy_from_slice(values),
            Some(buffer) => {
                let range = buffer_range(buffer.size(), sink.address(), values.len(), value_size)?;
                buffer.write(range)?.copy_from_slice(values);
            }
        }
        Ok(())
    }
}

/// The memory that a command writes an image to. If that is in a pack buffer, it gets the pixels when this is dropped.
pub(crate) struct Packed<'a> {
    memory: Destination<'a>,
    layout: ImageLayout,
}

enum Destination<'a> {
    Client(Sink<'a>),
    /// A range of the pack buffer.
    Buffer {
        buffer: Arc<Buffer>,
        range: Range<usize>,
        /// What the command writes to, so that no lock is held while it waits for the GPU.
        copy: Option<Vec<u8>>,
    },
}

impl Packed<'_> {
    pub fn image(&mut self) -> Result<ImageMut<'_>> {
        let bytes = match &mut self.memory {
            Destination::Client(sink) => sink.bytes(0..self.layout.len())?,
            Destination::Buffer { copy: Some(copy), .. } => copy,
            Destination::Buffer { buffer, range, copy } => {
                let mut contents = heap::zeroed(range.len())?;
                buffer.read_range(range.start, range.len(), Sink::new(&mut contents))?;
                copy.insert(contents)
            }
        };
        Ok(ImageMut { bytes, layout: self.layout })
    }

    /// Whether it is in a pack buffer.
    pub fn is_in_buffer(&self) -> bool {
        matches!(self.memory, Destination::Buffer { .. })
    }

    /// Has `write` put the texels of `read` in the pack buffer, before anything next needs the buffer's contents.
    pub fn write_later(&self, read: PendingRead, write: impl FnOnce(&[u8], ImageMut) + Send + 'static) {
        let Destination::Buffer { buffer, range, .. } = &self.memory else { return };
        let layout = self.layout;
        let part = range.clone();
        let deliver = Box::new(move |texels: &[u8], contents: &mut [u8]| {
            // Another thread may have made the buffer smaller meanwhile.
            if let Some(bytes) = contents.get_mut(part) {
                write(texels, ImageMut { bytes, layout });
            }
        });
        buffer.write_later(range.clone(), PendingPixels { read, bytes: range.len(), deliver });
    }
}

impl Drop for Packed<'_> {
    fn drop(&mut self) {
        if let Destination::Buffer { buffer, range, copy: Some(copy) } = &self.memory
            && let Ok(mut bytes) = buffer.write(range.clone())
        {
            bytes.copy_from_slice(copy);
        }
    }
}

/// The range of `len` bytes at `offset`, if it is aligned to `value_size` and lies in a pixel buffer of `size` bytes.
fn buffer_range(size: usize, offset: usize, len: usize, value_size: usize) -> Result<Range<usize>> {
    if !offset.is_multiple_of(value_size) {
        return Err(invalid_operation!("the offset {offset} into the pixel buffer is not a multiple of {value_size}"));
    }
    match offset.checked_add(len).filter(|&end| end <= size) {
        _ if len == 0 => Ok(0..0),
        Some(end) => Ok(offset..end),
        None => Err(invalid_operation!("{len} bytes at {offset} do not fit in the pixel buffer, which has {size}")),
    }
}
