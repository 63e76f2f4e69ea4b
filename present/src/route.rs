//! How one device's frames reach a window: through a swapchain, or through memory. It recovers when either fails.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use afterglow_renderer::{Adapter, Alpha, Canvas, Device, Error, Frame, NotShown, Pacing, Recorder, Swapchain};
use web_time::Instant;

use crate::pacing::{NOMINAL_REFRESH, sleep};
use crate::window::NativeWindow;

/// The longest pause between tries, for a window that goes on refusing a swapchain.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// How long a frame may queue for the display. Some drivers keep three images, whatever they are asked for.
const QUEUE_TIME: Duration = NOMINAL_REFRESH.saturating_mul(3);

/// A window that has cost this many devices in a row is not asked for a swapchain again for a long while. One loss may be
/// chance, as when the window is minimised at that very moment.
const MOST_LOSSES: u32 = 2;
const PAUSE_AFTER_LOSSES: Duration = Duration::from_secs(60);

/// How many devices in a row have been lost in making a swapchain for a window. It outlasts their routes.
#[derive(Default)]
pub(crate) struct Losses(AtomicU32);

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// It was shown, and has waited for the display if there is one to wait for.
    Shown,
    /// It was shown through memory for want of a swapchain, and so could not wait for the display.
    ShownUnpaced,
    /// The window is hidden, has gone, or takes no pictures.
    Dropped,
}

pub(crate) struct Route {
    pub device: Arc<Device>,
    window: Arc<dyn NativeWindow>,
    losses: Arc<Losses>,
    /// Whether the canvas is the better way, and not a fallback.
    prefers_canvas: bool,
    canvas: Option<Arc<dyn Canvas>>,
    swapchain: Option<Swapchain>,
    /// When the swapchain was last given a frame.
    presented_at: Option<Instant>,
    /// It is set while the window refuses a swapchain.
    refusal: Option<Refusal>,
    has_reported_refusal: bool,
}

/// When to ask for a swapchain again.
#[derive(Clone, Copy)]
struct Refusal {
    at: Instant,
    pause: Duration,
    /// The window's size at the time. A window that changes is asked again at once.
    size: [u32; 2],
}

impl Route {
    pub fn new(device: Arc<Device>, window: Arc<dyn NativeWindow>, losses: Arc<Losses>) -> Self {
        let canvas = prefers_canvas(&device, &*window).then(|| open_canvas(&window)).flatten();
        Self {
            device,
            window,
            losses,
            prefers_canvas: canvas.is_some(),
            canvas,
            swapchain: None,
            presented_at: None,
            refusal: None,
            has_reported_refusal: false,
        }
    }

    /// An adapter that is better for the window, because this device's cannot present to it.
    pub fn better_adapter(&mut self) -> Option<Adapter> {
        if self.prefers_canvas || self.swapchain.is_some() {
            return None;
        }
        if let Ok(swapchain) = self.create_swapchain() {
            self.swapchain = Some(swapchain);
            return None;
        }
        let adapter = self.device.better_adapter_for(self.window.clone())?;
        // A GPU whose frames are copied through memory is still far quicker than a software adapter.
        let loses_to_canvas = adapter.is_software() && open_canvas(&self.window).is_some();
        (!loses_to_canvas).then_some(adapter)
    }

    /// Finds out now whether there is any way to show frames.
    pub fn open(&mut self) -> Result<(), Error> {
        if self.prefers_canvas || self.swapchain.is_some() {
            return Ok(());
        }
        match self.create_swapchain() {
            Ok(swapchain) => self.swapchain = Some(swapchain),
            Err(error) => self.canvas = Some(open_canvas(&self.window).ok_or(error)?),
        }
        Ok(())
    }

    /// Flushes `recorder`, and shows `frame`.
    pub fn show(&mut self, recorder: &mut Recorder, frame: &Frame, pacing: Pacing) -> Outcome {
        if self.refusal.is_none() && self.losses.0.load(Relaxed) >= MOST_LOSSES {
            let error = Error::Surface("the device is lost whenever it is given a swapchain".into());
            self.fall_back(&error, frame.size, PAUSE_AFTER_LOSSES);
        }
        if self.wants_swapchain(frame.size) {
            match self.show_through_swapchain(recorder, frame, pacing) {
                Ok(()) => return Outcome::Shown,
                Err(NotShown::Hidden) => return Outcome::Dropped,
                // A window that the program has destroyed is nothing to complain of.
                Err(NotShown::Failed(_)) if !self.window.sync() => return Outcome::Dropped,
                Err(NotShown::Failed(error)) => self.fall_back(&error, frame.size, self.next_pause()),
                Err(NotShown::LostDevice) => {
                    self.losses.0.fetch_add(1, Relaxed);
                    return Outcome::Dropped;
                }
            }
        }
        let Some(canvas) = &self.canvas else { return Outcome::Dropped };
        if self.window.allows_late_pictures() {
            recorder.present_to_canvas(canvas, frame);
        } else {
            // A request from this thread takes the socket from Xlib. The thread that sends the frame could not do that
            // while the program holds `XLockDisplay`.
            self.window.sync();
            recorder.present_to_canvas(canvas, frame);
            self.device.wait_idle();
        }
        if self.prefers_canvas { Outcome::Shown } else { Outcome::ShownUnpaced }
    }

