//! The stream that carries a batch's uploads, as rows that are padded to the pitch that wgpu requires.

use std::collections::TryReserveError;

use super::RowLayout;

/// An upload's texels start at a multiple of this. DX12 wants it, and wgpu splits a copy that has another offset.
const ALIGNMENT: usize = 2 * wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize;

/// The memory that is always kept between batches. Loading a level uploads far more than playing it does.
const KEPT_BYTES: usize = 1 << 20;
/// More is kept until this many batches in a row have not needed it. A film needs it in every frame.
const MOST_SMALL_BATCHES: u32 = 4;
/// But more than this, which is a frame of 1920 by 1080, is never kept.
const MOST_KEPT_BYTES: usize = 8 << 20;

/// It keeps its old bytes when it is emptied. The GPU ignores the padding, so those can serve as that, and a small
/// upload then costs only the copying of its own rows.
#[derive(Default)]
pub(crate) struct TexelStream {
    storage: Vec<u8>,
    len: usize,
    small_batches: u32,
}

impl TexelStream {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn as_slice(&self) -> &[u8] {
        &self.storage[..self.len]
    }

    /// Adds the tightly packed rows of `data`, and returns where they start. Whatever `data` lacks is zeros.
    pub fn push(&mut self, rows: &RowLayout, data: &[u8]) -> Result<usize, TryReserveError> {
        let start = self.len.next_multiple_of(ALIGNMENT);
        let end = start + rows.count * rows.pitch;
        if end <= self.storage.len() && data.len() >= rows.count * rows.bytes {
            let padded_rows = self.storage[start..end].chunks_exact_mut(rows.pitch);
            for (padded, row) in padded_rows.zip(data.chunks_exact(rows.bytes)) {
                padded[..rows.bytes].copy_from_slice(row);
            }
        } else {
            self.storage.truncate(self.len);
            self.storage.try_reserve(end - self.len)?;
            for (number, row) in data.chunks(rows.bytes).take(rows.count).enumerate() {
                self.storage.resize(start + number * rows.pitch, 0);
                self.storage.extend_from_slice(row);
            }
            self.storage.resize(end, 0);
        }
        self.len = end;
        Ok(start)
    }

    /// Moves all of `later` to the end, and returns where it starts.
    pub fn append(&mut self, later: &mut Self) -> usize {
        let start = self.len.next_multiple_of(ALIGNMENT);
        self.storage.resize(start, 0);
        self.storage.extend_from_slice(later.as_slice());
        self.len = self.storage.len();
        later.len = 0;
        start
    }

    pub fn clear(&mut self) {
        self.small_batches = if self.len > KEPT_BYTES { 0 } else { self.small_batches.saturating_add(1) };
        self.len = 0;
        if self.small_batches > MOST_SMALL_BATCHES || self.storage.len() > MOST_KEPT_BYTES {
            self.storage.truncate(KEPT_BYTES);
            self.storage.shrink_to(KEPT_BYTES);
        }
    }
}
