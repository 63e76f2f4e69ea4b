//! Buffer objects.

use std::fmt;
use std::ops::{Deref, DerefMut};

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::objects::MappedCopy;

use super::Value;

pub use afterglow_state_tracker::objects::BufferParameterName;
pub use afterglow_state_tracker::objects::BufferAccess;
pub use afterglow_state_tracker::objects::{BufferTarget, BufferUsage};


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
    /// It fills `names`.
    "glGenBuffers" fn gen_buffers(names: &mut [u32]);
    "glDeleteBuffers" fn delete_buffers(names: &[u32]);
    "glIsBuffer" fn is_buffer(name: u32) -> bool;
    "glBindBuffer" fn bind_buffer(target: BufferTarget, name: u32);
    /// [`bytemuck::cast_slice`] makes bytes of vertices.
    "glBufferData" fn buffer_data(target: BufferTarget, data: &[u8], usage: BufferUsage)
        = |gl| gl.buffer_data(target, data.len(), Source::new(data), usage);
    /// It gives the buffer `size` bytes with no particular values, as a null pointer does in C.
    "glBufferData" fn buffer_data_size(target: BufferTarget, size: usize, usage: BufferUsage)
        = |gl| gl.buffer_data(target, size, Source::default(), usage);
    "glBufferSubData" fn buffer_sub_data(target: BufferTarget, offset: usize, data: &[u8])
        = |gl| gl.buffer_sub_data(target, offset, data.len(), Source::new(data));
    "glGetBufferSubData" fn get_buffer_sub_data(target: BufferTarget, offset: usize, data: &mut [u8])
        = |gl| gl.get_buffer_sub_data(target, offset, data.len(), Sink::new(data));
    "glGetBufferParameter" fn get_buffer_parameter(target: BufferTarget, name: BufferParameterName) -> Value;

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
    "glMapBuffer" | "glGetBufferPointerv" fn map_buffer(target: BufferTarget, access: BufferAccess) -> Option<Mapping>
        = |gl| gl.map_buffer(target, access).and_then(|_| gl.copy_mapping(target)).map(Mapping).map(Some);
    "glMapBufferRange"
    fn map_buffer_range(target: BufferTarget, offset: usize, length: usize, flags: MapFlags) -> Option<Mapping> = |gl| {
        gl.map_buffer_range(target, offset, length, flags.retyped())?;
        gl.copy_mapping(target).map(Mapping).map(Some)
    };
    "glFlushMappedBufferRange" fn flush_mapped_buffer_range(target: BufferTarget, offset: usize, length: usize);
    /// It is the same as dropping `mapping`.
    "glUnmapBuffer" fn unmap_buffer(mapping: Mapping) = |_| {
        drop(mapping);
        Ok(())
    };
}
