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

/// This many bytes of freed pages are kept until [`TexelStore::release_spare`]. A game deletes one level's textures just
/// before it loads the next's, and writing over a page is several times quicker than giving it back and getting another.
const MOST_SPARE: u64 = 64 << 20;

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
    space: Mutex<Space>,
}

/// The offsets that no copy has.
struct Space {
    free: RangeSet<u64>,
    /// Those of them whose pages have not been given back to the system.
    spare: RangeSet<u64>,
    spare_bytes: u64,
}

impl Space {
    /// The first place that has room for `size` bytes: among the spare pages, or else anywhere.
    fn find(&self, size: u64) -> Option<Range<u64>> {
        let gap = self.spare.iter().chain(self.free.iter()).find(|gap| gap.end - gap.start >= size)?;
        Some(gap.start..gap.start + size)
    }

    fn take(&mut self, pages: Range<u64>) {
        let common_bytes = |spare: &Range<u64>| spare.end.min(pages.end) - spare.start.max(pages.start);
        self.spare_bytes -= self.spare.overlapping(&pages).map(common_bytes).sum::<u64>();
        self.spare.remove(pages.clone());
        self.free.remove(pages);
    }

    /// Frees `pages` as spare ones, and returns false if there are too many of those.
    fn keep_spare(&mut self, pages: Range<u64>) -> bool {
        let spare_bytes = self.spare_bytes + (pages.end - pages.start);
        if spare_bytes > MOST_SPARE {
            return false;
        }
        self.spare_bytes = spare_bytes;
        self.spare.insert(pages.clone());
        self.free.insert(pages);
        true
    }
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

    fn release_spare(&self) {
        let Some(file) = self.open.get().and_then(Option::as_ref).filter(|file| !file.is_inherited()) else { return };
        let _uncancellable = Uncancellable::begin();
        // The lock is held throughout, so that no copy is put in pages that are about to go.
        let mut space = file.space();
        std::mem::take(&mut space.spare).iter().for_each(|pages| system::discard(&file.file, pages));
        space.spare_bytes = 0;
    }
}

impl OpenFile {
    fn create() -> Option<Arc<Self>> {
        let file = system::create();
        let file = file.inspect_err(|error| log::info!("textures will not outlive a lost device: {error}")).ok()?;
        let free = RangeSet::from_iter(std::iter::once(0..system::size_limit()));
        let space = Mutex::new(Space { free, spare: RangeSet::new(), spare_bytes: 0 });
        Some(Arc::new(Self { file, process: std::process::id(), space }))
    }

    fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }

    /// Takes free pages that have room for `len` bytes.
    fn allocate(&self, len: usize) -> Option<Range<u64>> {
        let size = (len as u64).next_multiple_of(PAGE).max(PAGE);
        let mut space = self.space();
        let pages = space.find(size)?;
        // The program may have lowered the limit since the file was made.
        if pages.end > system::size_limit() {
            return None;
        }
        space.take(pages.clone());
        Some(pages)
    }

    fn space(&self) -> MutexGuard<'_, Space> {
        self.space.lock().unwrap_or_else(PoisonError::into_inner)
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
        if self.file.is_inherited() {
            return;
        }
        let is_kept = self.file.space().keep_spare(self.pages.clone());
        if !is_kept {
            let _uncancellable = Uncancellable::begin();
            system::discard(&self.file.file, &self.pages);
            self.file.space().free.insert(self.pages.clone());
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

    #[cfg(target_os = "linux")]
    #[test]
    fn freed_copies_keep_no_more_than_the_spare_pages_and_those_are_used_again() {
        let store = TexelFile::default();
        let texels = vec![7; 1 << 20];
        let put = |bytes: u64| Vec::from_iter((0..bytes >> 20).map(|_| store.put(&texels).unwrap()));
        drop(put(MOST_SPARE + (16 << 20)));
        let file = &store.open.get().unwrap().as_ref().unwrap().file;
        let held_bytes = || 512 * std::os::unix::fs::MetadataExt::blocks(&file.metadata().unwrap());
        assert_eq!(held_bytes(), MOST_SPARE);
        let copies = put(1 << 20);
        assert_eq!(held_bytes(), MOST_SPARE);
        store.release_spare();
        assert_eq!(held_bytes(), 1 << 20);
        assert!(copies[0].read() == Some(texels.clone()));
    }
}
