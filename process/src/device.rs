//! The renderer's device, with this crate's threads and gate plugged into it.

use std::sync::{Arc, OnceLock};

use afterglow_renderer::{Adapter, Device, DeviceOptions, Error, Gpu};

use crate::gate::ExitGate;
use crate::precompile::PrecompileThread;
use crate::present::PresentThread;
use crate::worker::Worker;
use crate::{address_space, thread};

/// A device whose batches are submitted by a thread of its own, and which survives `exit` and `fork`.
///
/// The threads last for as long as [`Self::device`] does, whether or not this is kept.
pub struct HostedDevice {
    device: Arc<Device>,
    worker: Arc<Worker>,
    gate: Arc<ExitGate>,
}

impl HostedDevice {
    /// The device that a Rust program's contexts share. It is opened at first use, as the process's settings say.
    pub fn shared() -> Result<&'static Self, Error> {
        static SHARED: OnceLock<Result<HostedDevice, Error>> = OnceLock::new();
        let open = || Self::open(crate::device_options(afterglow_settings::get()));
        SHARED.get_or_init(open).as_ref().map_err(Error::clone)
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
        Self::start(Gpu::open(adapter, options, gate.clone())?, gate)
    }

    /// Draws with the program's own `device`.
    pub fn borrow(device: &wgpu::Device, queue: &wgpu::Queue, options: DeviceOptions) -> Result<Self, Error> {
        let gate = Arc::<ExitGate>::default();
        Self::start(Gpu::borrow(device, queue, options, gate.clone())?, gate)
    }

    fn start(gpu: Arc<Gpu>, gate: Arc<ExitGate>) -> Result<Self, Error> {
        let present = Arc::<PresentThread>::default();
        let start_worker = |executor| Worker::start(executor, gate.clone(), present.clone());
        let (device, worker) = Device::scheduled(gpu, present.clone(), start_worker)?;
        Ok(Self { device, worker, gate })
    }

    /// What contexts draw with.
    pub fn device(&self) -> &Arc<Device> {
        &self.device
    }

    /// Remembers this executable's pipelines in the user's cache folder, and compiles those of earlier runs ahead.
    pub fn keep_pipelines(&self) {
        self.worker.precompile.get_or_init(|| {
            let folder = dirs::cache_dir()?.join("afterglow").join("pipelines");
            let started = PrecompileThread::start(&self.device, &folder);
            started.inspect_err(|error| log::info!("pipelines are not kept: {error}")).ok()
        });
    }

    /// Leaves none of Afterglow's threads inside the GPU's driver. Compiling ahead goes on at [`Self::resume`], when a
    /// thread binds a context, or when a draw needs a new pipeline.
    pub fn pause(&self) {
        self.worker.drain();
    }

    /// [`Self::pause`], and waits for the driver's own threads too, so that a child inherits none of their locks held.
    #[cfg(target_os = "linux")]
    pub fn prepare_for_fork(&self) {
        self.worker.prepare_for_fork();
    }

    /// Lets compiling ahead go on after [`Self::pause`].
    pub fn resume(&self) {
        self.worker.resume_precompiling();
    }

    /// Waits for the work under way, and from then on starts only work whose results this thread reads.
    pub fn prepare_for_exit(&self) {
        self.worker.prepare_for_exit();
    }

    /// [`Self::prepare_for_exit`], when the GPU's driver is the next thing to go. What is dropped afterwards is leaked.
    pub fn outlive_driver(&self) {
        self.prepare_for_exit();
        self.gate.give_up_driver();
        #[cfg(target_os = "linux")]
        if self.is_inherited() {
            crate::fork::retire_parents_threads();
        }
    }

    /// Whether this process is a child of the one that opened the device, and so cannot draw with it.
    pub fn is_inherited(&self) -> bool {
        self.gate.is_in_child()
    }
}
