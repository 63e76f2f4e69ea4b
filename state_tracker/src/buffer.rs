//! Buffer objects (section 2.9).
//!
//! Their data lives in ordinary memory, so mapping one never waits and a write never races a draw. The GPU gets
//! converted copies: `draw/meshes.rs` keeps those of buffers that stay the same.

mod copies;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::{MappedRwLockReadGuard, MappedRwLockWriteGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};

pub use copies::MappedCopy;

use crate::client::{Sink, Source};
use crate::limits::BUFFER_SIZE;
use crate::{Context, Enumerant, Result, Value, command, consts, heap};

gl_enum! {
    /// A place where a buffer object can be bound.
    pub enum BufferTarget {
        Array = ARRAY_BUFFER,
        ElementArray = ELEMENT_ARRAY_BUFFER,
        PixelPack = PIXEL_PACK_BUFFER,
        PixelUnpack = PIXEL_UNPACK_BUFFER,
    }

    /// How a program expects to use a buffer.
    #[derive(Default)]
    pub enum BufferUsage {
        StreamDraw = STREAM_DRAW,
        StreamRead = STREAM_READ,
        StreamCopy = STREAM_COPY,
        #[default]
        StaticDraw = STATIC_DRAW,
        StaticRead = STATIC_READ,
        StaticCopy = STATIC_COPY,
        DynamicDraw = DYNAMIC_DRAW,
        DynamicRead = DYNAMIC_READ,
        DynamicCopy = DYNAMIC_COPY,
    }

    /// What a program may do with a mapped buffer.
    #[derive(Default)]
    pub enum BufferAccess {
        ReadOnly = READ_ONLY,
        WriteOnly = WRITE_ONLY,
        #[default]
        ReadWrite = READ_WRITE,
    }

    /// A parameter of a buffer.
    pub enum BufferParam {
        Size = BUFFER_SIZE,
        Usage = BUFFER_USAGE,
        Access = BUFFER_ACCESS,
        Mapped = BUFFER_MAPPED,
        AccessFlags = BUFFER_ACCESS_FLAGS,
        MapOffset = BUFFER_MAP_OFFSET,
        MapLength = BUFFER_MAP_LENGTH,
    }

    /// A pointer that a buffer has.
    pub enum BufferPointerName {
        MapPointer = BUFFER_MAP_POINTER,
    }
}

bitflags::bitflags! {
    /// How `glMapBufferRange` maps.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct MapFlags: u32 {
        /// The program reads.
        const READ = consts::MAP_READ_BIT;
        /// The program writes.
        const WRITE = consts::MAP_WRITE_BIT;
        /// The range's contents are not needed.
        const INVALIDATE_RANGE = consts::MAP_INVALIDATE_RANGE_BIT;
        /// The buffer's contents are not needed.
        const INVALIDATE_BUFFER = consts::MAP_INVALIDATE_BUFFER_BIT;
        /// The program says which parts it wrote.
        const FLUSH_EXPLICIT = consts::MAP_FLUSH_EXPLICIT_BIT;
        /// The program keeps clear of what is being drawn.
        const UNSYNCHRONIZED = consts::MAP_UNSYNCHRONIZED_BIT;
    }
}

/// A piece of a data store. Programs write to mapped buffers with aligned vector instructions.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([u8; 64]);

#[derive(Default)]
struct Store {
    lines: Vec<Line>,
    size: usize,
    usage: BufferUsage,
    access: BufferAccess,
    /// Empty unless the buffer is mapped.
    map_flags: MapFlags,
    map_range: Range<usize>,
    /// Whether `glBufferSubData` has written beside the mapped range.
    changed_while_mapped: bool,
}

impl Store {
    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.size]
    }

    fn map_pointer(&mut self) -> *mut u8 {
        let start = self.map_range.start;
        if self.map_flags.is_empty() { std::ptr::null_mut() } else { self.bytes_mut()[start..].as_mut_ptr() }
    }
}

/// A buffer object.
#[derive(Default)]
pub(crate) struct Buffer {
    pub name: u32,
    store: RwLock<Store>,
    // Outside the lock, because every draw asks.
    version: AtomicU64,
    mapped: AtomicBool,
    deleted: AtomicBool,
}

pub(crate) type BufferBinding = Option<Arc<Buffer>>;

impl Buffer {
    /// The name that a binding reports.
    pub fn name_of(binding: Option<&Arc<Self>>) -> u32 {
        binding.map_or(0, |buffer| buffer.name)
    }

    /// A number that changes whenever the contents may have, except while the buffer stays mapped.
    pub fn version(&self) -> u64 {
        self.version.load(Relaxed)
    }

    pub fn size(&self) -> usize {
        self.store.read().size
    }

    pub fn is_deleted(&self) -> bool {
        self.deleted.load(Relaxed)
    }

    pub fn is_mapped(&self) -> bool {
        self.mapped.load(Relaxed)
    }

