//! A web page's canvas, as a window.

use std::sync::Arc;

use afterglow_present::{NativeWindow, ProgramsWindow};
use afterglow_process::HostedDevice;
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WebCanvasWindowHandle, WindowHandle,
};
use web_sys::HtmlCanvasElement;

use crate::{Config, Context, Error, ShareGroup};

impl Context {
    /// A context that draws in `canvas`. It exists only in a browser.
    ///
    /// It follows the canvas's `width` and `height`, until [`resize`](Self::resize) is called to set them.
    pub async fn for_canvas(canvas: HtmlCanvasElement, config: Config) -> Result<Self, Error> {
        let hosted = HostedDevice::shared_async().await.map_err(Error::device)?;
        ShareGroup::on(hosted).for_canvas(canvas, config)
    }
}

impl ShareGroup {
    /// [`Context::for_canvas`], in this group.
    pub fn for_canvas(&self, canvas: HtmlCanvasElement, config: Config) -> Result<Context, Error> {
        self.context_in(ProgramsWindow::self_sizing(Canvas(Arc::new(canvas))), None, config)
    }
}

/// The element is on the heap, since its handle is its address.
#[derive(Clone)]
struct Canvas(Arc<HtmlCanvasElement>);

impl NativeWindow for Canvas {
    fn size(&self) -> Option<[u32; 2]> {
        Some([self.0.width(), self.0.height()])
    }

    /// A page has no other thread to show them.
    fn allows_late_pictures(&self) -> bool {
        false
    }
}

impl HasWindowHandle for Canvas {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let value: &web_sys::wasm_bindgen::JsValue = &self.0;
        let handle = WebCanvasWindowHandle::new(std::ptr::NonNull::from(value).cast());
        // SAFETY: the handle points to a canvas's `JsValue`, which is borrowed for as long as it is.
        Ok(unsafe { WindowHandle::borrow_raw(handle.into()) })
    }
}

impl HasDisplayHandle for Canvas {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::web())
    }
}
