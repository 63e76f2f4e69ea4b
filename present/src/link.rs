//! What a door's presenter and the drawable's screen both know of a window.

use std::sync::Arc;
use std::time::Duration;

use afterglow_process::thread::Uncancellable;
use afterglow_renderer::Device;
use parking_lot::Mutex;

use crate::composer::Destination;
use crate::output::Output;
use crate::route::{Losses, Route};
use crate::window::{NativeWindow, WindowSystem};
use crate::{GammaRamp, SwapInterval};

/// A swap that takes longer than this is taken to be waiting for the window to answer a message.
const LONGEST_SWAP: Duration = Duration::from_millis(500);

/// No lock of its own is held while a frame is shown, so any thread can use it at any time.
pub(crate) struct Link {
    pub system: WindowSystem,
    pub swap_interval: Mutex<SwapInterval>,
    losses: Arc<Losses>,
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
            losses: Arc::default(),
            connection: Mutex::new(Some(Connection { window, output: None })),
        }
    }

    /// The window as it is now. A window that turns out to be destroyed is disconnected.
    pub fn destination(&self) -> Option<Destination> {
        let _uncancellable = Uncancellable::begin();
        let window = self.window()?;
        let size = window.size();
        if size.is_none() && window.is_destroyed() {
            self.disconnect();
        }
        size.map(|size| Destination { size, placement: window.placement(size).filter(|_| !size.contains(&0)) })
    }

    pub fn gamma_ramp(&self) -> Option<GammaRamp> {
        self.window()?.gamma_ramp()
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
        let output = Arc::new(self.new_output(device)?);
        self.connection.lock().as_mut()?.output = Some(output.clone());
        Some(output)
    }

    /// An output that the link does not keep.
    pub fn new_output(&self, device: &Arc<Device>) -> Option<Output> {
        Some(Output::new(Route::new(device.clone(), self.window()?, self.losses.clone())))
    }

    pub fn disconnect(&self) {
        let connection = self.connection.lock().take();
        let Some(output) = connection.and_then(|connection| connection.output) else { return };
        // This may be the window's thread, and another that is presenting may be waiting for it. That one then drops
        // the output itself.
        if !self.system.sends_messages() || output.comes_free_within(LONGEST_SWAP) {
            output.close();
        }
    }

    fn window(&self) -> Option<Arc<dyn NativeWindow>> {
        Some(self.connection.lock().as_ref()?.window.clone())
    }
}
