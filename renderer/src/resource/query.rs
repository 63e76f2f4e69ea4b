//! The result of an occlusion query.

use std::sync::Arc;

use parking_lot::Mutex;

/// A count of samples. It is the sum of segments, one for each stretch of a pass in which the query was active.
#[derive(Clone, Debug, Default)]
pub struct Query(Arc<Mutex<Tally>>);

#[derive(Debug, Default)]
struct Tally {
    samples: u64,
    segments_due: u32,
    is_abandoned: bool,
}

impl Query {
    /// Makes what has been counted so far the result, because the device that owes the rest is lost.
    pub fn abandon(&self) {
        self.0.lock().is_abandoned = true;
    }

    pub(crate) fn open_segment(&self) {
        self.0.lock().segments_due += 1;
    }

    pub(crate) fn close_segment(&self, samples: u64) {
        let mut tally = self.0.lock();
        tally.samples = tally.samples.saturating_add(samples);
        tally.segments_due -= 1;
    }

    /// The count, once every segment is in.
    pub fn result(&self) -> Option<u64> {
        let tally = self.0.lock();
        (tally.segments_due == 0 || tally.is_abandoned).then_some(tally.samples)
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
