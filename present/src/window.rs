//! What a door tells of its window, and what each window system allows.

use afterglow_renderer::Alpha;
use parking_lot::Mutex;
use raw_window_handle::{DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, RawWindowHandle, WindowHandle};

use crate::WindowHandles;

/// A native window, as presentation needs it.
pub trait NativeWindow: WindowHandles + 'static {
    /// The size now, or `None` once the window is destroyed.
    fn size(&self) -> Option<[u32; 2]>;

    /// What the picture's alpha means. An X window is not asked, because its depth decides that.
    fn alpha(&self) -> Alpha {
        Alpha::Opaque
    }
}

/// A window that a program has handed over as raw handles. Those cannot be asked for a size, so the program says it.
pub struct ProgramsWindow {
    handles: Box<dyn WindowHandles>,
    size: Mutex<[u32; 2]>,
}

impl ProgramsWindow {
    /// A window that is `size` now.
    pub fn new(handles: impl WindowHandles + 'static, size: [u32; 2]) -> Self {
        Self { handles: Box::new(handles), size: Mutex::new(size) }
    }

    /// Notes the size that the program says it has.
    pub fn set_size(&self, size: [u32; 2]) {
        *self.size.lock() = size;
    }
}

impl NativeWindow for ProgramsWindow {
    fn size(&self) -> Option<[u32; 2]> {
        Some(*self.size.lock())
    }
}

impl HasWindowHandle for ProgramsWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        self.handles.window_handle()
    }
}

impl HasDisplayHandle for ProgramsWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        self.handles.display_handle()
    }
}

/// Whose rules a window is under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WindowSystem {
    X11,
    Wayland,
    Win32,
    Other,
}

impl WindowSystem {
    pub fn of(window: &dyn NativeWindow) -> Self {
        match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)) => Self::X11,
            Ok(RawWindowHandle::Wayland(_)) => Self::Wayland,
            Ok(RawWindowHandle::Win32(_)) => Self::Win32,
            _ => Self::Other,
        }
    }

    /// Whether a picture may be shown by a thread of Afterglow's own, after the program's call has returned.
    pub fn lets_any_thread_present(self) -> bool {
        self == Self::X11
    }

    /// Whether a window goes on showing its last picture when its swapchain is freed.
    pub fn keeps_picture_without_swapchain(self) -> bool {
        matches!(self, Self::X11 | Self::Win32)
    }

    /// Whether the picture is what gives the window its size. The compositor may then disconnect a program whose
    /// picture is not of the size that it has just agreed to.
    pub fn takes_size_from_picture(self) -> bool {
        self == Self::Wayland
    }
}
