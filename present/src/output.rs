//! One device's route to a window, shared by the threads that draw, that destroy, and that show late flushes.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use afterglow_renderer::{Adapter, Device, Error, Frame, Pacing, Recorder};
use parking_lot::{Mutex, ReentrantMutex};

use crate::route::{Outcome, Route};

thread_local!(static IS_PRESENTING: Cell<bool> = const { Cell::new(false) });

/// Whether this thread is making, using or freeing a swapchain. A call that arrives then is from the GPU's driver.
pub fn is_presenting() -> bool {
    IS_PRESENTING.get()
}

/// A page has no such number, and cannot fork.
fn process_id() -> u32 {
    if cfg!(target_family = "wasm") { 0 } else { std::process::id() }
}

pub(crate) struct Output {
    pub device: Arc<Device>,
    /// The process that made it.
    process: u32,
    /// `None` once it is closed. A signal handler or a window procedure can interrupt a swap and destroy the window. It
    /// then finds the cell borrowed, where it would wait for ever for a plain lock.
    route: ReentrantMutex<RefCell<Option<Route>>>,
    /// It has a lock of its own, so that putting a frame off never waits for the display.
    put_off: Mutex<Option<PutOff>>,
}

/// A frame that is to be shown unless a later one comes first.
struct PutOff {
    frame: Frame,
    pacing: Pacing,
}

impl Output {
    pub fn new(route: Route) -> Self {
        Self {
            device: route.device.clone(),
            process: process_id(),
            route: ReentrantMutex::new(RefCell::new(Some(route))),
            put_off: Mutex::new(None),
        }
    }

    /// Whether this process is a child of the one that made it. What it holds is then the parent's, and is neither
    /// used nor destroyed.
    pub fn is_inherited(&self) -> bool {
        self.process != process_id()
    }

    /// An adapter that is better for the window, because this device's cannot present to it.
    pub fn better_adapter(&self) -> Option<Adapter> {
        self.with_route(Route::better_adapter)?
    }

    /// Finds out now whether there is any way to show frames.
    pub fn open(&self) -> Result<(), Error> {
        self.with_route(Route::open).unwrap_or(Err(Error::Forked))
    }

    /// Flushes `recorder`, and shows `frame` in place of any that was put off.
    pub fn show(&self, recorder: &mut Recorder, frame: &Frame, pacing: Pacing) -> Outcome {
        let outcome = self.with_route(|route| {
            self.put_off.lock().take();
            route.show(recorder, frame, pacing)
        });
        outcome.unwrap_or(Outcome::Dropped)
    }

    /// Keeps `frame`, whose drawing has been flushed, for [`Self::show_put_off`].
    pub fn put_off(&self, frame: Frame, pacing: Pacing) {
        *self.put_off.lock() = Some(PutOff { frame, pacing });
    }

    /// Shows the frame that was put off, if there still is one.
    pub fn show_put_off(&self) {
        self.with_route(|route| {
            let put_off = self.put_off.lock().take();
            if let Some(PutOff { frame, pacing }) = put_off {
                route.show(&mut Recorder::new(self.device.clone()), &frame, pacing);
            }
        });
    }

    /// Frees the swapchain once it has shown all that there is, and returns whether there was one.
    pub fn free_swapchain(&self) -> bool {
        self.show_put_off();
        self.with_route(Route::free_swapchain) == Some(true)
    }

    /// Lets go of the window. No frame is on its way there when this returns, and none is shown afterwards.
    pub fn close(&self) {
        self.with_slot(|route| *route = None);
    }

    /// Whether any other thread that is presenting has finished within `patience`.
    pub fn comes_free_within(&self, patience: Duration) -> bool {
        self.route.try_lock_for(patience).is_some()
    }

    fn with_route<T>(&self, action: impl FnOnce(&mut Route) -> T) -> Option<T> {
        self.with_slot(|route| route.as_mut().map(action))?
    }

    fn with_slot<T>(&self, action: impl FnOnce(&mut Option<Route>) -> T) -> Option<T> {
        if self.is_inherited() {
            return None;
        }
        let cell = self.route.lock();
        let mut slot = cell.try_borrow_mut().ok()?;
        let was_presenting = IS_PRESENTING.replace(true);
        scopeguard::defer!(IS_PRESENTING.set(was_presenting));
        Some(action(&mut slot))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if self.is_inherited() {
            std::mem::forget(self.route.get_mut().get_mut().take());
        }
    }
}
