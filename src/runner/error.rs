//! Why a run ends early.

use std::error::Error;
use std::fmt;

/// What a run returns, and so what `main` can.
pub type Result<T = ()> = std::result::Result<T, RunError>;

/// Any error, or a message. `?` converts both. Returned from `main`, it is printed as its message.
pub struct RunError(Box<dyn Error>);

impl RunError {
    /// The error that it was made from.
    pub fn into_inner(self) -> Box<dyn Error> {
        self.0
    }
}

impl<E: Into<Box<dyn Error>>> From<E> for RunError {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
