//! A window that a port hands over.

use std::sync::Arc;

use afterglow_present::ProgramsWindow;
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle, WindowHandle,
};

use crate::common::surface::Surface;

/// What a context can be made for.
pub trait PortsWindow {
    /// The window as a presenter takes it.
    fn with_size(&self, size: [u32; 2]) -> ProgramsWindow;

    /// Tells it of the surface that is shown in it.
    fn attach(&self, _surface: &Arc<Surface>) {}
}

/// A window and its display.
#[derive(Clone, Copy)]
pub struct Native(RawDisplayHandle, RawWindowHandle);

// SAFETY: the handles go only to the graphics API and to XCB, which may use them from any thread.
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

impl PortsWindow for Native {
    fn with_size(&self, size: [u32; 2]) -> ProgramsWindow {
        ProgramsWindow::new(*self, size)
    }
}

impl HasDisplayHandle for Native {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: the display outlives this, by the contract of `new`.
        Ok(unsafe { DisplayHandle::borrow_raw(self.0) })
    }
}

impl HasWindowHandle for Native {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the window outlives this, by the contract of `new`.
        Ok(unsafe { WindowHandle::borrow_raw(self.1) })
    }
}
