//! Finds out whether a program changes its lights or its fog for each object.
//!
//! Most set them once a frame, and then they are best shared by all draws. In each draw's record they cost time for every
//! draw and every vertex, but no longer keep draws from merging.

use afterglow_shader::Merging;

/// Lights and fog move to the records once they alone have split this many draws of one batch.
const SPLITS_TO_MOVE: u32 = 64;

#[derive(Default)]
pub(super) struct LightChanges {
    batch: u64,
    splits: u32,
}

impl LightChanges {
    #[inline]
    pub fn merging(&self) -> Merging {
        if self.splits == SPLITS_TO_MOVE { Merging::AcrossLights } else { Merging::AcrossCommonState }
    }

    /// Notes such a split in `batch`, and says whether that has changed [`Self::merging`].
    pub fn note_split(&mut self, batch: u64) -> bool {
        if self.splits == SPLITS_TO_MOVE {
            return false;
        }
        self.splits = if batch == self.batch { self.splits + 1 } else { 1 };
        self.batch = batch;
        self.splits == SPLITS_TO_MOVE
    }
}
