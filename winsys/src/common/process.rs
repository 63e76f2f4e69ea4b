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
        let device = guard(|| Device::shared().inspect(|device| device.keep_pipelines()));
        IS_OPENING.set(false);
        device?.inspect_err(|error| log::error!("{error}")).ok()
    };
    DEVICE.get_or_init(open).as_ref()
}

/// Notes a frame, so that `exit` on a thread that has never drawn waits for the GPU's driver before destroying it.
///
/// Exit handlers run newest first, and that driver adds its own as it compiles its first shaders. So ours is added again
/// at each early frame, and then ever more rarely.
#[cfg(target_os = "linux")]
pub fn stay_first_at_exit() {
    use std::sync::atomic::{AtomicU64, Ordering};
    static FRAMES: AtomicU64 = AtomicU64::new(0);
    extern "C" fn prepare() {
        guard(|| device().inspect(|device| device.prepare_for_exit()));
    }
    let frame = FRAMES.fetch_add(1, Ordering::Relaxed);
    if frame < 16 || frame.is_power_of_two() {
        // SAFETY: the library is never unloaded, so the handler lasts.
        unsafe { libc::atexit(prepare) };
    }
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