    fn require_unmapped(&self) -> Result {
        if self.is_mapped() { Err(invalid_operation!("buffer {} is mapped", self.name)) } else { Ok(()) }
    }

    /// The contents, unless the buffer is mapped.
    pub fn read(&self) -> Result<MappedRwLockReadGuard<'_, [u8]>> {
        self.require_unmapped()?;
        Ok(self.read_for_draw())
    }

    /// The contents, even if the buffer is mapped. Drawing from a mapped buffer is an error in the specification, but
    /// Mesa draws what the program has written so far, and programs that never unmap rely on it.
    #[inline]
    pub fn read_for_draw(&self) -> MappedRwLockReadGuard<'_, [u8]> {
        RwLockReadGuard::map(self.store.read(), |store| &bytemuck::cast_slice(&store.lines)[..store.size])
    }

    /// The contents, to change, unless the buffer is mapped.
    pub fn write(&self) -> Result<MappedRwLockWriteGuard<'_, [u8]>> {
        self.require_unmapped()?;
        self.version.fetch_add(1, Relaxed);
        Ok(RwLockWriteGuard::map(self.store.write(), Store::bytes_mut))
    }

    /// Copies `data` to a range that is not mapped, though another may be. As on Mesa, a null pointer copies nothing.
    fn update(&self, offset: usize, size: usize, data: Source) -> Result {
        let mut store = self.store.write();
        let range = within(offset, size, store.size)?;
        if range.start < store.map_range.end && store.map_range.start < range.end {
            return Err(invalid_operation!("bytes {:?} of buffer {} are mapped", store.map_range, self.name));
        }
        if !data.is_null() {
            store.bytes_mut()[range].copy_from_slice(data.bytes(0..size)?);
            // While the buffer is mapped the version tells one mapping from the next, so unmapping counts the change.
            self.version.fetch_add((!self.is_mapped()).into(), Relaxed);
            store.changed_while_mapped = self.is_mapped();
        }
        Ok(())
    }

    fn map(&self, range: Range<usize>, flags: MapFlags) -> Result<*mut u8> {
        self.require_unmapped()?;
        let mut store = self.store.write();
        store.access = match (flags.contains(MapFlags::READ), flags.contains(MapFlags::WRITE)) {
            (true, true) => BufferAccess::ReadWrite,
            (true, false) => BufferAccess::ReadOnly,
            (false, _) => BufferAccess::WriteOnly,
        };
        store.map_flags = flags;
        store.map_range = range;
        self.version.fetch_add(flags.contains(MapFlags::WRITE).into(), Relaxed);
        self.mapped.store(true, Relaxed);
        Ok(store.map_pointer())
    }

    /// Returns whether it was mapped.
    fn unmap(&self) -> bool {
        let mut store = self.store.write();
        (store.map_flags, store.map_range) = Default::default();
        self.version.fetch_add(std::mem::take(&mut store.changed_while_mapped).into(), Relaxed);
        self.mapped.swap(false, Relaxed)
    }
}

/// The pixel buffer bindings. The other two belong to the vertex arrays.
#[derive(Default)]
pub(crate) struct BufferBindings {
    pack: BufferBinding,
    unpack: BufferBinding,
}

fn within(offset: usize, length: usize, size: usize) -> Result<Range<usize>> {
    let end = offset.checked_add(length).filter(|&end| end <= size);
    Ok(offset..end.ok_or_else(|| invalid_value!("{length} bytes at {offset} do not fit in {size}"))?)
}

impl Context {
    pub(crate) fn bound_buffer(&self, target: BufferTarget) -> Option<&Arc<Buffer>> {
        match target {
            BufferTarget::Array => self.arrays.buffer.as_ref(),
            BufferTarget::ElementArray => self.arrays.object.elements.as_ref(),
            BufferTarget::PixelPack => self.buffers.pack.as_ref(),
            BufferTarget::PixelUnpack => self.buffers.unpack.as_ref(),
        }
    }

