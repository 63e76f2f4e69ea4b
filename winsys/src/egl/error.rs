//! EGL reports errors through a code for each thread, which every call sets.

use std::cell::Cell;

use super::Boolean;
use super::consts::*;
use crate::common::process::guard;
use crate::common::version::level_of_refusal;

thread_local! {
    static LAST: Cell<i32> = const { Cell::new(EGL_SUCCESS) };
}

/// An error code, and a sentence for the log.
pub struct Error(pub i32, pub &'static str);

pub const UNKNOWN_ATTRIBUTE: Error = Error(EGL_BAD_ATTRIBUTE, "an attribute or its value is unknown");

pub type Result<T> = std::result::Result<T, Error>;

/// Runs the body of the entry point `name`, and sets the error code. If it fails, this returns zero or null.
pub fn call<T: Default>(name: &str, body: impl FnOnce() -> Result<T>) -> T {
    let result = guard(body).unwrap_or(Err(Error(EGL_BAD_ALLOC, "the driver failed")));
    LAST.set(result.as_ref().map_or_else(|error| error.0, |_| EGL_SUCCESS));
    result.inspect_err(|Error(_, reason)| log::log!(level_of_refusal(reason), "{name}: {reason}")).unwrap_or_default()
}

/// [`call`] for the entry points that return whether they succeeded.
pub fn attempt(name: &str, body: impl FnOnce() -> Result<()>) -> Boolean {
    call(name, || body().map(|()| true.into()))
}

pub extern "C" fn get_error() -> i32 {
    LAST.replace(EGL_SUCCESS)
}
