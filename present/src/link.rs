//! What a door's presenter and the drawable's screen both know of a window.

use std::sync::Arc;

use afterglow_process::thread::Uncancellable;
use afterglow_renderer::Device;
use parking_lot::Mutex;

use crate::SwapInterval;
use crate::output::Output;
use crate::window::{NativeWindow, WindowSystem};

/// No lock of its own is held while a frame is shown, so any thread can use it at any time.
pub(crate) struct Link {
    pub system: WindowSystem,
    pub swap_interval: Mutex<SwapInterval>,
    /// `None` once it is disconnected.
    connection: Mutex<Option<Connection>>,
}

struct Connection {
    window: Arc<dyn NativeWindow>,
    /// For the device that drew the last picture.
    output: Option<Arc<Output>>,
}

impl Link {
    pub fn new(window: Arc<dyn NativeWindow>) -> Self {
        Self {
            system: WindowSystem::of(&*window),
            swap_interval: Mutex::default(),
            connection: Mutex::new(Some(Connection { window, output: None })),
        }
    }

    /// The window's size now. A window that turns out to be destroyed is disconnected, and has none.
    pub fn size(&self) -> Option<[u32; 2]> {
        let _uncancellable = Uncancellable::begin();
        let size = self.window()?.size();
        if size.is_none() {
            self.disconnect();
        }
        size
    }

    /// Waits until the window system has the pictures that were sent.
    pub fn sync(&self) {
        if let Some(window) = self.window() {
            window.sync();
        }
    }

    /// Whether a picture may be shown by a thread of Afterglow's own, after the program's call has returned.
    pub fn lets_any_thread_present(&self) -> bool {
        self.system.lets_any_thread_present() && self.window().is_some_and(|window| window.allows_late_pictures())
    }

    pub fn output(&self) -> Option<Arc<Output>> {
        self.connection.lock().as_ref()?.output.clone()
    }

    /// The output for `device`. The device is a new one after a loss, and in a child of `fork`.
    pub fn output_for(&self, device: &Arc<Device>) -> Option<Arc<Output>> {
        match self.output() {
            Some(output) if Arc::ptr_eq(&output.device, device) => return Some(output),
            // A window can have only one swapchain, so the old one goes first.
            Some(output) => output.close(),
            None => {}
        }
        let output = Arc::new(Output::new(device.clone(), self.window()?));
        self.connection.lock().as_mut()?.output = Some(output.clone());
        Some(output)
    }

    pub fn disconnect(&self) {
        let connection = self.connection.lock().take();
        if let Some(output) = connection.and_then(|connection| connection.output) {
            output.close();
        }
    }

    fn window(&self) -> Option<Arc<dyn NativeWindow>> {
        Some(self.connection.lock().as_ref()?.window.clone())
    }
}
