//! The error flag (section 2.5), and what follows a panic.

use super::Context;
use crate::base::{Error, ErrorCode, Result};
use crate::command;
use crate::state::Dirty;

impl Context {
    /// Sets the error flag, and tells the debug output and the log that `call` failed.
    #[cold]
    pub fn report(&mut self, call: &'static str, error: &Error) {
        self.error.get_or_insert(error.code());
        self.announce(call, error);
    }

    /// [`Self::report`] for a command that display lists record. If one is open, an error that kept the
    /// command out of it takes the command's place, and is raised when the list runs (section 5.4).
    #[cold]
    pub fn report_listed(&mut self, call: &'static str, error: &Error) {
        if self.lists.is_recording() && !error.is_recorded() {
            let error = error.clone();
            if self.record(move |_| Err(error.clone())).is_ok() {
                return;
            }
        }
        self.report(call, error);
    }

    /// `glGetError`
    #[command]
    pub fn get_error(&mut self) -> Result<Option<ErrorCode>> {
        Ok(self.error.take())
    }

    /// Makes the context fit for the next command, after a panic has ended the last one half way.
    ///
    /// A panic is caught at the edge of the API and the program carries on, so it may cost the command but no state.
    #[cold]
    pub fn recover_from_panic(&mut self) {
        self.abandon_lists();
        // What follows from the state may have been half worked out.
        self.dirty = Dirty::all();
    }
}
