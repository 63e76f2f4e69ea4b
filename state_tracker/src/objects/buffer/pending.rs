//! Pixels that are on their way from the GPU to a pack buffer.
//!
//! A program reads a frame into a buffer, and maps that a frame later, precisely so that it never has to wait. So the
//! pixels are fetched only when something needs the buffer's contents.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use afterglow_renderer::PendingRead;
use parking_lot::{Mutex, RwLock};

use super::Store;

/// Each read holds GPU memory until it is delivered, so a buffer that is never used has no more than this many.
const MOST_PENDING: usize = 128;
/// For the same reason, they are together at most this many times as large as the buffer.
const MOST_OVERWRITES: usize = 4;

/// Converts the texels that were read, which are the first argument, into the buffer's contents.
pub(crate) type Delivery = Box<dyn FnOnce(&[u8], &mut [u8]) + Send>;

pub(crate) struct PendingPixels {
    pub read: PendingRead,
    /// How many of the buffer's bytes they cover.
    pub bytes: usize,
    pub deliver: Delivery,
}

#[derive(Default)]
pub(super) struct PendingQueue {
    /// The oldest first. Its lock is held until they are delivered, so that no other thread gets ahead of them.
    queue: Mutex<Vec<PendingPixels>>,
    /// Lets a draw skip that lock.
    has_any: AtomicBool,
}

impl PendingQueue {
    /// Adds to the queue of a buffer of `size` bytes, and says whether that is now too long.
    pub fn push(&self, pixels: PendingPixels, size: usize) -> bool {
        let mut queue = self.queue.lock();
        queue.push(pixels);
        self.has_any.store(true, Release);
        let bytes: usize = queue.iter().map(|pixels| pixels.bytes).sum();
        queue.len() > MOST_PENDING || bytes / MOST_OVERWRITES > size
    }

    /// Waits for all the pixels, and writes them to `store`.
    #[inline]
    pub fn deliver(&self, store: &RwLock<Store>) {
        if self.has_any.load(Acquire) {
            self.take_each(|PendingPixels { read, deliver, .. }| {
                // A read fails only with its device, whose loss the program learns of in another way.
                if let Ok(texels) = read.finish() {
                    deliver(&texels, store.write().bytes_mut());
                }
            });
        }
    }

    pub fn discard(&self) {
        if self.has_any.load(Acquire) {
            self.take_each(drop);
        }
    }

    #[cold]
    fn take_each(&self, take: impl FnMut(PendingPixels)) {
        let mut queue = self.queue.lock();
        queue.drain(..).for_each(take);
        self.has_any.store(false, Release);
    }
}
