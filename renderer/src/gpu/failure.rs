//! What becomes of wgpu's errors, and of a lost device.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::{Gpu, Info, catching};
use crate::Error;

/// Past this many different errors, the log has said enough.
const MAX_REPORTS: usize = 32;

/// What has gone wrong where no caller could be told.
#[derive(Debug, Default)]
pub(crate) struct Failures {
    is_lost: AtomicBool,
    /// What wgpu has said of the loss.
    cause_of_loss: OnceLock<String>,
    /// Whether a lost device is replaced. Whoever does that writes the log's account of it.
    expects_replacement: AtomicBool,
    /// Why work was dropped, until someone asks.
    pending: Mutex<Option<Error>>,
}

impl Failures {
    /// Takes the handlers of a device that is Afterglow's own.
    pub(super) fn watch(device: &wgpu::Device, is_strict: bool) -> Arc<Self> {
        let failures = Arc::<Self>::default();
        let on_error = failures.clone();
        let on_loss = failures.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            // Whatever was made since a loss is invalid or another device's, and using it is nobody's bug.
            if !on_error.has_heard_of_loss() {
                report(&error, is_strict);
            }
        }));
        device.set_device_lost_callback(move |reason, message| {
            if reason != wgpu::DeviceLostReason::Destroyed {
                on_loss.cause_of_loss.get_or_init(|| message);
                on_loss.lose();
            }
        });
        failures
    }

    pub(super) fn has_heard_of_loss(&self) -> bool {
        self.is_lost.load(Relaxed)
    }

    #[cold]
    fn lose(&self) {
        if !self.is_lost.swap(true, Relaxed) && !self.expects_replacement.load(Relaxed) {
            let cause = self.cause_of_loss.get().map(|cause| format!(" ({cause})")).unwrap_or_default();
            log::error!(
                "the graphics device is lost{cause}. Nothing more will be drawn until the program is restarted"
            );
        }
    }
}

impl Gpu {
    /// The first time that it is, the log says so, unless it is to be replaced.
    #[inline]
    pub(crate) fn is_lost(&self) -> bool {
        let is_lost = self.has_been_given_up();
        if is_lost {
            self.failures.lose();
        }
        is_lost
    }

    pub(crate) fn expect_replacement(&self) {
        self.failures.expects_replacement.store(true, Relaxed);
    }

    #[inline]
    pub(crate) fn awaits_replacement(&self) -> bool {
        self.is_lost() && self.failures.expects_replacement.load(Relaxed)
    }

    pub(crate) fn cause_of_loss(&self) -> &str {
        self.failures.cause_of_loss.get().map_or("the cause is unknown", String::as_str)
    }

    pub(crate) fn require_device(&self) -> Result<(), Error> {
        if self.is_lost() { Err(Error::Device("it is lost".into())) } else { Ok(()) }
    }

    /// Makes something, and turns wgpu's errors on the way into a value.
    pub(crate) fn checked<T>(&self, make: impl FnOnce(&wgpu::Device) -> T) -> Result<T, Error> {
        let (made, error) = catching(&self.device, || make(&self.device));
        // No scope hears of a loss.
        self.require_device()?;
        match error {
            None => Ok(made),
            Some(wgpu::Error::OutOfMemory { .. }) => Err(Error::OutOfMemory),
            Some(error) => {
                report(&error, self.options.strict);
                Err(Error::Device(error.to_string()))
            }
        }
    }

    /// [`Self::checked`], for a shader or one of its pipelines. Only the first refusal of each shader is logged, which
    /// `was_refused` keeps track of.
    pub(crate) fn compiled<T>(
        &self,
        was_refused: &AtomicBool,
        make: impl FnOnce(&wgpu::Device) -> T,
    ) -> Result<T, Error> {
        self.require_device()?;
        let (made, error) = catching(&self.device, || make(&self.device));
        let backend = || Info::of(self).backend;
        // Vulkan has no error that means a refusal, and wgpu gives the device up at any that it does not expect. A loss
        // with another cause has only happened at the same time.
        if self.was_lost_to_drivers_error() {
            log_once(format!("the {} driver failed while it compiled a shader", backend()));
        }
        self.require_device()?;
        match error {
            None => Ok(made),
            Some(wgpu::Error::OutOfMemory { .. }) => Err(Error::OutOfMemory),
            Some(error) => {
                abort_if_strict(&error, self.options.strict);
                if !was_refused.swap(true, Relaxed) {
                    log::error!("{} refuses a shader, so what it would draw is missing: {error}", backend());
                }
                Err(Error::Device(error.to_string()))
            }
        }
    }

    /// Notes that a batch, or one operation of it, could not be carried out.
    pub(crate) fn note_dropped_work(&self, error: Error) {
        if !self.is_lost() {
            log_once(format!("some drawing is lost: {error}"));
            *self.failures.pending.lock() = Some(error);
        }
    }

    pub(crate) fn take_failure(&self) -> Result<(), Error> {
        if self.awaits_replacement() {
            return Ok(());
        }
        self.require_device()?;
        self.failures.pending.lock().take().map_or(Ok(()), Err)
    }
}

/// Logs an error once. If `is_strict`, one that is Afterglow's own fault is fatal instead.
fn report(error: &wgpu::Error, is_strict: bool) {
    abort_if_strict(error, is_strict);
    log_once(error.to_string());
}

fn abort_if_strict(error: &wgpu::Error, is_strict: bool) {
    if matches!(error, wgpu::Error::Validation { .. }) && is_strict {
        // Not a panic, which the C entry points would catch. Written past the test harness, which would swallow it.
        let _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("afterglow: {error}\n"));
        std::process::abort();
    }
}

fn log_once(message: String) {
    static LOGGED: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut logged = LOGGED.lock();
    if logged.len() < MAX_REPORTS && !logged.contains(&message) {
        log::error!("{message}");
        logged.push(message);
    }
}
