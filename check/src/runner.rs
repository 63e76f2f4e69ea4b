//! Runs checks on Afterglow, so that nothing which happens to one stops the next.

use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use afterglow_process::{HostedDevice, device_options, shader_observers};
use afterglow_renderer::{Device, DeviceOptions, Error, Format, Loops};
use afterglow_settings::Settings;
use afterglow_state_tracker::objects::framebuffer::{Drawable, DrawableConfig};
use afterglow_state_tracker::{Context, Options};

use crate::{Check, Gl, Outcome, SHEET_SIZE};

/// A check that takes longer has hung. The slowest takes a few seconds with a slow shader compiler.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// How long an adapter may stay away after its driver has reset it.
const WAIT_FOR_ADAPTER: Duration = Duration::from_secs(10);
const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(500);

/// A device, and the means to replace it.
pub struct Runner {
    pub device: Arc<Device>,
    /// Whether a check has hung or panicked on the device, which may have left it in any state.
    is_spoilt: bool,
    /// Why the device could not be replaced. It is not tried again, or each check would wait for it.
    failure: Option<Error>,
    /// They have none of the player's settings that change pictures.
    context_options: Options,
    time_limit: Duration,
}

/// Opens a device that is not replaced behind a check's back, since a loss must fail the check.
fn open(options: DeviceOptions) -> Result<Arc<Device>, Error> {
    Ok(HostedDevice::open(options)?.device())
}

impl Runner {
    /// Opens the device that `settings` choose.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        // SAFETY: every loop in the checks' shaders ends. Games get their loops this way too.
        let loops = unsafe { Loops::trusted() };
        Ok(Self {
            device: open(DeviceOptions { loops, strict: false, ..device_options(settings) })?,
            is_spoilt: false,
            failure: None,
            context_options: Options { shader_observers: shader_observers(settings), ..Options::default() },
            time_limit: TIME_LIMIT,
        })
    }

    pub fn run(&mut self, check: &'static Check) -> Outcome {
        let failed = |fault| Outcome { faults: vec![fault], ..Outcome::default() };
        if let Err(error) = self.replace_device_if_needed() {
            return failed(format!("not run: {error}"));
        }
        let mut outcome = self.run_on_a_thread(check).unwrap_or_else(|fault| {
            self.is_spoilt = true;
            failed(fault)
        });
        if self.device.is_lost() {
            // Whatever else went wrong follows from that.
            outcome.faults = vec![format!("the device was lost: {}", self.device.cause_of_loss())];
        }
        outcome
    }

    /// A thread that hangs is left behind.
    fn run_on_a_thread(&self, check: &'static Check) -> Result<Outcome, String> {
        let device = self.device.clone();
        let options = self.context_options.clone();
        let (sender, receiver) = mpsc::channel();
        let thread = thread::Builder::new().name(check.name.into());
        let thread = thread.spawn(move || sender.send(draw(check, device, options)));
        let thread = thread.map_err(|error| format!("not run: {error}"))?;
        match receiver.recv_timeout(self.time_limit) {
            Ok(outcome) => {
                // It has only to end, and the process must not exit under it.
                let _ = thread.join();
                Ok(outcome)
            }
            Err(RecvTimeoutError::Disconnected) => Err("it panicked".into()),
            Err(RecvTimeoutError::Timeout) => Err(format!("it did not finish in {} s", self.time_limit.as_secs())),
        }
    }

    fn replace_device_if_needed(&mut self) -> Result<(), Error> {
        if self.failure.is_none() && (self.is_spoilt || self.device.is_lost()) {
            match self.reopen() {
                // Closing the old device would wait for work that may never end.
                Ok(device) => std::mem::forget(std::mem::replace(&mut self.device, device)),
                Err(error) => self.failure = Some(error),
            }
            self.is_spoilt = false;
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Opens the same adapter again, and never another, which the report would not name.
    fn reopen(&self) -> Result<Arc<Device>, Error> {
        let adapter = self.device.info().adapter.clone();
        let options = DeviceOptions { adapter, ..self.device.options_for_replacement() };
        let start = Instant::now();
        loop {
            match open(options.clone()) {
                Err(_) if start.elapsed() < WAIT_FOR_ADAPTER => thread::sleep(BETWEEN_ATTEMPTS),
                opened => return opened,
            }
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        if self.is_spoilt {
            // As above, it must not be closed.
            std::mem::forget(self.device.clone());
        }
    }
}

/// Runs `check` in a new context.
fn draw(check: &Check, device: Arc<Device>, options: Options) -> Outcome {
    let samples = device.nearest_samples(Format::Rgba8, check.window_samples);
    let config = DrawableConfig { samples: if samples > 1 { samples } else { 0 }, ..DrawableConfig::FULL };
    let drawable = Drawable::offscreen(config, SHEET_SIZE);
    let mut context = Context::new(device, None, options);
    context.bind_drawables(Some(drawable.clone()), Some(drawable));

    // SAFETY: the context stays where it is, and is not touched until it is no longer current.
    unsafe { afterglow_gl_api::set_current(Some(NonNull::from(&mut context))) };
    // SAFETY: there is no pointer to keep valid.
    scopeguard::defer!(unsafe { afterglow_gl_api::set_current(None) });
    // SAFETY: these are Afterglow's entry points, and the context is current until this function returns.
    check.run(&unsafe { Gl::new(afterglow_gl_api::proc_address) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expected::{GREEN, PATCH, drawn_in};

    static PANICS: Check = Check::new("panics", "", |_| panic!("on purpose"));
    static HANGS: Check = Check::new("hangs", "", |_| {
        loop {
            thread::park();
        }
    });
    static PASSES: Check = Check::new("passes", "", |sheet| {
        sheet.case("patch", |gl| {
            gl.fill(PATCH, GREEN);
            drawn_in(PATCH, GREEN)
        });
    });

    #[test]
    fn a_check_that_panics_or_hangs_fails_and_the_next_one_runs() {
        let mut runner = Runner::new(afterglow_settings::get()).unwrap();
        assert_eq!(runner.run(&PANICS).faults, ["it panicked"]);
        runner.time_limit = Duration::from_secs(1);
        assert_eq!(runner.run(&HANGS).faults, ["it did not finish in 1 s"]);
        runner.time_limit = TIME_LIMIT;
        let outcome = runner.run(&PASSES);
        assert!(outcome.cases == 1 && outcome.faults.is_empty(), "{:?}", outcome.faults);
    }
}
