//! The copy of an image's uploads, from which it is restored after the device is lost.
//!
//! A backup is a background and the *pieces* that were uploaded over it, oldest first. A piece is never patched. So a
//! small upload costs only its own size, and two images can share a large piece.

use std::sync::Arc;

use crate::{Aspect, Format, Image, Light, Rect};

/// A piece up to this size stays on the heap, since a file would give it a whole page and cost a system call.
const MAX_HEAP_PIECE: usize = 4 << 10;

/// An image up to this size that is patched again and again, as a page of light maps is, keeps all its later pieces on
/// the heap. They soon go in a merge.
const MAX_HEAP_PATCHED_IMAGE: usize = 256 << 10;

/// How many of the latest pieces are searched for one that an upload replaces.
const SEARCHED_PIECES: usize = 32;

/// The pieces are merged into one when there are more than this, or when they take twice the image's size and
/// [`SPARE_BYTES`] more. So the merging costs a constant share of the uploading.
const MAX_PIECES: usize = 1024;
const SPARE_BYTES: usize = 64 << 10;

/// A rectangle is being streamed, as a video is, once it has been replaced in this many frames, none of them more than
/// [`LONGEST_STREAM_GAP`] after the last. The gap allows for a video that is slower than the display.
const FRAMES_TO_STREAM: u32 = 8;
const LONGEST_STREAM_GAP: u64 = 8;

/// Where a host keeps the copies of uploads. It should take none of the process's addresses.
pub trait TexelStore: Send + Sync {
    /// Keeps a copy of `texels` for as long as the result lives, unless there is no room.
    fn put(&self, texels: &[u8]) -> Option<Arc<dyn StoredTexels>>;

    /// Gives back whatever room it has kept from dropped copies for later ones.
    fn release_spare(&self) {}
}

/// Bytes in a [`TexelStore`].
pub trait StoredTexels: Send + Sync {
    /// A copy of them, unless they cannot be read or there is no memory for it.
    fn read(&self) -> Option<Vec<u8>>;
}

/// What an image holds where nothing has been uploaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Background {
    /// Zeros.
    #[default]
    Zero,
    /// Black with an alpha of 1.
    OpaqueBlack,
    /// A reduction of the level above.
    Mipmap(Light),
}

/// Whether a backup has all that was uploaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Coverage {
    #[default]
    Complete,
    /// Some uploads were left out, and the image is to be read back once it has stopped changing.
    AwaitsReadBack,
    /// Some uploads found no room.
    Incomplete,
}

/// The backup of one aspect of one image.
#[derive(Clone, Default)]
pub(crate) struct Backup {
    pub background: Background,
    pub coverage: Coverage,
    /// The frame of the last upload.
    pub changed_in: u64,
    pieces: Vec<Piece>,
    /// The size of all the pieces.
    bytes: usize,
    streak: Streak,
}

/// Tightly packed rows, as [`Recorder::write_texture`](crate::Recorder::write_texture) takes them.
#[derive(Clone)]
struct Piece {
    rect: Rect,
    len: usize,
    texels: Texels,
}

#[derive(Clone)]
enum Texels {
    OnHeap(Vec<u8>),
    Stored(Arc<dyn StoredTexels>),
}

/// A run of frames that have each replaced the same rectangle.
#[derive(Clone, Default)]
struct Streak {
    rect: Rect,
    last_frame: u64,
    frames: u32,
}

impl Streak {
    /// Notes an upload, and says whether it is part of a stream.
    fn extend(&mut self, rect: Rect, frame: u64) -> bool {
        let gap = frame.saturating_sub(self.last_frame);
        if rect != self.rect || gap > LONGEST_STREAM_GAP {
            *self = Self { rect, last_frame: frame, frames: 1 };
        } else if gap > 0 {
            self.last_frame = frame;
            self.frames = self.frames.saturating_add(1);
        }
        self.frames >= FRAMES_TO_STREAM
    }
}

/// How an image's texels lie in memory.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    format: Format,
    aspect: Aspect,
    whole: Rect,
}

impl Layout {
    pub fn of(image: &Image, aspect: Aspect) -> Self {
        Self { format: image.format(), aspect, whole: image.rect() }
    }

    /// The bytes in a row of `width` texels.
    fn row_bytes(self, width: u32) -> usize {
        width.div_ceil(self.format.block_side()) as usize * self.format.transfer_bytes(self.aspect) as usize
    }

