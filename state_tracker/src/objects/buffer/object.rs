//! A buffer object and its store.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use parking_lot::{MappedRwLockReadGuard, MappedRwLockWriteGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::{BufferAccess, BufferParameterName, BufferUsage, ChangeLog, MapFlags, PendingPixels, PendingQueue};
use crate::base::client::{Sink, Source};
use crate::base::limits::BUFFER_SIZE;
use crate::base::{Result, Value, heap};

/// The unit that a data store is allocated in. It aligns the store, since programs write to mapped buffers with vector
/// instructions that need that.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct CacheLine([u8; 64]);

#[derive(Default)]
pub(super) struct Store {
    lines: Vec<CacheLine>,
    size: usize,
    usage: BufferUsage,
    access: BufferAccess,
    /// Empty unless the buffer is mapped.
    pub map_flags: MapFlags,
    pub map_range: Range<usize>,
    /// The number of the mapping, if there is one, which no other mapping of this buffer has.
    pub mapping: Option<u64>,
    /// It has an entry for each version since the store was defined, as far back as it goes.
    changes: ChangeLog,
}

impl Store {
    pub fn bytes_mut(&mut self) -> &mut [u8] {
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
    pub(super) store: RwLock<Store>,
    /// How many times it has been mapped.
    mappings: AtomicU64,
    pending: PendingQueue,
    pub index_ranges: parking_lot::Mutex<super::IndexRanges>,
    // These are outside the lock, so that a draw can read them without taking it.
    version: AtomicU64,
    mapped: AtomicBool,
    deleted: AtomicBool,
}

pub(crate) type BufferBinding = Option<Arc<Buffer>>;

impl Buffer {
    /// A buffer of no bytes.
    pub fn new(name: u32) -> Arc<Self> {
        Arc::new(Self { name, ..Self::default() })
    }

    /// The name that a binding reports.
    pub fn name_of(binding: Option<&Arc<Self>>) -> u32 {
        binding.map_or(0, |buffer| buffer.name)
    }

    /// A number that changes whenever the contents may have, except while the buffer stays mapped.
    pub fn version(&self) -> u64 {
        self.version.load(Relaxed)
    }

    /// Gives `visit` the bytes that have changed since `version`, perhaps with others.
    pub fn changes_since(&self, version: u64, mut visit: impl FnMut(Range<usize>)) {
        let store = self.store.read();
        match store.changes.latest(self.version() - version) {
            Some(changes) => changes.cloned().for_each(visit),
            None => visit(0..usize::MAX),
        }
    }

    fn note_change(&self, store: &mut Store, changed: Range<usize>) {
        store.changes.push(changed);
        self.version.fetch_add(1, Relaxed);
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

    pub fn require_unmapped(&self) -> Result {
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
        self.pending.deliver(&self.store);
        RwLockReadGuard::map(self.store.read(), |store| &bytemuck::cast_slice(&store.lines)[..store.size])
    }

    /// A range of the contents, to change, unless the buffer is mapped or does not have all of it.
    pub fn write(&self, range: Range<usize>) -> Result<MappedRwLockWriteGuard<'_, [u8]>> {
        self.require_unmapped()?;
        self.pending.deliver(&self.store);
        let mut store = self.store.write();
        within(range.start, range.len(), store.size)?;
        self.note_change(&mut store, range.clone());
        Ok(RwLockWriteGuard::map(store, |store| &mut store.bytes_mut()[range]))
    }

    /// Has `pixels` written to `range` before anything next needs the contents.
    pub fn write_later(&self, range: Range<usize>, pixels: PendingPixels) {
        let is_long = self.pending.push(pixels, self.size());
        self.note_change(&mut self.store.write(), range);
        if is_long {
            self.pending.deliver(&self.store);
        }
    }

    /// Copies `data` to a range that is not mapped, though another may be. As on Mesa, a null pointer copies nothing.
    pub fn update(&self, offset: usize, size: usize, data: Source) -> Result {
        self.pending.deliver(&self.store);
        let mut store = self.store.write();
        let range = within(offset, size, store.size)?;
        if range.start < store.map_range.end && store.map_range.start < range.end {
            return Err(invalid_operation!("bytes {:?} of buffer {} are mapped", store.map_range, self.name));
        }
        if !data.is_null() {
            store.bytes_mut()[range.clone()].copy_from_slice(data.bytes(0..size)?);
            self.note_change(&mut store, range);
        }
        Ok(())
    }

    fn map(&self, range: Range<usize>, flags: MapFlags) -> Result<*mut u8> {
        self.require_unmapped()?;
        self.pending.deliver(&self.store);
        let mut store = self.store.write();
        store.access = match (flags.contains(MapFlags::READ), flags.contains(MapFlags::WRITE)) {
            (true, true) => BufferAccess::ReadWrite,
            (true, false) => BufferAccess::ReadOnly,
            (false, _) => BufferAccess::WriteOnly,
        };
        store.map_flags = flags;
        store.map_range = range.clone();
        store.mapping = Some(self.mappings.fetch_add(1, Relaxed));
        if flags.contains(MapFlags::WRITE) {
            self.note_change(&mut store, range);
        }
        self.mapped.store(true, Relaxed);
        Ok(store.map_pointer())
    }

