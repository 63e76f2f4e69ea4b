//! What names a native window.

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

/// A window and its display, which stay valid for as long as this value lives.
pub trait WindowHandles: HasWindowHandle + HasDisplayHandle + Send + Sync {}

impl<T: HasWindowHandle + HasDisplayHandle + Send + Sync + ?Sized> WindowHandles for T {}
