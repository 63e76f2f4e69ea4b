//! Living in someone else's process: the log, the device and panics.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use afterglow_renderer::Device;

/// Reads the settings and starts the log. It comes before all else, and may come again.
pub fn start_log() {
    super::log::start(afterglow_settings::load(None));
}

/// The process's device, opened at first use. If there is none, the log says once what to install.
pub fn device() -> Option<&'static Arc<Device>> {
    static DEVICE: OnceLock<Option<Arc<Device>>> = OnceLock::new();
    DEVICE
        .get_or_init(|| {
            Device::shared().inspect(|device| device.keep_pipelines()).inspect_err(|error| log::error!("{error}")).ok()
        })
        .as_ref()
}

/// Runs an entry point's body, and keeps a panic from unwinding into C.
pub fn guard<T>(body: impl FnOnce() -> T) -> Option<T> {
    let result = panic::catch_unwind(AssertUnwindSafe(body)).ok();
    if result.is_none() && afterglow_renderer::is_strict() {
        std::process::abort();
    }
    result
}
