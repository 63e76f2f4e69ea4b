//! How a WGL call fails: it returns zero, and `GetLastError` says why.

use windows_sys::Win32::Foundation::{ERROR_NO_SYSTEM_RESOURCES, SetLastError, WIN32_ERROR};
use windows_sys::core::BOOL;

use super::module;
use crate::common::process::guard;
use crate::common::version::level_of_refusal;

/// A code, and the reason that goes to the log.
pub struct Error(pub WIN32_ERROR, pub &'static str);

pub type Result<T = ()> = std::result::Result<T, Error>;

pub const NO_DEVICE: Error = Error(ERROR_NO_SYSTEM_RESOURCES, "there is no graphics device");

/// Runs an entry point's body.
pub fn call<T: Default>(name: &str, body: impl FnOnce() -> Result<T>) -> T {
    if module::is_process_ending() {
        return T::default();
    }
    let started = || {
        module::start();
        body()
    };
    guard(started).unwrap_or(Err(Error(ERROR_NO_SYSTEM_RESOURCES, "the driver failed"))).unwrap_or_else(|error| {
        log::log!(level_of_refusal(error.1), "{name}: {}", error.1);
        // SAFETY: it only sets a number of the thread's.
        unsafe { SetLastError(error.0) };
        T::default()
    })
}

/// [`call`] for the entry points that return whether they succeeded.
pub fn attempt(name: &str, body: impl FnOnce() -> Result) -> BOOL {
    if module::is_process_ending() { true.into() } else { call(name, || body().map(|()| true.into())) }
}
