//! The renderer's device, with this crate's threads and gate plugged into it.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, Weak};
use std::time::Instant;

use afterglow_renderer::{Adapter, Device, DeviceOptions, Error, Gpu};

use crate::gate::ExitGate;
use crate::precompile::PrecompileThread;
use crate::present::PresentThread;
use crate::retry::Retries;
use crate::texel_file::TexelFile;
use crate::worker::Worker;
use crate::{address_space, thread};

/// A device whose batches are submitted by a thread of its own, and which survives `exit` and `fork`.
///
/// The threads last for as long as [`Self::device`] does, whether or not this is kept. While it is kept, a device of
/// Afterglow's own is replaced when it is lost.
#[derive(Clone)]
pub struct HostedDevice(Arc<Host>);

/// What lasts from one device to the one that replaces it.
pub(crate) struct Host {
    /// Readers never wait for each other, so `exit` can read it from a signal handler, and so can a child of `fork`.
    running: RwLock<Running>,
    /// All of the devices have this one, so closing it keeps threads out of the lost ones too.
    pub gate: Arc<ExitGate>,
    keeps_pipelines: AtomicBool,
    /// Whoever replaces the device holds this lock throughout.
    pub retries: Mutex<Retries>,
    /// Where the next device is to be opened, if the last one was given up for it.
    pub preferred: Mutex<Option<Adapter>>,
    pub prepare_replacement: OnceLock<fn(&Arc<Device>)>,
}

/// A device and its threads.
#[derive(Clone)]
pub(crate) struct Running {
    pub device: Arc<Device>,
    pub worker: Arc<Worker>,
}

impl Running {
    pub fn start(gpu: Arc<Gpu>, gate: &Arc<ExitGate>) -> Result<Self, Error> {
        let present = Arc::<PresentThread>::default();
        let start_worker = |executor| Worker::start(executor, gate.clone(), present.clone());
        let (device, worker) = Device::scheduled(gpu, present.clone(), start_worker)?;
        Ok(Self { device, worker })
    }

    fn keep_pipelines(&self) {
        self.worker.precompile.get_or_init(|| {
            let folder = dirs::cache_dir()?.join("afterglow").join("pipelines");
            let started = PrecompileThread::start(&self.device, &folder);
            started.inspect_err(|error| log::info!("pipelines are not kept: {error}")).ok()
        });
    }
}

impl Host {
    pub fn running(&self) -> Running {
        self.running.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Makes `running` the device that contexts move to.
    pub fn set_running(&self, running: Running) {
        if self.keeps_pipelines.load(SeqCst) {
            running.keep_pipelines();
        }
        let mut current = self.running.write().unwrap_or_else(PoisonError::into_inner);
        let lost = std::mem::replace(&mut *current, running);
        // Closing a device takes time, and no reader is to wait for that.
        drop(current);
        drop(lost);
    }
}

impl HostedDevice {
    /// The device that a Rust program's contexts share. It is opened at first use, as the process's settings say.
    pub fn shared() -> Result<&'static Self, Error> {
        static SHARED: OnceLock<Result<HostedDevice, Error>> = OnceLock::new();
        let open = || Self::open(crate::device_options(afterglow_settings::get()));
        SHARED.get_or_init(open).as_ref().map_err(Error::clone)
    }

    /// [`Self::shared`], in the form that a browser needs. Here it blocks all the same.
    pub async fn shared_async() -> Result<&'static Self, Error> {
        Self::shared()
    }

    /// Opens the adapter that `options` choose.
    pub fn open(options: DeviceOptions) -> Result<Self, Error> {
        address_space::prepare_for_threads();
        let options = DeviceOptions { scarce_addresses: address_space::is_tight(), ..options };
        // The GPU's driver starts threads of its own.
        thread::without_signals(|| {
            let instance = Adapter::load_drivers(&options);
            // That has taken many addresses, and may have failed for want of more.
            address_space::require_room()?;
            let adapter = Adapter::choose(instance, &options)?;
            address_space::require_room()?;
            Self::on(adapter, options)
        })
    }

    /// Opens `adapter`.
    pub fn on(adapter: Adapter, options: DeviceOptions) -> Result<Self, Error> {
        if adapter.is_software() {
            address_space::keep_freed_memory();
        }
        let gate = Arc::<ExitGate>::default();
        let hosted = Self::start(Gpu::open(adapter, options, gate.clone())?, gate)?;
        let host: Weak<Host> = Arc::downgrade(&hosted.0);
        hosted.device().make_replaceable(host, Box::<TexelFile>::default());
        Ok(hosted)
    }

    /// Draws with the program's own `device`, which only the program can replace.
    pub fn borrow(device: &wgpu::Device, queue: &wgpu::Queue, options: DeviceOptions) -> Result<Self, Error> {
        let gate = Arc::<ExitGate>::default();
        Self::start(Gpu::borrow(device, queue, options, gate.clone())?, gate)
    }

    fn start(gpu: Arc<Gpu>, gate: Arc<ExitGate>) -> Result<Self, Error> {
        Ok(Self(Arc::new(Host {
            running: RwLock::new(Running::start(gpu, &gate)?),
            gate,
            keeps_pipelines: false.into(),
            retries: Mutex::new(Retries::new(Instant::now())),
            preferred: Mutex::new(None),
            prepare_replacement: OnceLock::new(),
        })))
    }

    /// The newest device. It may be lost: see [`Device::or_successor`].
    pub fn device(&self) -> Arc<Device> {
        self.0.running().device
    }

    fn worker(&self) -> Arc<Worker> {
        self.0.running().worker
    }

    /// Has `prepare` called with each device that replaces a lost one. Only the first call counts.
    pub fn on_replacement(&self, prepare: fn(&Arc<Device>)) {
        self.0.prepare_replacement.get_or_init(|| prepare);
    }

    /// Remembers this executable's pipelines in the user's cache folder, and compiles those of earlier runs ahead.
    pub fn keep_pipelines(&self) {
        self.0.keeps_pipelines.store(true, SeqCst);
        let running = self.0.running();
        // A lost device's threads have been stopped, and the next device starts its own.
        if !running.device.is_lost() {
            running.keep_pipelines();
        }
    }

    /// Leaves none of Afterglow's threads inside the GPU's driver. Compiling ahead goes on at [`Self::resume`], when a
    /// thread binds a context, or when a draw needs a new pipeline.
    pub fn pause(&self) {
        self.worker().drain();
    }

    /// [`Self::pause`], and waits for the driver's own threads too, so that a child inherits none of their locks held.
    #[cfg(target_os = "linux")]
    pub fn prepare_for_fork(&self) {
        self.worker().prepare_for_fork();
    }

    /// Lets compiling ahead go on after [`Self::pause`].
    pub fn resume(&self) {
        self.worker().resume_precompiling();
    }

    /// Waits for the work under way, and from then on starts only work whose results this thread reads.
    pub fn prepare_for_exit(&self) {
        if !self.is_inherited() {
            // This waits for a thread that is replacing the device, so it comes before the worker is looked up.
            self.0.gate.close();
            self.worker().prepare_for_exit();
        }
    }

    /// [`Self::prepare_for_exit`], when the GPU's driver is the next thing to go. What is dropped afterwards is leaked.
    pub fn outlive_driver(&self) {
        self.prepare_for_exit();
        self.0.gate.give_up_driver();
        #[cfg(target_os = "linux")]
        if self.is_inherited() {
            crate::fork::retire_parents_threads();
        }
    }

    /// Whether this process is a child of the one that opened the device, and so cannot draw with it.
    pub fn is_inherited(&self) -> bool {
        self.0.gate.is_in_child()
    }
}
