//! The error flag (section 2.5), and what follows a panic.

use super::Context;
use crate::base::{Error, ErrorCode, Result};
use crate::command;
use crate::state::Dirty;

impl Context {
    /// Sets the error flag, and tells the debug output and the log that `call` failed.
    #[cold]
    pub fn report(&mut self, call: &'static str, error: &Error) {
        // A lost device has no room for anything, but the program is to carry on, and many stop at any error.
        if error.code() == ErrorCode::OutOfMemory && self.device.awaits_replacement() {
            return;
        }
        self.error.get_or_insert(error.code());
        self.announce(call, error);
    }

    /// [`Self::report`], for a command that display lists record.
    ///
    /// If a list is open and the command failed before it could be recorded, as it does with a bad enumerant, the list
    /// records the error in its place, and raises it when it runs (section 5.4).
    #[cold]
    pub fn report_listed(&mut self, call: &'static str, error: &Error) {
        if self.lists.is_recording() && !error.is_recorded() {
            let error = error.clone();
            // In `GL_COMPILE_AND_EXECUTE` the error comes straight back, and is raised now as well.
            let result = self.record(move |_| Err(error.clone()));
            if result.is_ok() {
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
    /// The entry point catches the panic and the program carries on, so later commands must not be affected.
    #[cold]
    pub fn recover_from_panic(&mut self) {
        self.abandon_lists();
        // What follows from the state may have been half worked out.
        self.dirty = Dirty::all();
        // A draw in pieces may have been cut short.
        self.drawer.recorder().set_footprint(None);
    }
}
