//! The handles of a window that cannot leave its thread.

use afterglow_present::NativeWindow;
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle, WindowHandle,
};

#[derive(Clone)]
pub struct LocalHandles {
    window: RawWindowHandle,
    display: RawDisplayHandle,
}

// SAFETY: it allows no late pictures, so the handles are used only inside calls that the window's own thread makes on
// its context. Other threads only hold them.
unsafe impl Send for LocalHandles {}
// SAFETY: as for `Send`.
unsafe impl Sync for LocalHandles {}

impl LocalHandles {
    /// # Safety
    /// `window` must stay alive and in place for as long as a presenter is connected to the handles.
    pub unsafe fn of(window: &(impl HasWindowHandle + HasDisplayHandle)) -> Result<Self, HandleError> {
        Ok(Self { window: window.window_handle()?.as_raw(), display: window.display_handle()?.as_raw() })
    }
}

impl HasWindowHandle for LocalHandles {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: by the contract of `of`.
        Ok(unsafe { WindowHandle::borrow_raw(self.window) })
    }
}

impl HasDisplayHandle for LocalHandles {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: by the contract of `of`.
        Ok(unsafe { DisplayHandle::borrow_raw(self.display) })
    }
}

impl NativeWindow for LocalHandles {
    fn size(&self) -> Option<[u32; 2]> {
        None
    }

    /// The context keeps the window alive.
    fn sync(&self) -> bool {
        true
    }

    fn allows_late_pictures(&self) -> bool {
        false
    }
}
