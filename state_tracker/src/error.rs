//! GL's errors, each with a sentence that says why (section 2.5).

use crate::{Context, Enumerant};

gl_enum! {
    /// What `glGetError` returns.
    pub enum ErrorCode {
        InvalidEnum = INVALID_ENUM,
        InvalidValue = INVALID_VALUE,
        InvalidOperation = INVALID_OPERATION,
        StackOverflow = STACK_OVERFLOW,
        StackUnderflow = STACK_UNDERFLOW,
        OutOfMemory = OUT_OF_MEMORY,
        InvalidFramebufferOperation = INVALID_FRAMEBUFFER_OPERATION,
    }
}

/// Why a command was refused. A refused command changes nothing.
// Boxed, so that the result of every call fits in a register.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {}", .0.code.name(), .0.reason)]
pub struct Error(Box<Refusal>);

#[derive(Clone, Debug)]
struct Refusal {
    code: ErrorCode,
    reason: String,
    recorded: bool,
}

/// The result of a command.
pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    /// An error of the given kind. `reason` completes "the call was refused because ...".
    #[cold]
    pub fn new(code: ErrorCode, reason: impl std::fmt::Display) -> Self {
        Self(Box::new(Refusal { code, reason: reason.to_string(), recorded: false }))
    }

    /// The kind of error.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// Why it happened.
    pub fn reason(&self) -> &str {
        &self.0.reason
    }

    /// Marks the error as coming from a command that the open display list already holds.
    pub(crate) fn recorded(mut self) -> Self {
        self.0.recorded = true;
        self
    }
}

/// What a command returns if display lists record it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listed;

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
        if self.lists.is_recording() && !error.0.recorded {
            let error = error.clone();
            if self.record(move |_| Err(error.clone())).is_ok() {
                return;
            }
        }
        self.report(call, error);
    }

    /// `glGetError`
    #[crate::command]
    pub fn get_error(&mut self) -> Result<Option<ErrorCode>> {
        Ok(self.error.take())
    }
}