    /// Ends the mapping, and says whether there was one.
    pub fn unmap(&self) -> bool {
        let mut store = self.store.write();
        store.map_flags = MapFlags::empty();
        store.map_range = 0..0;
        store.mapping = None;
        self.mapped.swap(false, Relaxed)
    }

    /// Notes that its name is gone. It lives on while another context has it bound.
    pub fn mark_deleted(&self) {
        self.deleted.store(true, Relaxed);
        self.unmap();
    }

    /// Gives it a new store of `size` bytes, which start as `data` unless that is null.
    pub fn define(&self, size: usize, data: Source, usage: BufferUsage) -> Result {
        if size > BUFFER_SIZE {
            return Err(gl_error!(OutOfMemory, "there is no room for a buffer of {size} bytes"));
        }
        let count = size.div_ceil(size_of::<CacheLine>());
        let reusable = self.store.read().lines.len() == count;
        let mut lines = heap::with_capacity(if reusable { 0 } else { count })?;
        let data = if data.is_null() { &[] } else { data.bytes(0..size)? };
        self.unmap();
        self.pending.discard();
        let mut store = self.store.write();
        self.version.fetch_add(1, Relaxed);
        // Programs orphan a streaming buffer many times a frame, so its memory is used again without being cleared. The
        // new contents are undefined, and all that can show through is what the same buffer held before.
        if reusable {
            lines = std::mem::take(&mut store.lines);
        }
        lines.resize(count, bytemuck::Zeroable::zeroed());
        *store = Store { lines, size, usage, ..Store::default() };
        store.bytes_mut()[..data.len()].copy_from_slice(data);
        Ok(())
    }

    /// Copies a range of the contents to `data`.
    pub fn read_range(&self, offset: usize, size: usize, mut data: Sink) -> Result {
        let bytes = self.read()?;
        let range = within(offset, size, bytes.len())?;
        data.bytes(0..size)?.copy_from_slice(&bytes[range]);
        Ok(())
    }

    /// Copies `size` bytes of `source`, which may be this buffer, from the offset `from` to the offset `to`.
    pub fn copy_from(&self, source: &Self, from: usize, to: usize, size: usize) -> Result {
        source.require_unmapped()?;
        self.require_unmapped()?;
        let from = within(from, size, source.size())?;
        let to = within(to, size, self.size())?;
        if std::ptr::eq(self, source) && from.start < to.end && to.start < from.end {
            return Err(invalid_value!("bytes {from:?} overlap bytes {to:?} of the same buffer"));
        }
        // The bytes wait in between, so that no two locks are held at once. Another thread may be copying the other way.
        let bytes = heap::copy_of(source.read()?.get(from).unwrap_or_default())?;
        self.update(to.start, bytes.len(), Source::new(&bytes))
    }

    pub fn map_whole(&self, access: BufferAccess) -> Result<*mut u8> {
        let flags = match access {
            BufferAccess::ReadOnly => MapFlags::READ,
            BufferAccess::WriteOnly => MapFlags::WRITE,
            BufferAccess::ReadWrite => MapFlags::READ | MapFlags::WRITE,
        };
        self.map(0..self.size(), flags)
    }

    pub fn map_range(&self, offset: usize, length: usize, flags: MapFlags) -> Result<*mut u8> {
        let range = within(offset, length, self.size())?;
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
            self.map(range, flags)
        }
    }

    /// Checks that a range of the mapping may be flushed.
    pub fn check_flush(&self, offset: usize, length: usize) -> Result {
        let store = self.store.read();
        if !store.map_flags.contains(MapFlags::FLUSH_EXPLICIT) {
            return Err(invalid_operation!("the buffer is not mapped with GL_MAP_FLUSH_EXPLICIT_BIT"));
        }
        within(offset, length, store.map_range.len()).map(drop)
    }

    /// Where it is mapped, or null.
    pub fn map_pointer(&self) -> *mut u8 {
        self.store.write().map_pointer()
    }

    pub fn parameter(&self, name: BufferParameterName) -> Value {
        let store = self.store.read();
        match name {
            BufferParameterName::Size => store.size.into(),
            BufferParameterName::Usage => store.usage.into(),
            BufferParameterName::Access => store.access.into(),
            BufferParameterName::Mapped => (!store.map_flags.is_empty()).into(),
            BufferParameterName::AccessFlags => store.map_flags.bits().into(),
            BufferParameterName::MapOffset => store.map_range.start.into(),
            BufferParameterName::MapLength => store.map_range.len().into(),
        }
    }
}

/// The range of `length` bytes at `offset`, if it lies within `size` bytes.
fn within(offset: usize, length: usize, size: usize) -> Result<Range<usize>> {
    match offset.checked_add(length) {
        Some(end) if end <= size => Ok(offset..end),
        _ => Err(invalid_value!("{length} bytes at {offset} do not fit in {size}")),
    }
}
