//! Afterglow's life in a web page, which has one thread, no files, and a console for a log.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::sync::{Arc, OnceLock};

use afterglow_renderer::{Adapter, Device, DeviceOptions, Error, Gate, Gpu, OpenGate, Suspender};
use log::Level;
use web_sys::console;
use web_sys::wasm_bindgen::prelude::*;

static SHARED: OnceLock<HostedDevice> = OnceLock::new();
static SUSPENDER: OnceLock<Suspender> = OnceLock::new();

/// What the page's one thread is doing in the driver.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Activity {
    /// It is in one of the program's calls, or in none.
    Ordinary,
    /// One of the program's calls is suspended, and may hold the driver's locks.
    Suspended,
    /// The browser has called the driver, on a stack that cannot be suspended.
    CalledBack,
}

thread_local!(static ACTIVITY: Cell<Activity> = const { Cell::new(Activity::Ordinary) });

fn as_activity(activity: Activity, work: impl FnOnce()) {
    let before = ACTIVITY.replace(activity);
    work();
    ACTIVITY.set(before);
}

/// Runs `job` before the first paint at which no call of the program's is suspended in the driver. It cannot wait.
pub fn before_next_paint(job: impl FnOnce() + 'static) {
    let callback = Closure::once_into_js(move || match ACTIVITY.get() {
        Activity::Suspended => before_next_paint(job),
        _ => as_activity(Activity::CalledBack, job),
    });
    let request = web_sys::window().map(|window| window.request_animation_frame(callback.unchecked_ref()));
    if !matches!(request, Some(Ok(_))) {
        log::warn!("a flushed picture cannot be shown, since there is no window to paint");
    }
}

/// Lets any call wait, through `suspender`. Only the first call counts.
pub fn allow_waits(suspender: Suspender) {
    SUSPENDER.get_or_init(|| suspender);
}

/// Sends warnings, errors and panics to the console, unless the program has a logger of its own.
pub fn log_to_console() {
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
        std::panic::set_hook(Box::new(|panic| console::error_1(&panic.to_string().into())));
    }
}

/// A device whose batches are submitted by the calls that flush them.
#[derive(Clone)]
pub struct HostedDevice(Arc<Device>);

impl HostedDevice {
    /// The device that a page's contexts share. Opening it takes a wait, so unless those are [allowed](allow_waits),
    /// [`Self::shared_async`] has to come first.
    pub fn shared() -> Result<&'static Self, Error> {
        let too_early =
            || Error::Device("in a browser, the first context has to be made by an `async` function".into());
        let mut opened = SHARED.get().ok_or_else(too_early);
        if let (Err(_), Some(suspend_until)) = (&opened, SUSPENDER.get()) {
            let opening: Pin<&mut dyn Future<Output = ()>> = pin!(async { opened = Self::shared_async().await });
            suspend_until(opening);
        }
        opened
    }

    /// The device that a page's contexts share. It is opened at first use, as the settings say.
    pub async fn shared_async() -> Result<&'static Self, Error> {
        if let Some(shared) = SHARED.get() {
            return Ok(shared);
        }
        let options = crate::device_options(afterglow_settings::get());
        let adapter = Adapter::choose_async(Adapter::load_drivers(&options), &options).await?;
        let device = Device::inline(Gpu::open_async(adapter, options, Arc::new(PageGate)).await?)?;
        // Another task may have opened one meanwhile, and then this one is dropped.
        Ok(SHARED.get_or_init(|| Self(device)))
    }

    /// Draws with the program's own `device`.
    pub fn borrow(device: &wgpu::Device, queue: &wgpu::Queue, options: DeviceOptions) -> Result<Self, Error> {
        Ok(Self(Device::inline(Gpu::borrow(device, queue, options, Arc::new(PageGate))?)?))
    }

    /// The renderer's device.
    pub fn device(&self) -> Arc<Device> {
        self.0.clone()
    }

    /// It does nothing, since the browser keeps a cache of its own.
    pub fn keep_pipelines(&self) {}
}

/// A page neither forks nor runs exit handlers, so its gate is always open.
#[derive(Debug)]
struct PageGate;

impl Gate for PageGate {
    fn enter(&self, make: &mut dyn FnMut()) -> Result<(), Error> {
        OpenGate.enter(make)
    }

    fn destroy(&self, destroy: &mut dyn FnMut()) {
        destroy();
    }

    fn is_closing(&self) -> bool {
        false
    }

    fn suspender(&self) -> Option<Suspender> {
        let noting: Suspender = |future| {
            let suspend_until = SUSPENDER.get().expect("it is never unset");
            as_activity(Activity::Suspended, || suspend_until(future));
        };
        (SUSPENDER.get().is_some() && ACTIVITY.get() != Activity::CalledBack).then_some(noting)
    }
}

struct Console;

impl log::Log for Console {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        let line = format!("afterglow: {}", record.args()).into();
        match record.level() {
            Level::Error => console::error_1(&line),
            Level::Warn => console::warn_1(&line),
            _ => console::log_1(&line),
        }
    }

    fn flush(&self) {}
}
