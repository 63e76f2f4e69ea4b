//! GL errors in the process's log. Games raise the same one in every frame, so each is logged only once.

use std::collections::BTreeMap;

use parking_lot::Mutex;

use crate::base::Error;

/// The most errors that are logged for one command. A reason may quote an argument, and so be new every time.
const MAX_PER_COMMAND: usize = 16;

pub(super) fn log_once(call: &'static str, error: &Error) {
    static LOGGED: Mutex<BTreeMap<&str, Vec<Error>>> = Mutex::new(BTreeMap::new());
    if !log::log_enabled!(log::Level::Info) {
        return;
    }
    let mut logged = LOGGED.lock();
    let earlier = logged.entry(call).or_default();
    let is_same = |other: &Error| (other.code(), other.reason()) == (error.code(), error.reason());
    if earlier.len() < MAX_PER_COMMAND && !earlier.iter().any(is_same) {
        earlier.push(error.clone());
        let last = if earlier.len() == MAX_PER_COMMAND { " (this call's further errors are left out)" } else { "" };
        log::info!("{call}: {error}{last}");
    }
}
