//! Replacing a lost device, on the first of the program's threads to notice.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use afterglow_renderer::{Adapter, Device, DeviceOptions, Error, Gate, Limits, Recorder, Reopener};

use crate::device::{Host, Running};
use crate::retry::Retries;
use crate::{address_space, thread};

/// For this long only the lost adapter is looked for. It is usually back by then, and there is no returning to it from
/// a slower one.
const WAIT_FOR_SAME_ADAPTER: Duration = Duration::from_secs(10);

/// About one refresh of a display.
const FRAME: Duration = Duration::from_millis(16);

thread_local!(static IS_REOPENING: Cell<bool> = const { Cell::new(false) });

/// Whether this thread is in the middle of replacing a device, so that it is the GPU's driver that has called.
pub fn is_reopening() -> bool {
    IS_REOPENING.get()
}

impl Reopener for Host {
    fn newest_device(&self) -> Arc<Device> {
        let running = self.running();
        // In an exit handler the GPU's driver may be gone, and a child of `fork` must not touch its parent's.
        if running.device.is_lost() && !is_reopening() && running.worker.may_open_device() {
            // `exit` waits for a thread that is inside the gate. The GPU's driver starts threads of its own.
            let _ = self.gate.enter(&mut || thread::without_signals(|| self.replace_if_due()));
        }
        self.running().device
    }

    fn prefer(&self, adapter: Adapter) {
        *self.preferred.lock().unwrap_or_else(PoisonError::into_inner) = Some(adapter);
    }

    fn wait_a_frame(&self) {
        let _uncancellable = thread::Uncancellable::begin();
        std::thread::sleep(FRAME);
    }
}

impl Host {
    fn replace_if_due(&self) {
        // Other threads that notice the loss wait here, and then find the new device.
        let mut retries = self.retries.lock().unwrap_or_else(PoisonError::into_inner);
        let lost = self.running().device;
        if !lost.is_lost() {
            return;
        }
        if !retries.knows_of_loss() {
            note_loss(&mut retries, &lost);
        }
        let Some(time_trying) = retries.due(Instant::now()) else { return };

        IS_REOPENING.set(true);
        let replaced = catch_unwind(AssertUnwindSafe(|| self.replace(&lost, time_trying)));
        IS_REOPENING.set(false);
        match replaced.unwrap_or_else(|_| Err(Error::Device("opening it met a bug in Afterglow".into()))) {
            Ok(()) => retries.note_success(Instant::now(), lost.frames()),
            Err(error) => {
                let level = if retries.failures() == 0 { log::Level::Error } else { log::Level::Debug };
                log::log!(
                    level,
                    "the graphics device is lost ({}), and no new one can be opened yet. Afterglow keeps trying, and \
                     draws nothing meanwhile: {error}",
                    lost.cause_of_loss()
                );
                retries.note_failure(Instant::now());
            }
        }
    }

    fn replace(&self, lost: &Device, time_trying: Duration) -> Result<(), Error> {
        let preferred = self.preferred.lock().unwrap_or_else(PoisonError::into_inner).take();
        let was_given_up = preferred.is_some();
        let adapter = preferred.map_or_else(|| choose_adapter(lost, time_trying), Ok)?;
        let running = Running::start(lost.open_replacement(adapter)?, &self.gate)?;
        let device = running.device.clone();
        device.take_over(lost)?;
        let restored = Recorder::new(device.clone()).restore_textures();
        self.set_running(running);

        let adapter = &device.info().adapter;
        if was_given_up {
            let level = if device.info().is_software { log::Level::Warn } else { log::Level::Info };
            log::log!(level, "{} cannot present to the window, so {adapter} draws instead", lost.info().adapter);
        } else {
            let cause = lost.cause_of_loss();
            log::warn!("the graphics device was lost ({cause}), and is reopened on {adapter}. {restored}");
        }
        let lowered = lowered_limits(lost.limits(), device.limits());
        if !lowered.is_empty() {
            log::warn!("the new device has lower limits than the program was told of: {}", lowered.join(", "));
        }
        if let Some(prepare) = self.prepare_replacement.get() {
            prepare(&device);
        }
        Ok(())
    }
}

fn note_loss(retries: &mut Retries, lost: &Device) {
    // This also saves the pipelines so far, for the next device to compile ahead.
    lost.retire();
    address_space::release_freed_memory();
    let pause = retries.note_loss(Instant::now(), lost.frames());
    if !pause.is_zero() {
        log::error!(
            "the graphics device keeps being lost as soon as it is opened, so the program may be hanging the GPU. \
             Nothing is drawn for {} s",
            pause.as_secs()
        );
    }
}

/// Looks for an adapter with a new instance, since an old one knows nothing of a driver that has been replaced.
fn choose_adapter(lost: &Device, time_trying: Duration) -> Result<Adapter, Error> {
    let options = lost.options_for_replacement();
    let instance = Adapter::load_drivers(&options);
    address_space::require_room()?;
    let same = DeviceOptions { adapter: lost.info().adapter.clone(), ..options.clone() };
    let adapter = match Adapter::choose(instance.clone(), &same) {
        Ok(adapter) => adapter,
        Err(_) if time_trying < WAIT_FOR_SAME_ADAPTER => {
            return Err(Error::Device(format!("{} is missing", same.adapter)));
        }
        Err(_) => Adapter::choose(instance, &options)?,
    };
    // While a driver is being updated only the software adapter is left, and the game would crawl on it for good.
    if adapter.is_software() && !lost.info().is_software {
        return Err(Error::Device("there is only a software adapter".into()));
    }
    Ok(adapter)
}

/// Describes each of OpenGL's limits that has fallen.
fn lowered_limits(old: &Limits, new: &Limits) -> Vec<String> {
    let limits = [
        ("GL_MAX_TEXTURE_SIZE", old.texture_size, new.texture_size),
        ("GL_MAX_3D_TEXTURE_SIZE", old.texture_size_3d, new.texture_size_3d),
        ("GL_MAX_ARRAY_TEXTURE_LAYERS", old.texture_layers, new.texture_layers),
        ("GL_MAX_SAMPLES", old.samples, new.samples),
        ("GL_MAX_DRAW_BUFFERS", old.color_attachments, new.color_attachments),
    ];
    let lowered = limits.into_iter().filter(|(_, old, new)| new < old);
    lowered.map(|(name, old, new)| format!("{name} falls from {old} to {new}")).collect()
}
