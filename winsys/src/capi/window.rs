//! A window that a port hands over, whose size is what the port last said.

use std::sync::Arc;

use parking_lot::Mutex;
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle, WindowHandle,
};

use crate::common::surface::NativeWindow;

pub type SharedSize = Arc<Mutex<[u32; 2]>>;

/// A window and its display.
#[derive(Clone, Copy)]
pub struct Native(RawDisplayHandle, RawWindowHandle);

// SAFETY: only the graphics API uses the handles once the swapchain is made, and it may do so from any thread.
unsafe impl Send for Native {}
// SAFETY: as for `Send`.
unsafe impl Sync for Native {}

impl Native {
    /// # Safety
    /// Both must outlive the context, as the header requires.
    pub unsafe fn new(display: impl Into<RawDisplayHandle>, window: impl Into<RawWindowHandle>) -> Self {
        Self(display.into(), window.into())
    }
}

#[derive(Clone)]
pub struct Window {
    pub native: Native,
    pub size: SharedSize,
}

impl NativeWindow for Window {
    fn size(&self) -> Option<[u32; 2]> {
        Some(*self.size.lock())
    }
}

impl HasDisplayHandle for Window {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: the display outlives this, by the contract of `Native::new`.
        Ok(unsafe { DisplayHandle::borrow_raw(self.native.0) })
    }
}

impl HasWindowHandle for Window {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the window outlives this, by the contract of `Native::new`.
        Ok(unsafe { WindowHandle::borrow_raw(self.native.1) })
    }
}
