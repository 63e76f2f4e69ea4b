//! AppKit's views and windows.

use std::ffi::c_void;
use std::ptr::NonNull;

use raw_window_handle::{AppKitDisplayHandle, AppKitWindowHandle};

use super::error::{Error, Result};
use super::window::Native;

/// # Safety
/// `view` must be an `NSView` that outlives the context.
pub unsafe fn view(view: NonNull<c_void>) -> Native {
    // SAFETY: by this function's contract.
    unsafe { Native::new(AppKitDisplayHandle::new(), AppKitWindowHandle::new(view)) }
}

/// # Safety
/// `window` must be an `NSWindow` that outlives the context, and this must be the main thread.
#[cfg(target_os = "macos")]
pub unsafe fn content_view(window: NonNull<c_void>) -> Result<Native> {
    #[link(name = "objc")]
    unsafe extern "C" {
        fn sel_registerName(name: *const std::ffi::c_char) -> *const c_void;
        /// It takes on the type of the method that it calls.
        fn objc_msgSend();
    }
    type Getter = unsafe extern "C" fn(NonNull<c_void>, *const c_void) -> Option<NonNull<c_void>>;
    // SAFETY: a window's `contentView` has that type, and the window keeps the view alive.
    unsafe {
        let send = std::mem::transmute::<unsafe extern "C" fn(), Getter>(objc_msgSend);
        let content = send(window, sel_registerName(c"contentView".as_ptr()));
        Ok(view(content.ok_or(Error::Null("window's content view"))?))
    }
}

#[cfg(not(target_os = "macos"))]
pub unsafe fn content_view(_: NonNull<c_void>) -> Result<Native> {
    Err(Error::Platform)
}
