//! Living in someone else's process: the log, the device and panics.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use afterglow_renderer::Device;

/// Reads the settings and starts the log. It comes before all else, and may come again.
pub fn start_log() {
    guard(|| super::log::start(afterglow_settings::load(None)));
}

/// The process's device, opened at first use. If there is none, the log says once what to install.
pub fn device() -> Option<&'static Arc<Device>> {
    static DEVICE: OnceLock<Option<Arc<Device>>> = OnceLock::new();
    thread_local!(static IS_OPENING: Cell<bool> = const { Cell::new(false) });
    // Wine's DXGI is built on OpenGL, so wgpu's search for an adapter can lead back here.
    if IS_OPENING.get() {
        return None;
    }
    let open = || {
        IS_OPENING.set(true);
        let device = guard(|| Device::shared().inspect(move_in));
        IS_OPENING.set(false);
        device?.inspect_err(|error| log::error!("{error}")).ok()
    };
    DEVICE.get_or_init(open).as_ref()
}

fn move_in(device: &Arc<Device>) {
    device.keep_pipelines();
    #[cfg(target_os = "linux")]
    super::exit::protect(device);
    // wgpu answers a loss with a panic, which the renderer catches and explains. The hook is this library's alone.
    let (device, print) = (device.clone(), panic::take_hook());
    panic::set_hook(Box::new(move |panic| {
        if !device.is_lost() {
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
    let result = afterglow_gl_api::with_default_modes(|| panic::catch_unwind(AssertUnwindSafe(body)).ok());
    if result.is_none() && afterglow_renderer::is_strict() {
        std::process::abort();
    }
    result
}
