//! What a door tells of its window, and what each window system allows.

use std::sync::Arc;

use afterglow_renderer::{Alpha, Canvas};
use parking_lot::Mutex;
use raw_window_handle::{DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, RawWindowHandle, WindowHandle};

use crate::{GammaRamp, Placement, WindowHandles};

/// A native window, as presentation needs it.
pub trait NativeWindow: WindowHandles + 'static {
    /// The size now, or `None` if the window is destroyed or cannot be asked.
    fn size(&self) -> Option<[u32; 2]>;

    /// Where the picture goes, if the game believes the window to be smaller than its `size`.
    fn placement(&self, _size: [u32; 2]) -> Option<Placement> {
        None
    }

    /// The ramp that the game has set, unless the window system applies that itself.
    fn gamma_ramp(&self) -> Option<GammaRamp> {
        None
    }

    /// Whether it is known to be gone for good.
    fn is_destroyed(&self) -> bool {
        self.size().is_none()
    }

    /// Waits until the window system has the pictures that were sent, and returns whether the window still exists. Any
    /// thread that may show a picture may call it.
    fn sync(&self) -> bool {
        self.size().is_some()
    }

    /// Whether a picture may still be on its way when the program's call returns. It may not while it travels on an
    /// Xlib display, which only the program knows when it is safe to use.
    fn allows_late_pictures(&self) -> bool {
        true
    }

    /// A canvas to use in place of the one that its handles would give.
    fn own_canvas(&self) -> Option<Arc<dyn Canvas>> {
        None
    }

    /// What the picture's alpha means. An X window is not asked, because its depth decides that.
    fn alpha(&self) -> Alpha {
        Alpha::Opaque
    }
}

/// A window that a program has handed over as raw handles. Those cannot be asked for a size, so the program says it.
pub struct ProgramsWindow {
    handles: Box<dyn WindowHandles>,
    /// `None` while `native` is asked instead.
    size: Mutex<Option<[u32; 2]>>,
    /// The same window, if the door knows more of it than its handles.
    native: Option<Box<dyn NativeWindow>>,
}

impl ProgramsWindow {
    /// A window that is `size` now.
    pub fn new(handles: impl WindowHandles + 'static, size: [u32; 2]) -> Self {
        Self { handles: Box::new(handles), size: Mutex::new(Some(size)), native: None }
    }

    /// A window that is `size` now, and whose pictures travel as `native` says.
    pub fn of_native(native: impl NativeWindow + Clone, size: [u32; 2]) -> Self {
        Self { native: Some(Box::new(native.clone())), ..Self::new(native, size) }
    }

    /// A window that knows its own size, until the program says one.
    pub fn self_sizing(native: impl NativeWindow + Clone) -> Self {
        Self { handles: Box::new(native.clone()), size: Mutex::new(None), native: Some(Box::new(native)) }
    }

    /// Notes the size that the program says it has.
    pub fn set_size(&self, size: [u32; 2]) {
        *self.size.lock() = Some(size);
    }
}

impl NativeWindow for ProgramsWindow {
    fn size(&self) -> Option<[u32; 2]> {
        self.size.lock().or_else(|| self.native.as_ref()?.size())
    }

    fn sync(&self) -> bool {
        self.native.as_ref().is_none_or(|native| native.sync())
    }

    fn allows_late_pictures(&self) -> bool {
        self.native.as_ref().is_none_or(|native| native.allows_late_pictures())
    }

    fn own_canvas(&self) -> Option<Arc<dyn Canvas>> {
        self.native.as_ref()?.own_canvas()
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

    /// Whether a machine may have an adapter that cannot present to its windows. Any of Metal's can.
    pub fn may_refuse_an_adapter(self) -> bool {
        self != Self::Other
    }

    /// Whether a window goes on showing its last picture when its swapchain is freed.
    pub fn keeps_picture_without_swapchain(self) -> bool {
        self == Self::X11
    }

    /// Whether a thread that presents may wait for the window's own thread to answer a message.
    pub fn sends_messages(self) -> bool {
        self == Self::Win32
    }

    /// Whether the picture is what gives the window its size. The compositor may then disconnect a program whose
    /// picture is not of the size that it has just agreed to.
    pub fn takes_size_from_picture(self) -> bool {
        self == Self::Wayland
    }
}