    pub(crate) fn buffer_binding(&mut self, target: BufferTarget) -> &mut BufferBinding {
        match target {
            BufferTarget::Array => &mut self.arrays.buffer,
            BufferTarget::ElementArray => &mut self.arrays.object.elements,
            BufferTarget::PixelPack => &mut self.buffers.pack,
            BufferTarget::PixelUnpack => &mut self.buffers.unpack,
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
            buffer.deleted.store(true, Relaxed);
            buffer.unmap();
            self.arrays.object.detach(&buffer);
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
        if !self.bound_buffer(target).is_some_and(|bound| bound.name == name && !bound.is_deleted()) {
            let create = || Arc::new(Buffer { name, ..Buffer::default() });
            let buffer = (name != 0).then(|| self.shared.buffers.lock().get_or_create(name, create).clone());
            *self.buffer_binding(target) = buffer;
        }
        Ok(())
    }

    /// `glBufferData`
    #[command]
    pub fn buffer_data(&mut self, target: BufferTarget, size: usize, data: Source, usage: BufferUsage) -> Result {
        let buffer = self.buffer(target)?;
        if size > BUFFER_SIZE {
            return Err(gl_error!(OutOfMemory, "there is no room for a buffer of {size} bytes"));
        }
        let count = size.div_ceil(size_of::<Line>());
        let reusable = buffer.store.read().lines.len() == count;
        let mut lines = heap::with_capacity(if reusable { 0 } else { count })?;
        let data = if data.is_null() { &[] } else { data.bytes(0..size)? };
        buffer.unmap();
        buffer.version.fetch_add(1, Relaxed);
        let mut store = buffer.store.write();
        // Programs orphan a streaming buffer many times a frame. Its contents are then undefined, and were its own.
        if reusable {
            lines = std::mem::take(&mut store.lines);
        }
        lines.resize(count, bytemuck::Zeroable::zeroed());
        *store = Store { lines, size, usage, ..Store::default() };
        store.bytes_mut()[..data.len()].copy_from_slice(data);
        Ok(())
    }

    /// `glBufferSubData`
    #[command]
    pub fn buffer_sub_data(&mut self, target: BufferTarget, offset: usize, size: usize, data: Source) -> Result {
        self.buffer(target)?.update(offset, size, data)
    }

    /// `glGetBufferSubData`
    #[command]
    pub fn get_buffer_sub_data(&mut self, target: BufferTarget, offset: usize, size: usize, mut data: Sink) -> Result {
        let bytes = self.buffer(target)?.read()?;
        let range = within(offset, size, bytes.len())?;
        data.bytes(0..size)?.copy_from_slice(&bytes[range]);
        Ok(())
    }

    /// `glMapBuffer`
    #[command]
    pub fn map_buffer(&mut self, target: BufferTarget, access: BufferAccess) -> Result<*mut u8> {
        let buffer = self.buffer(target)?;
        let flags = match access {
            BufferAccess::ReadOnly => MapFlags::READ,
            BufferAccess::WriteOnly => MapFlags::WRITE,
            BufferAccess::ReadWrite => MapFlags::READ | MapFlags::WRITE,
        };
        buffer.map(0..buffer.size(), flags)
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
        let buffer = self.buffer(target)?;
        let range = within(offset, length, buffer.size())?;
        let discarding = MapFlags::INVALIDATE_RANGE | MapFlags::INVALIDATE_BUFFER | MapFlags::UNSYNCHRONIZED;
        if !MapFlags::all().contains(flags) {
            Err(invalid_value!("{:#x} has bits that are not access flags", flags.bits()))
        } else if range.is_empty() {
            Err(invalid_operation!("the range to map is empty"))
        } else if !flags.intersects(MapFlags::READ | MapFlags::WRITE) {
            Err(invalid_operation!("a mapping must be for reading or writing"))
        } else if flags.contains(MapFlags::READ) && flags.intersects(discarding) {
            Err(invalid_operation!("a mapping for reading cannot invalidate or be unsynchronized"))
        } else if flags.contains(MapFlags::FLUSH_EXPLICIT) && !flags.contains(MapFlags::WRITE) {
            Err(invalid_operation!("only a mapping for writing can be flushed"))
        } else {
            buffer.map(range, flags)
        }
    }

    /// `glFlushMappedBufferRange`. The mapping is the store itself, so there is nothing to copy.
    #[command]
    pub fn flush_mapped_buffer_range(&mut self, target: BufferTarget, offset: usize, length: usize) -> Result {
        let store = self.buffer(target)?.store.read();
        if !store.map_flags.contains(MapFlags::FLUSH_EXPLICIT) {
            return Err(invalid_operation!("the buffer is not mapped with GL_MAP_FLUSH_EXPLICIT_BIT"));
        }
        within(offset, length, store.map_range.len()).map(drop)
    }

    /// `glUnmapBuffer`
    #[command]
    pub fn unmap_buffer(&mut self, target: BufferTarget) -> Result<bool> {
        if self.buffer(target)?.unmap() { Ok(true) } else { Err(invalid_operation!("the buffer is not mapped")) }
    }

    /// `glGetBufferParameteriv`
    #[command]
    pub fn get_buffer_parameter(&mut self, target: BufferTarget, name: BufferParam) -> Result<Value> {
        let store = self.buffer(target)?.store.read();
        Ok(match name {
            BufferParam::Size => store.size.into(),
            BufferParam::Usage => store.usage.into(),
            BufferParam::Access => store.access.into(),
            BufferParam::Mapped => (!store.map_flags.is_empty()).into(),
            BufferParam::AccessFlags => store.map_flags.bits().into(),
            BufferParam::MapOffset => store.map_range.start.into(),
            BufferParam::MapLength => store.map_range.len().into(),
        })
    }

    /// `glGetBufferPointerv`
    #[command]
    pub fn get_buffer_pointer(&mut self, target: BufferTarget, _name: BufferPointerName) -> Result<*mut u8> {
        Ok(self.buffer(target)?.store.write().map_pointer())
    }
}