    /// Frees the swapchain, and returns whether there was one. The next frame makes another.
    pub fn free_swapchain(&mut self) -> bool {
        let Some(swapchain) = self.swapchain.take() else { return false };
        // A frame that is still queued would go with it, and the program may never draw another.
        if let Some(presented_at) = self.presented_at.take() {
            self.device.wait_idle();
            sleep(QUEUE_TIME.saturating_sub(presented_at.elapsed()));
        }
        drop(swapchain);
        true
    }

    fn wants_swapchain(&self, size: [u32; 2]) -> bool {
        let is_time_to_ask = |refusal: Refusal| refusal.size != size || refusal.at.elapsed() >= refusal.pause;
        !self.prefers_canvas && self.refusal.is_none_or(is_time_to_ask)
    }

    fn show_through_swapchain(
        &mut self,
        recorder: &mut Recorder,
        frame: &Frame,
        pacing: Pacing,
    ) -> Result<(), NotShown> {
        if self.canvas.is_some() {
            // Earlier frames are on their way through memory, and must not arrive after this one.
            self.device.wait_idle();
        }
        let mut shown = self.present(recorder, frame, pacing);
        // A surface that is lost, as when a monitor is unplugged, is replaced within the frame.
        if matches!(shown, Err(NotShown::Failed(_))) && self.refusal.is_none() {
            shown = self.present(recorder, frame, pacing);
        }
        shown?;
        // An X server that is still reading this frame when the program grabs it would stop serving the swapchain's
        // connection, and the next frame would wait for ever.
        self.window.sync();
        self.presented_at = Some(Instant::now());
        self.losses.0.store(0, Relaxed);
        self.canvas = None;
        if self.refusal.take().is_some() {
            log::info!("the window has a swapchain again");
        }
        Ok(())
    }

    /// Makes a swapchain if there is none, and drops one that fails.
    fn present(&mut self, recorder: &mut Recorder, frame: &Frame, pacing: Pacing) -> Result<(), NotShown> {
        let swapchain = match self.swapchain.take() {
            Some(swapchain) => swapchain,
            None => self.create_swapchain().map_err(|error| match error {
                Error::Surface(_) => NotShown::Failed(error),
                // The process is ending.
                _ => NotShown::Hidden,
            })?,
        };
        let shown = recorder.present(self.swapchain.insert(swapchain), frame, pacing);
        if matches!(shown, Err(NotShown::Failed(_))) {
            self.swapchain = None;
        }
        shown
    }

    fn create_swapchain(&self) -> Result<Swapchain, Error> {
        #[cfg(target_os = "linux")]
        crate::x11::announce_xfixes(&*self.window);
        self.device.create_swapchain(self.window.clone(), alpha_of(&*self.window))
    }

    fn next_pause(&self) -> Duration {
        self.refusal.map_or(NOMINAL_REFRESH, |refusal| (2 * refusal.pause).min(LONGEST_PAUSE))
    }

    /// Notes that the window is not to be asked for a swapchain for `pause`, and opens the canvas if it has one.
    fn fall_back(&mut self, error: &Error, size: [u32; 2], pause: Duration) {
        self.refusal = Some(Refusal { at: Instant::now(), pause, size });
        if self.canvas.is_none() {
            self.canvas = open_canvas(&self.window);
        }
        if std::mem::replace(&mut self.has_reported_refusal, true) {
            return;
        }
        match self.canvas {
            Some(_) => log::warn!("{error}. Its frames are copied through memory instead, which is slower"),
            None => log::error!("{error}. It shows nothing for as long as that lasts"),
        }
    }
}

impl Drop for Route {
    fn drop(&mut self) {
        // The program may close its display next, so no frame may still be on its way there.
        if self.canvas.is_some() {
            self.device.wait_idle();
        }
    }
}

/// An X server with no GPU of its own has no refresh to wait for. A software adapter's swapchain is slow there, and a
/// GPU's driver may be unable to make one.
#[cfg(target_os = "linux")]
fn prefers_canvas(device: &Device, window: &dyn NativeWindow) -> bool {
    let suits_device = device.features().has_cpu_costs || !device.info().is_software;
    suits_device && crate::x11::server_has_gpu(window) == Some(false)
}

#[cfg(target_os = "linux")]
fn open_canvas(window: &Arc<dyn NativeWindow>) -> Option<Arc<dyn Canvas>> {
    if let Some(canvas) = window.own_canvas() {
        return Some(canvas);
    }
    let canvas = crate::x11::Canvas::open(window.clone());
    Some(Arc::new(canvas.inspect_err(|error| log::debug!("there is no canvas: {error}")).ok()?))
}

#[cfg(target_os = "linux")]
fn alpha_of(window: &dyn NativeWindow) -> Alpha {
    match crate::x11::window_has_alpha(window) {
        Some(true) => Alpha::Translucent,
        Some(false) => Alpha::Opaque,
        None => window.alpha(),
    }
}

#[cfg(not(target_os = "linux"))]
fn prefers_canvas(_: &Device, _: &dyn NativeWindow) -> bool {
    false
}

#[cfg(not(target_os = "linux"))]
fn open_canvas(_: &Arc<dyn NativeWindow>) -> Option<Arc<dyn Canvas>> {
    None
}

#[cfg(not(target_os = "linux"))]
fn alpha_of(window: &dyn NativeWindow) -> Alpha {
    window.alpha()
}
