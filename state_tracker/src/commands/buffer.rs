//! The commands of buffer objects (section 2.9).

use std::sync::Arc;

use super::Context;
use crate::base::client::{Sink, Source};
use crate::base::{Enumerant, Result, Value};
use crate::command;
use crate::objects::{
    Buffer, BufferAccess, BufferBinding, BufferParameterName, BufferPointerName, BufferTarget, BufferUsage, MapFlags,
    MappedCopy,
};

impl Context {
    pub(super) fn bound_buffer(&self, target: BufferTarget) -> Option<&Arc<Buffer>> {
        match target {
            BufferTarget::Array => self.objects.arrays.buffer.as_ref(),
            BufferTarget::ElementArray => self.objects.arrays.object.elements.as_ref(),
            BufferTarget::PixelPack => self.objects.pixel_buffers.pack.as_ref(),
            BufferTarget::PixelUnpack => self.objects.pixel_buffers.unpack.as_ref(),
            BufferTarget::CopyRead => self.objects.copy_read.as_ref(),
            BufferTarget::CopyWrite => self.objects.copy_write.as_ref(),
        }
    }

    fn buffer_binding(&mut self, target: BufferTarget) -> &mut BufferBinding {
        match target {
            BufferTarget::Array => &mut self.objects.arrays.buffer,
            BufferTarget::ElementArray => &mut self.objects.arrays.object.elements,
            BufferTarget::PixelPack => &mut self.objects.pixel_buffers.pack,
            BufferTarget::PixelUnpack => &mut self.objects.pixel_buffers.unpack,
            BufferTarget::CopyRead => &mut self.objects.copy_read,
            BufferTarget::CopyWrite => &mut self.objects.copy_write,
        }
    }

    fn buffer(&self, target: BufferTarget) -> Result<&Arc<Buffer>> {
        self.bound_buffer(target).ok_or_else(|| invalid_operation!("no buffer is bound to {}", target.name()))
    }

    /// `glGenBuffers`
    #[command]
    pub fn gen_buffers(&mut self, names: &mut [u32]) -> Result {
        let mut buffers = self.shared.buffers.lock();
        names.fill_with(|| buffers.generate());
        Ok(())
    }

    /// `glDeleteBuffers`
    #[command]
    pub fn delete_buffers(&mut self, names: &[u32]) -> Result {
        for &name in names {
            let Some(buffer) = self.shared.buffers.lock().remove(name) else { continue };
            buffer.mark_deleted();
            self.objects.arrays.object.detach(&buffer);
            for &target in BufferTarget::ALL {
                self.buffer_binding(target).take_if(|bound| Arc::ptr_eq(bound, &buffer));
            }
        }
        Ok(())
    }

    /// `glIsBuffer`
    #[command]
    pub fn is_buffer(&mut self, name: u32) -> Result<bool> {
        Ok(self.shared.buffers.lock().get(name).is_some())
    }

    /// `glBindBuffer`
    #[command]
    pub fn bind_buffer(&mut self, target: BufferTarget, name: u32) -> Result {
        let is_bound = self.bound_buffer(target).is_some_and(|bound| bound.name == name && !bound.is_deleted());
        if !is_bound {
            let create = || Buffer::new(name);
            let buffer = (name != 0).then(|| self.shared.buffers.lock().get_or_create(name, create).clone());
            *self.buffer_binding(target) = buffer;
        }
        Ok(())
    }

    /// `glBufferData`
    #[command]
    pub fn buffer_data(&mut self, target: BufferTarget, size: usize, data: Source, usage: BufferUsage) -> Result {
        self.buffer(target)?.define(size, data, usage)
    }

    /// `glBufferSubData`
    #[command]
    pub fn buffer_sub_data(&mut self, target: BufferTarget, offset: usize, size: usize, data: Source) -> Result {
        self.buffer(target)?.update(offset, size, data)
    }

    /// `glCopyBufferSubData`
    #[command]
    pub fn copy_buffer_sub_data(
        &mut self,
        source: BufferTarget,
        destination: BufferTarget,
        from: usize,
        to: usize,
        size: usize,
    ) -> Result {
        self.buffer(destination)?.copy_from(self.buffer(source)?, from, to, size)
    }

    /// `glGetBufferSubData`
    #[command]
    pub fn get_buffer_sub_data(&mut self, target: BufferTarget, offset: usize, size: usize, data: Sink) -> Result {
        self.buffer(target)?.read_range(offset, size, data)
    }

    /// `glMapBuffer`
    #[command]
    pub fn map_buffer(&mut self, target: BufferTarget, access: BufferAccess) -> Result<*mut u8> {
        self.buffer(target)?.map_whole(access)
    }

    /// `glMapBufferRange`
    #[command]
    pub fn map_buffer_range(
        &mut self,
        target: BufferTarget,
        offset: usize,
        length: usize,
        flags: MapFlags,
    ) -> Result<*mut u8> {
        self.buffer(target)?.map_range(offset, length, flags)
    }

    /// `glFlushMappedBufferRange`. The mapping is the store itself, so there is nothing to copy.
    #[command]
    pub fn flush_mapped_buffer_range(&mut self, target: BufferTarget, offset: usize, length: usize) -> Result {
        self.buffer(target)?.check_flush(offset, length)
    }

    /// `glUnmapBuffer`
    #[command]
    pub fn unmap_buffer(&mut self, target: BufferTarget) -> Result<bool> {
        let was_mapped = self.buffer(target)?.unmap();
        if was_mapped { Ok(true) } else { Err(invalid_operation!("the buffer is not mapped")) }
    }

    /// `glGetBufferParameteriv`
    #[command]
    pub fn get_buffer_parameter(&mut self, target: BufferTarget, name: BufferParameterName) -> Result<Value> {
        Ok(self.buffer(target)?.parameter(name))
    }

    /// `glGetBufferPointerv`
    #[command]
    pub fn get_buffer_pointer(&mut self, target: BufferTarget, _name: BufferPointerName) -> Result<*mut u8> {
        Ok(self.buffer(target)?.map_pointer())
    }

    /// A copy of the range that has just been mapped at `target`, which the Rust API hands out in place of a pointer.
    pub fn copy_mapping(&mut self, target: BufferTarget) -> Result<MappedCopy> {
        MappedCopy::new(self.buffer(target)?)
    }
}