    /// The rows of texels, or of blocks, in `height` texels.
    fn rows(self, height: u32) -> usize {
        height.div_ceil(self.format.block_side()) as usize
    }

    fn bytes(self) -> usize {
        self.row_bytes(self.whole.width) * self.rows(self.whole.height)
    }
}

impl Backup {
    pub fn new(background: Background) -> Self {
        Self { background, ..Self::default() }
    }

    /// Notes that `rect` has been replaced with `texels`, in the given `frame`.
    pub fn write(&mut self, store: &dyn TexelStore, layout: Layout, rect: Rect, texels: &[u8], frame: u64) {
        self.changed_in = frame;
        if texels.len() > MAX_HEAP_PIECE && self.streak.extend(rect, frame) {
            self.coverage = Coverage::AwaitsReadBack;
        } else if rect.contains(layout.whole) {
            self.replace(store, rect, texels);
        } else if !self.overwrite(rect, texels) {
            if self.pieces.len() > 1 && layout.bytes() <= MAX_HEAP_PATCHED_IMAGE {
                self.push(rect, texels.len(), Texels::OnHeap(texels.to_vec()));
            } else {
                self.store(store, rect, texels);
            }
            if self.pieces.len() > MAX_PIECES || self.bytes.saturating_sub(SPARE_BYTES) / 2 > layout.bytes() {
                self.merge(store, layout);
            }
        }
    }

    /// Makes `texels`, which cover the image, the only piece.
    pub fn replace(&mut self, store: &dyn TexelStore, whole: Rect, texels: &[u8]) {
        self.pieces.clear();
        self.bytes = 0;
        self.background = Background::Zero;
        self.coverage = Coverage::Complete;
        self.store(store, whole, texels);
    }

    /// Gives `take` each piece, the oldest first. Returns false if one could not be read.
    pub fn replay(&self, mut take: impl FnMut(Rect, &[u8])) -> bool {
        let mut has_all = true;
        for piece in &self.pieces {
            match &piece.texels {
                Texels::OnHeap(texels) => take(piece.rect, texels),
                Texels::Stored(stored) if let Some(texels) = stored.read() => take(piece.rect, &texels),
                Texels::Stored(_) => has_all = false,
            }
        }
        has_all
    }

    /// Reuses a recent piece on the heap that has the same rectangle, and returns false if there is none. That is the common
    /// case of a light map, whose lit surfaces are uploaded again in each frame.
    fn overwrite(&mut self, rect: Rect, texels: &[u8]) -> bool {
        let first_searched = self.pieces.len().saturating_sub(SEARCHED_PIECES);
        let recent = &mut self.pieces[first_searched..];
        let Some(found) = recent.iter().rposition(|piece| piece.rect == rect) else { return false };
        match &mut recent[found].texels {
            Texels::OnHeap(old) if old.len() == texels.len() => old.copy_from_slice(texels),
            _ => return false,
        }
        // It is now the newest, and has to cover any that it overlaps.
        let piece = self.pieces.remove(first_searched + found);
        self.pieces.push(piece);
        true
    }

    fn store(&mut self, store: &dyn TexelStore, rect: Rect, texels: &[u8]) {
        if texels.len() <= MAX_HEAP_PIECE {
            self.push(rect, texels.len(), Texels::OnHeap(texels.to_vec()));
        } else if let Some(stored) = store.put(texels) {
            self.push(rect, texels.len(), Texels::Stored(stored));
        } else {
            self.coverage = Coverage::Incomplete;
        }
    }

    fn push(&mut self, rect: Rect, len: usize, texels: Texels) {
        self.pieces.push(Piece { rect, len, texels });
        self.bytes += len;
    }

    /// Merges the pieces into one. If they cannot be merged here, the GPU's image has to stand in for the later ones.
    fn merge(&mut self, store: &dyn TexelStore, layout: Layout) {
        match self.merged(layout) {
            Some(texels) => {
                let coverage = self.coverage;
                self.replace(store, layout.whole, &texels);
                if self.coverage == Coverage::Complete {
                    self.coverage = coverage;
                }
            }
            None => {
                self.pieces.truncate(1);
                self.bytes = self.pieces.iter().map(|piece| piece.len).sum();
                self.coverage = Coverage::AwaitsReadBack;
            }
        }
    }

