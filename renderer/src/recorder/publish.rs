//! Transfers that other recorders can rely on without a flush.
//!
//! A recorder's batch reaches the GPU only when that recorder flushes, which is too late for a texture that another
//! thread's recorder is about to draw with. So such transfers are recorded apart, and then handed to the device, which
//! runs them ahead of the next batch from any recorder.

use super::Recorder;
use crate::Texture;

/// Transfers of more than this are worth a submission of their own, and not worth copying into the device's batch.
const MAX_PUBLISHED_BYTES: usize = 1 << 20;

impl Recorder {
    /// Whether any work that has not been flushed reads or writes `texture`.
    pub fn uses(&self, texture: &Texture) -> bool {
        self.batch.textures.contains(texture) || self.pass.as_ref().is_some_and(|pass| pass.uses(texture))
    }

    /// Has `record` make transfers and clears that come before the next batch of any recorder, this one included.
    ///
    /// They overtake this recorder's work, so they must touch no texture that it [uses](Self::uses).
    pub fn publish<T>(&mut self, record: impl FnOnce(&mut Self) -> T) -> T {
        let side = self.publisher.get_or_insert_with(|| Box::new(Self::new(self.device.clone())));
        let result = record(side);
        side.close_pass();
        if side.batch.has_commands() && !side.hand_over() {
            side.flush();
        }
        result
    }

    /// Moves the batch's transfers to the device's own batch, if that has room for them.
    fn hand_over(&mut self) -> bool {
        let mut published = self.device.queue.published.lock();
        let fits = published.streams.bytes() + self.batch.streams.bytes() <= MAX_PUBLISHED_BYTES
            && published.steps.len() + self.batch.steps.len() <= super::MAX_BATCH_STEPS;
        if fits {
            published.take_transfers(&mut self.batch);
            self.closed_ops = 0;
        }
        fits
    }
}
