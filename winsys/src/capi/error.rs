//! Why a function fails, and the string through which the program learns it.

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};
use std::sync::Once;

use crate::common::ffi::Name;
use crate::common::handles::Handle;
use crate::common::process;
use crate::common::surface::MAX_SWAP_INTERVAL;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Renderer(#[from] afterglow_renderer::Error),
    #[error("the context is NULL, or was destroyed")]
    NoContext,
    #[error("the context to share with was destroyed")]
    NoShare,
    #[error("the context is current in another thread")]
    Busy,
    #[error("the size is {width} by {height}, and each side must be from 0 to {most}")]
    Size { width: c_int, height: c_int, most: c_int },
    #[error("the swap interval is {0}, and must be from 0 to {MAX_SWAP_INTERVAL}")]
    SwapInterval(c_int),
    #[error("the options' struct_size is {0}: set it to sizeof(afterglow_options)")]
    StructSize(usize),
    #[error("the options have a flag or a field that this version of Afterglow does not know")]
    UnknownOption,
    #[error("the {0} is NULL")]
    Null(&'static str),
    #[cfg(target_os = "linux")]
    #[error("the X server has no window {0:#x}")]
    NoWindow(u32),
    #[error("this build of Afterglow is for {}, which has no such windows", std::env::consts::OS)]
    Platform,
    #[error("Afterglow has no function called \"{0}\"")]
    NoFunction(String),
    #[error("{0}")]
    Reported(String),
    #[error("it met a bug in Afterglow, and was abandoned")]
    Bug,
}

thread_local! {
    static LAST: RefCell<CString> = RefCell::default();
}

/// Runs the body of the function `name`, which returns NULL if that fails.
pub fn attempt<T: Default>(name: &str, body: impl FnOnce() -> Result<T>) -> T {
    static LOG: Once = Once::new();
    let result = process::guard(|| {
        LOG.call_once(process::start_log);
        body()
    });
    result.unwrap_or(Err(Error::Bug)).unwrap_or_else(|error| {
        log::info!("{name}: {error}");
        // An `atexit` handler runs after the thread's locals are gone, and gets no message.
        let _ = LAST.try_with(|last| last.replace(CString::new(format!("{name}: {error}")).unwrap_or_default()));
        T::default()
    })
}

/// As [`attempt`], for a function that returns whether it succeeded.
pub fn succeeds(name: &str, body: impl FnOnce() -> Result) -> c_int {
    attempt(name, || body().map(|()| true)).into()
}

#[unsafe(no_mangle)]
extern "C" fn afterglow_fail(function: Name, reason: Name) -> Handle {
    attempt(function.as_str(), || Err(Error::Reported(reason.as_str().to_owned())))
}

#[unsafe(no_mangle)]
extern "C" fn afterglow_get_error() -> *const c_char {
    LAST.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
