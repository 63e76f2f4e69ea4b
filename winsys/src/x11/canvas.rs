//! A canvas that moves to the program's connection if the private one stalls.

use std::sync::{Arc, OnceLock};

use afterglow_present::x11::{Canvas, Error};
use afterglow_renderer as renderer;

use super::Window;
use super::private::Private;

pub(super) struct WatchedCanvas {
    window: Window,
    private: Arc<Private>,
    on_private: Canvas,
    after_stall: OnceLock<Option<Canvas>>,
}

impl WatchedCanvas {
    /// `private` is the connection that the window's handle names now.
    pub fn open(window: Window, private: Arc<Private>) -> Result<Self, Error> {
        let on_private = private.watch(|| Canvas::open(Arc::new(window.clone())))?;
        Ok(Self { window, private, on_private, after_stall: OnceLock::new() })
    }
}

impl renderer::Canvas for WatchedCanvas {
    fn show(&self, size: [u32; 2], rows: &mut dyn Iterator<Item = &[[u8; 4]]>) {
        let rows = Vec::from_iter(rows);
        if !self.private.has_hung_up() {
            self.private.watch(|| self.on_private.show(size, &mut rows.iter().copied()));
        }
        // The window's handle names the program's connection by now, and later swaps wait for their frames.
        if self.private.has_hung_up()
            && let Some(canvas) = self.after_stall.get_or_init(|| Canvas::open(Arc::new(self.window.clone())).ok())
        {
            canvas.show(size, &mut rows.iter().copied());
        }
    }
}
