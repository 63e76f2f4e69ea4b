//! GL errors in the process's log. Games raise the same one in every frame, so each is there once.

use std::collections::BTreeMap;

use parking_lot::Mutex;

use crate::base::Error;

/// A reason can hold an argument, and so be new every time.
const MOST_FOR_A_CALL: usize = 16;

pub(super) fn log_once(call: &'static str, error: &Error) {
    static MENTIONED: Mutex<BTreeMap<&str, Vec<Error>>> = Mutex::new(BTreeMap::new());
    if !log::log_enabled!(log::Level::Info) {
        return;
    }
    let mut mentioned = MENTIONED.lock();
    let earlier = mentioned.entry(call).or_default();
    let is_same = |other: &Error| (other.code(), other.reason()) == (error.code(), error.reason());
    if earlier.len() < MOST_FOR_A_CALL && !earlier.iter().any(is_same) {
        earlier.push(error.clone());
        let last = if earlier.len() == MOST_FOR_A_CALL { " (this call's further errors are left out)" } else { "" };
        log::info!("{call}: {error}{last}");
    }
}
