//! The file that keeps copies of textures, to restore them from after the device is lost.
//!
//! It has no name, and it is never mapped, so a 32-bit game loses none of its addresses to it.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use afterglow_renderer::{StoredTexels, TexelStore};
use rangemap::RangeSet;

use crate::thread::Uncancellable;

/// Each copy has whole pages of its own, which can be given back to the system when it goes.
const PAGE: u64 = 4 << 10;

/// The file is made for the first copy.
#[derive(Default)]
pub(crate) struct TexelFile {
    /// Holds `None` if it could not be made.
    open: OnceLock<Option<Arc<OpenFile>>>,
}

struct OpenFile {
    file: File,
    /// A child of `fork` has the same file, and must leave it alone.
    process: u32,
    /// The offsets that no copy has.
    free: Mutex<RangeSet<u64>>,
}

/// One copy, whose pages are freed when it is dropped.
struct Extent {
    file: Arc<OpenFile>,
    pages: Range<u64>,
    len: usize,
}

impl TexelStore for TexelFile {
    fn put(&self, texels: &[u8]) -> Option<Arc<dyn StoredTexels>> {
        let _uncancellable = Uncancellable::begin();
        let file = self.open.get_or_init(OpenFile::create).as_ref().filter(|file| !file.is_inherited())?;
        let extent = Extent { file: file.clone(), pages: file.allocate(texels.len())?, len: texels.len() };
        let written = system::write_at(&file.file, texels, extent.pages.start);
        written.inspect_err(|error| log::debug!("a texture has no copy: {error}")).ok()?;
        Some(Arc::new(extent))
    }
}

impl OpenFile {
    fn create() -> Option<Arc<Self>> {
        let file = system::create();
        let file = file.inspect_err(|error| log::info!("textures will not outlive a lost device: {error}")).ok()?;
        let free = Mutex::new(RangeSet::from_iter(std::iter::once(0..system::size_limit())));
        Some(Arc::new(Self { file, process: std::process::id(), free }))
    }

    fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }

    /// Takes the first free pages that have room for `len` bytes.
    fn allocate(&self, len: usize) -> Option<Range<u64>> {
        let size = (len as u64).next_multiple_of(PAGE).max(PAGE);
        let mut free = self.free();
        let start = free.iter().find(|gap| gap.end - gap.start >= size)?.start;
        // The program may have lowered the limit since the file was made.
        if start + size > system::size_limit() {
            return None;
        }
        free.remove(start..start + size);
        Some(start..start + size)
    }

    fn free(&self) -> MutexGuard<'_, RangeSet<u64>> {
        self.free.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StoredTexels for Extent {
    fn read(&self) -> Option<Vec<u8>> {
        let _uncancellable = Uncancellable::begin();
        let mut texels = Vec::new();
        texels.try_reserve_exact(self.len).ok()?;
        texels.resize(self.len, 0);
        system::read_at(&self.file.file, &mut texels, self.pages.start).ok()?;
        Some(texels)
    }
}

impl Drop for Extent {
    fn drop(&mut self) {
        if !self.file.is_inherited() {
            let _uncancellable = Uncancellable::begin();
            system::discard(&self.file.file, &self.pages);
            self.file.free().insert(self.pages.clone());
        }
    }
}

#[cfg(unix)]
mod system {
    use std::os::unix::fs::FileExt;

    use super::*;

    /// The file is in memory, which the system can swap out. It needs no folder, and wears no disk.
    #[cfg(target_os = "linux")]
    pub fn create() -> io::Result<File> {
        Ok(rustix::fs::memfd_create("afterglow-textures", rustix::fs::MemfdFlags::CLOEXEC)?.into())
    }

    #[cfg(not(target_os = "linux"))]
    pub fn create() -> io::Result<File> {
        tempfile::tempfile()
    }

    /// A write past the limit of `ulimit -f` would end the process with a signal.
    pub fn size_limit() -> u64 {
        rustix::process::getrlimit(rustix::process::Resource::Fsize).current.unwrap_or(u64::MAX)
    }

    pub fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
        file.write_all_at(bytes, offset)
    }

    pub fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        file.read_exact_at(bytes, offset)
    }

    #[cfg(target_os = "linux")]
    pub fn discard(file: &File, pages: &Range<u64>) {
        use rustix::fs::FallocateFlags as Flags;
        // If it fails, the pages are only kept for the next copy.
        let _ = rustix::fs::fallocate(file, Flags::PUNCH_HOLE | Flags::KEEP_SIZE, pages.start, pages.end - pages.start);
    }

    /// The pages are kept for the next copy.
    #[cfg(not(target_os = "linux"))]
    pub fn discard(_: &File, _: &Range<u64>) {}
}

#[cfg(windows)]
mod system {
    use std::os::windows::fs::FileExt;

    use super::*;

    /// Windows keeps a temporary file in memory for as long as it has any to spare.
    pub fn create() -> io::Result<File> {
        tempfile::tempfile()
    }

    pub fn size_limit() -> u64 {
        u64::MAX
    }

    pub fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
        require_all(file.seek_write(bytes, offset)?, bytes.len())
    }

    pub fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        require_all(file.seek_read(bytes, offset)?, bytes.len())
    }

    /// A transfer to or from a file falls short only at its end, or when the disk is full.
    fn require_all(transferred: usize, wanted: usize) -> io::Result<()> {
        if transferred == wanted { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }

    /// The pages are kept for the next copy.
    pub fn discard(_: &File, _: &Range<u64>) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_keep_their_bytes_while_others_come_and_go_and_the_file_stops_growing() {
        let store = TexelFile::default();
        let bytes_of = |number: usize| vec![number as u8; 5000 + number % 7 * 3000];
        let mut copies = std::collections::VecDeque::new();
        for number in 0..500 {
            copies.push_back((number, store.put(&bytes_of(number)).unwrap()));
            if copies.len() > 10 {
                copies.remove(number % 10);
            }
            assert!(copies.iter().all(|(number, copy)| copy.read() == Some(bytes_of(*number))));
        }
        let file = &store.open.get().unwrap().as_ref().unwrap().file;
        assert!(file.metadata().unwrap().len() < 30 * bytes_of(6).len() as u64);
    }
}
