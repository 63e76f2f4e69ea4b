//! Living in someone else's process: the log, the device and panics.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use afterglow_process::thread::Uncancellable;
use afterglow_process::{HostedDevice, device_options};
use afterglow_renderer::{Device, DeviceOptions, Error, Loops};

/// Reads the settings and starts the log. It comes before all else, and may come again.
pub fn start_log() {
    guard(|| super::log::start(afterglow_settings::load(None)));
}

/// The outcome of opening a device, in this process or in one that it was forked from.
struct Opened {
    device: Result<HostedDevice, Error>,
    /// The device that a child of `fork` has opened in place of this one. No lock guards the chain, since a child
    /// would inherit one that is held.
    successor: OnceLock<Box<Opened>>,
}

impl Opened {
    fn new() -> Self {
        IS_OPENING.set(true);
        // SAFETY: the shaders come from a C program, which answers for an endless loop as for any undefined behaviour.
        let loops = unsafe { Loops::trusted() };
        let options = || DeviceOptions { loops, ..device_options(afterglow_settings::get()) };
        let device = guard(|| HostedDevice::open(options()).inspect(install_handlers));
        IS_OPENING.set(false);
        let device = device.unwrap_or_else(|| Err(Error::Device("opening it met a bug in Afterglow".into())));
        Self { device: device.inspect_err(|error| log::error!("{error}")), successor: OnceLock::new() }
    }

    /// The last one that was opened, unless this thread is opening it or replacing it.
    fn latest() -> Option<&'static Self> {
        static FIRST: OnceLock<Opened> = OnceLock::new();
        if IS_OPENING.get() || afterglow_process::is_reopening() {
            return None;
        }
        std::iter::successors(Some(FIRST.get_or_init(Self::new)), |opened| Some(opened.successor.get()?)).last()
    }
}

thread_local! {
    /// Wine's DXGI is built on OpenGL, so wgpu's search for an adapter can lead back here.
    static IS_OPENING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `body`, which opens devices of its own. If the GPU's driver calls back meanwhile, it finds no device.
#[cfg(windows)]
pub fn without_device<T>(body: impl FnOnce() -> T) -> T {
    IS_OPENING.set(true);
    scopeguard::defer!(IS_OPENING.set(false));
    body()
}

/// The process's device, opened at first use. If there is none, the log says once what to install.
///
/// It may be lost, and in a child of `fork` it may be the parent's. Then it can answer questions but cannot draw.
pub fn device() -> Option<Arc<Device>> {
    hosted_device().map(HostedDevice::device)
}

/// [`device`], with its threads.
pub fn hosted_device() -> Option<&'static HostedDevice> {
    Opened::latest()?.device.as_ref().ok()
}

/// [`device`], for a new context. A child of `fork` opens one of its own.
pub fn device_to_draw_with() -> Result<Arc<Device>, Error> {
    Ok(hosted_device_to_draw_with()?.device().or_successor())
}

/// [`device_to_draw_with`], with its threads.
pub fn hosted_device_to_draw_with() -> Result<&'static HostedDevice, Error> {
    let mut opened = Opened::latest().ok_or_else(|| Error::Device("it is still being opened".into()))?;
    if opened.device.as_ref().is_ok_and(HostedDevice::is_inherited) {
        opened = opened.successor.get_or_init(|| {
            #[cfg(target_os = "linux")]
            afterglow_process::fork::retire_parents_threads();
            Box::new(Opened::new())
        });
    }
    opened.device.as_ref().map_err(Clone::clone)
}

fn install_handlers(hosted: &HostedDevice) {
    let info = hosted.device().info().clone();
    log::info!("the adapter is {}, on {} with the driver {}", info.adapter, info.backend, info.driver);
    hosted.keep_pipelines();
    #[cfg(target_os = "linux")]
    {
        super::exit_handlers::protect(&hosted.device());
        // A new device may come with a new driver, which has exit handlers of its own.
        hosted.on_replacement(super::exit_handlers::protect);
        super::fork_handlers::protect();
    }
    // wgpu answers a loss with a panic, which the renderer catches and explains. The hook is this library's alone.
    let print = panic::take_hook();
    let hosted = hosted.clone();
    panic::set_hook(Box::new(move |panic| {
        if !hosted.device().is_lost() {
            print(panic);
        }
    }));
}

/// Runs an entry point's body, and keeps a panic from unwinding into C.
pub fn guard<T>(body: impl FnOnce() -> T) -> Option<T> {
    // What glvnd calls for itself has no `aligned_entry` stub. A local like this makes the compiler align the stack.
    #[cfg(target_arch = "x86")]
    {
        #[repr(align(32))]
        struct Aligned(#[expect(dead_code, reason = "it only takes room")] u8);
        std::hint::black_box(&mut Aligned(0));
    }
    let _uncancellable = Uncancellable::begin();
    let result = afterglow_gl_api::with_default_modes(|| panic::catch_unwind(AssertUnwindSafe(body)).ok());
    if result.is_none() && afterglow_settings::get().strict {
        std::process::abort();
    }
    result
}
