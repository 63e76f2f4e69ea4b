//! GL's errors, each with a sentence that says why (section 2.5).

use super::Enumerant;

numbered_gl_enum! {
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

    pub(crate) fn is_recorded(&self) -> bool {
        self.0.recorded
    }
}

/// What a command returns if display lists record it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listed;

impl From<afterglow_renderer::Error> for Error {
    fn from(error: afterglow_renderer::Error) -> Self {
        use afterglow_renderer::Error::{CannotWait, ReadChanged};
        match error {
            CannotWait | ReadChanged => gl_error!(InvalidOperation, "{error}"),
            _ => gl_error!(OutOfMemory, "{error}"),
        }
    }
}

/// `value`, if it is from 0 to `limit`. The error calls it `what`.
pub(crate) fn at_most(what: &str, value: i32, limit: u32) -> Result<u32> {
    let checked = u32::try_from(value).ok().filter(|&value| value <= limit);
    checked.ok_or_else(|| invalid_value!("the {what}, {value}, is not from 0 to {limit}"))
}
