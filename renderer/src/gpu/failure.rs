//! What becomes of wgpu's errors, and of a lost device.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;

use super::{Gpu, Info};
use crate::Error;

/// Past this many different errors, the log has said enough.
const MAX_REPORTS: usize = 32;

/// How long a lost device gets to finish its work.
const LONGEST_LAST_WAIT: Duration = Duration::from_secs(1);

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
            if !on_error.is_lost.load(Relaxed) {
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
        // The callback of a borrowed device is the program's, so the device itself is asked.
        let is_lost = self.device.as_core().is_some_and(|core| !core.is_valid());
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

    /// Has wgpu free all of a lost device's buffers and textures, which it does in a poll that finds the GPU idle.
    ///
    /// That works where wgpu has given the device up for want of memory. A driver that has lost the device answers no
    /// poll, and then the memory goes with the last of the device's objects.
    pub(crate) fn free_lost_memory(&self) {
        let _unmapped = self.mappings.write();
        if let Some(core) = self.device.as_core() {
            // wgpu's own `poll` would panic at the error.
            let _ = core.poll(wgpu::wgt::PollType::Wait { submission_index: None, timeout: Some(LONGEST_LAST_WAIT) });
        }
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
        if self.is_lost() && self.cause_of_loss().contains(&wgpu::hal::DeviceError::Unexpected.to_string()) {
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

    /// Runs the callbacks that are due, after any wait that `how` asks for. Returns false if the wait timed out.
    pub(crate) fn poll(&self, how: wgpu::PollType) -> bool {
        if self.is_lost() {
            return true;
        }
        // wgpu panics if it is a poll that finds the device lost.
        match catch_unwind(AssertUnwindSafe(|| self.device.poll(how))) {
            Ok(Ok(_)) => {}
            _ if self.is_lost() => {}
            Ok(Err(wgpu::PollError::Timeout)) => return false,
            Ok(Err(error)) => log::error!("waiting for the GPU failed: {error}"),
            Err(panic) => resume_unwind(panic),
        }
        true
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

/// Runs `work`, and returns the gravest of its errors in place of the device's handler hearing of any.
pub(crate) fn catching<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> (T, Option<wgpu::Error>) {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let result = work();
    (result, scopes.into_iter().rev().map(|scope| pollster::block_on(scope.pop())).fold(None, Option::or))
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
