//! Buffer objects.

use std::fmt;
use std::ops::{Deref, DerefMut};

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::objects::MappedCopy;
pub use afterglow_state_tracker::objects::{BufferAccess, BufferParameterName};

use super::Value;
use super::table::Argument;

enums! {
    /// What a buffer object is bound for.
    pub enum BufferTarget {
        Array = ARRAY_BUFFER, ElementArray = ELEMENT_ARRAY_BUFFER, PixelPack = PIXEL_PACK_BUFFER,
        PixelUnpack = PIXEL_UNPACK_BUFFER, CopyRead = COPY_READ_BUFFER, CopyWrite = COPY_WRITE_BUFFER,
    }

    /// How often a buffer's contents will change, and who reads them. It is only a hint.
    pub enum BufferUsage {
        StreamDraw = STREAM_DRAW, StreamRead = STREAM_READ, StreamCopy = STREAM_COPY, StaticDraw = STATIC_DRAW,
        StaticRead = STATIC_READ, StaticCopy = STATIC_COPY, DynamicDraw = DYNAMIC_DRAW, DynamicRead = DYNAMIC_READ,
        DynamicCopy = DYNAMIC_COPY,
    }
}

masks! {
    /// How a range of a buffer is mapped.
    pub struct MapFlags {
        READ = MAP_READ_BIT, WRITE = MAP_WRITE_BIT, INVALIDATE_RANGE = MAP_INVALIDATE_RANGE_BIT,
        INVALIDATE_BUFFER = MAP_INVALIDATE_BUFFER_BIT, FLUSH_EXPLICIT = MAP_FLUSH_EXPLICIT_BIT,
        UNSYNCHRONIZED = MAP_UNSYNCHRONIZED_BIT,
    }
}

/// The bytes of a mapped buffer, aligned for any number. Dropping it unmaps the buffer.
///
/// It is a copy, which is written back then if the mapping was for writing. So it stays valid whatever happens to the
/// buffer. If the buffer has been deleted or given new data meanwhile, the copy is discarded.
#[must_use = "dropping it unmaps the buffer"]
pub struct Mapping(MappedCopy);

impl Deref for Mapping {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0.bytes()
    }
}

impl DerefMut for Mapping {
    fn deref_mut(&mut self) -> &mut [u8] {
        self.0.bytes_mut()
    }
}

impl fmt::Debug for Mapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mapping").field("len", &self.len()).finish_non_exhaustive()
    }
}

commands! {
    /// Fills `names` with unused names for buffer objects.
    "glGenBuffers" fn gen_buffers(names: &mut [u32]);
    /// Deletes buffer objects, and unbinds them from this context.
    "glDeleteBuffers" fn delete_buffers(names: &[u32]);
    /// Whether `name` is that of a buffer object which has been bound.
    "glIsBuffer" fn is_buffer(name: u32) -> bool;
    /// Chooses the buffer object that the other methods fill, and that offsets refer to. It makes the object if it is
    /// new, and 0 is none.
    "glBindBuffer" fn bind_buffer(target: BufferTarget, name: u32);
    /// Replaces the bound buffer's contents and size with a copy of `data`. [`bytemuck::cast_slice`] makes bytes of
    /// vertices.
    "glBufferData" fn buffer_data(target: BufferTarget, data: &[u8], usage: BufferUsage)
        = |gl| gl.buffer_data(target.convert()?, data.len(), Source::new(data), usage.convert()?);
    /// Gives the bound buffer `size` bytes with no particular values, as a null pointer does in C.
    "glBufferData" fn buffer_data_size(target: BufferTarget, size: usize, usage: BufferUsage)
        = |gl| gl.buffer_data(target.convert()?, size, Source::default(), usage.convert()?);
    /// Overwrites the bound buffer's bytes from `offset` on.
    "glBufferSubData" fn buffer_sub_data(target: BufferTarget, offset: usize, data: &[u8])
        = |gl| gl.buffer_sub_data(target.convert()?, offset, data.len(), Source::new(data));
    /// Fills `data` with the bound buffer's bytes from `offset` on.
    "glGetBufferSubData" fn get_buffer_sub_data(target: BufferTarget, offset: usize, data: &mut [u8])
        = |gl| gl.get_buffer_sub_data(target.convert()?, offset, data.len(), Sink::new(data));
    /// Reads the bound buffer's size or usage, or how it is mapped.
    "glGetBufferParameter" fn get_buffer_parameter(target: BufferTarget, name: BufferParameterName) -> Value;

    /// Opens all of the bound buffer for reading or writing, until the result is dropped.
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([1, 1], Config::default())?;
    /// gl.bind_buffer(BufferTarget::Array, 1);
    /// gl.buffer_data_size(BufferTarget::Array, 8, BufferUsage::StreamDraw);
    /// if let Some(mut mapping) = gl.map_buffer(BufferTarget::Array, BufferAccess::WriteOnly) {
    ///     bytemuck::cast_slice_mut(&mut mapping).copy_from_slice(&[0.5f32, 1.0]);
    /// }
    /// gl.get_error()?;
    /// # Ok::<(), Error>(())
    /// ```
    "glMapBuffer" | "glGetBufferPointerv"
    fn map_buffer(target: BufferTarget, access: BufferAccess) -> Option<Mapping> = |gl| {
        gl.map_buffer(target.convert()?, access)?;
        gl.copy_mapping(target.convert()?).map(Mapping).map(Some)
    };
    /// Opens `length` bytes of the bound buffer for reading or writing, until the result is dropped.
    "glMapBufferRange"
    fn map_buffer_range(target: BufferTarget, offset: usize, length: usize, flags: MapFlags) -> Option<Mapping> = |gl| {
        gl.map_buffer_range(target.convert()?, offset, length, flags.retyped())?;
        gl.copy_mapping(target.convert()?).map(Mapping).map(Some)
    };
    /// Says that part of a range which was mapped with [`FLUSH_EXPLICIT`](MapFlags::FLUSH_EXPLICIT) has been written.
    "glFlushMappedBufferRange" fn flush_mapped_buffer_range(target: BufferTarget, offset: usize, length: usize);
    /// Ends a mapping, which is the same as dropping it.
    "glUnmapBuffer" fn unmap_buffer(mapping: Mapping) = |_| {
        drop(mapping);
        Ok(())
    };
    /// Copies `size` bytes from one bound buffer to another, or within one if the two ranges lie apart.
    "glCopyBufferSubData"
    fn copy_buffer_sub_data(source: BufferTarget, destination: BufferTarget, from: usize, to: usize, size: usize);
}
