//! The worker thread, which encodes and presents one batch while the program records the next.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::executor::Executor;
use super::{Batch, Streams};
use crate::Error;
use crate::builtin::Builtins;
use crate::device::Gpu;

/// Drivers compile shaders on the calling thread, and recurse deeply.
const WORKER_STACK: usize = 8 << 20;

/// Runs all of a device's batches in the order that they arrive, whichever thread they come from.
pub(crate) struct Queue {
    gpu: Arc<Gpu>,
    /// Whoever executes a batch holds this lock throughout, so the program is never more than one batch ahead.
    desk: Mutex<Desk>,
    changed: Condvar,
    /// A child of `fork` has no worker to wait for.
    process: u32,
}

struct Desk {
    executor: Executor,
    waiting: Option<Batch>,
    /// The memory of the last batch, for the next.
    spare: Streams,
    /// `None` once the device is gone.
    worker: Option<JoinHandle<()>>,
}

impl Queue {
    pub fn start(gpu: Arc<Gpu>, builtins: Arc<Builtins>) -> Result<Arc<Self>, Error> {
        let executor = Executor::new(gpu.clone(), builtins);
        let desk = Mutex::new(Desk { executor, waiting: None, spare: Streams::default(), worker: None });
        let queue = Arc::new(Self { gpu, desk, changed: Condvar::new(), process: std::process::id() });
        let (mut desk, shared) = (queue.desk.lock(), queue.clone());
        let thread = std::thread::Builder::new().name("afterglow".into()).stack_size(WORKER_STACK);
        desk.worker = Some(thread.spawn(move || shared.work()).map_err(|error| Error::Device(error.to_string()))?);
        drop(desk);
        Ok(queue)
    }

    /// Hands a batch to the worker, and returns empty streams.
    pub fn run_later(self: &Arc<Self>, batch: Batch) -> Streams {
        self.drain_at_exit();
        let mut desk = self.free_desk();
        desk.waiting = Some(batch);
        self.changed.notify_all();
        std::mem::take(&mut desk.spare)
    }

    /// Submits a batch on this thread, which is quicker for a caller that waits for it anyway.
    pub fn run_now(&self, batch: Batch) -> Streams {
        self.free_desk().executor.execute(batch)
    }

    /// Delivers the results that the GPU has finished.
    pub fn poll(&self) {
        // Callbacks run only under the lock, so a thread that has waited knows that they are over.
        if let Some(_desk) = self.desk.try_lock() {
            // A failure here is a lost device, which has its own message.
            let _ = self.gpu.device.poll(wgpu::PollType::Poll);
        }
    }

    pub fn wait_idle(&self) {
        if self.process == std::process::id() {
            let _desk = self.free_desk();
            self.gpu.wait(None);
        }
    }

    pub fn stop(&self) {
        if self.process == std::process::id() {
            let worker = self.free_desk().worker.take();
            self.changed.notify_all();
            // The worker catches its own panics.
            let _ = worker.map(JoinHandle::join);
        }
    }

    fn free_desk(&self) -> MutexGuard<'_, Desk> {
        let mut desk = self.desk.lock();
        self.changed.wait_while(&mut desk, |desk| desk.waiting.is_some());
        desk
    }

    fn work(&self) {
        let mut desk = self.desk.lock();
        while desk.worker.is_some() {
            match desk.waiting.take() {
                Some(batch) => {
                    desk.spare = catch_unwind(AssertUnwindSafe(|| desk.executor.execute(batch))).unwrap_or_default();
                    self.changed.notify_all();
                }
                None => self.changed.wait(&mut desk),
            }
        }
    }

    /// `exit` destroys the Vulkan driver's globals, which must not happen under a running batch. The destructors of
    /// the exiting thread's locals run before any `atexit` handler, so the wait is one of those.
    fn drain_at_exit(self: &Arc<Self>) {
        struct Drain(Weak<Queue>);
        impl Drop for Drain {
            fn drop(&mut self) {
                if let Some(queue) = self.0.upgrade() {
                    let _ = catch_unwind(AssertUnwindSafe(|| queue.wait_idle()));
                }
            }
        }
        thread_local!(static DRAIN: RefCell<Drain> = const { RefCell::new(Drain(Weak::new())) });
        // This fails only for a program that draws from its own exit handlers.
        let _ = DRAIN.try_with(|drain| drain.borrow_mut().0 = Arc::downgrade(self));
    }
}