    /// The whole image, unless there is no memory for it or only the GPU knows its background.
    fn merged(&self, layout: Layout) -> Option<Vec<u8>> {
        let mut image = Vec::new();
        image.try_reserve_exact(layout.bytes()).ok()?;
        image.resize(layout.bytes(), 0);
        match self.background {
            Background::Zero => {}
            Background::OpaqueBlack => make_opaque(layout.format, &mut image),
            Background::Mipmap(_) => return None,
        }
        let pitch = layout.row_bytes(layout.whole.width);
        let has_all = self.replay(|rect, texels| {
            let start = layout.row_bytes(rect.x as u32);
            let rows = image.chunks_mut(pitch).skip(layout.rows(rect.y as u32));
            for (row, new) in rows.zip(texels.chunks(layout.row_bytes(rect.width))) {
                row[start..start + new.len()].copy_from_slice(new);
            }
        });
        has_all.then_some(image)
    }
}

/// Sets each texel's alpha to 1, if `format` has one.
fn make_opaque(format: Format, texels: &mut [u8]) {
    const HALF_FLOAT_ONE: u16 = 0x3c00;
    let one: &[u8] = match format {
        Format::Rgba8 | Format::Rgba8Srgb => &[u8::MAX],
        Format::Rgba16 => &u16::MAX.to_ne_bytes(),
        Format::Rgba16Float => &HALF_FLOAT_ONE.to_ne_bytes(),
        Format::Rgba32Float => &1f32.to_ne_bytes(),
        _ => return,
    };
    for texel in texels.chunks_mut(4 * one.len()) {
        texel[3 * one.len()..].copy_from_slice(one);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    /// Counts the bytes that it is given.
    #[derive(Default)]
    struct Store(AtomicUsize);

    impl TexelStore for Store {
        fn put(&self, texels: &[u8]) -> Option<Arc<dyn StoredTexels>> {
            self.0.fetch_add(texels.len(), Relaxed);
            Some(Arc::new(texels.to_vec()))
        }
    }

    impl StoredTexels for Vec<u8> {
        fn read(&self) -> Option<Vec<u8>> {
            Some(self.clone())
        }
    }

    const SIDE: u32 = 64;
    const LAYOUT: Layout = Layout { format: Format::Rgba8, aspect: Aspect::Color, whole: Rect::sized([SIDE; 2]) };

    #[test]
    fn any_number_of_overlapping_uploads_take_bounded_room_and_give_the_last_picture() {
        let store = Store::default();
        let mut backup = Backup::new(Background::OpaqueBlack);
        let mut expected = vec![[0, 0, 0, 255]; (SIDE * SIDE) as usize];
        for step in 0..3000_u32 {
            // There are few rectangles, so they come again. None reaches the last row.
            let side = [1, 3, 8, 5, 2, 3, 40][step as usize % 7];
            let rect = Rect::new((step % 3 * 2) as i32, (step / 500 * 3) as i32, side, side);
            let texel = step.to_ne_bytes();
            backup.write(&store, LAYOUT, rect, &texel.repeat((side * side) as usize), 0);
            for row in expected.chunks_mut(SIDE as usize).skip(rect.y as usize).take(side as usize) {
                row[rect.x as usize..][..side as usize].fill(texel);
            }
            assert!(backup.bytes <= 2 * LAYOUT.bytes() + SPARE_BYTES + 1);
            assert!(backup.merged(LAYOUT).unwrap() == expected.as_flattened(), "after upload {step}");
        }
        assert_eq!(backup.coverage, Coverage::Complete);
    }

    #[test]
    fn a_stream_is_not_copied_but_many_uploads_in_one_frame_are() {
        let store = Store::default();
        let texels = vec![1; LAYOUT.bytes()];
        let mut backup = Backup::default();
        for frame in 0..100 {
            backup.write(&store, LAYOUT, LAYOUT.whole, &texels, 2 * frame);
        }
        assert!(store.0.load(Relaxed) < FRAMES_TO_STREAM as usize * texels.len());
        assert_eq!(backup.coverage, Coverage::AwaitsReadBack);

        for _upload in 0..100 {
            backup.write(&store, LAYOUT, LAYOUT.whole, &texels, 1000);
        }
        assert_eq!(backup.coverage, Coverage::Complete);
    }
}
