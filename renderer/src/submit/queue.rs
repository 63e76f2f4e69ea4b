//! The worker thread, which encodes and presents one batch while the program records the next.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};
use std::thread::{AccessError, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::executor::Executor;
use super::monitor::{Held, Monitor};
use super::{Batch, Streams};
use crate::builtin::Builtins;
use crate::device::Gpu;
use crate::resource::Progress;
use crate::{Error, Fence, stall};

/// Runs all of a device's batches in the order that they arrive, whichever thread they come from.
pub(crate) struct Queue {
    gpu: Arc<Gpu>,
    /// Whoever executes a batch holds this lock throughout, so the program is never more than one batch ahead.
    desk: Monitor<Desk>,
    /// The transfers that recorders have [published](crate::Recorder::publish). They run ahead of the next batch.
    pub published: Mutex<Batch>,
}

struct Desk {
    executor: Executor,
    waiting: Option<Batch>,
    /// Batches from threads that were ending. They run ahead of the next one, if the process lives to have one.
    parked: Vec<Batch>,
    /// The memory of the last batch, for the next.
    spare: Streams,
    /// `None` once the device is gone.
    worker: Option<JoinHandle<()>>,
}

impl Desk {
    fn run_parked(&mut self) {
        for parked in std::mem::take(&mut self.parked) {
            self.executor.execute(parked);
        }
    }
}

impl Queue {
    pub fn start(gpu: Arc<Gpu>, builtins: Arc<Builtins>) -> Result<Arc<Self>, Error> {
        let executor = Executor::new(gpu.clone(), builtins)?;
        let desk = Desk { executor, waiting: None, parked: Vec::new(), spare: Streams::default(), worker: None };
        let queue = Arc::new(Self { gpu, desk: Monitor::new(desk), published: Mutex::default() });
        let (mut desk, shared) = (queue.free_desk().ok_or(Error::Device("it is busy".into()))?, queue.clone());
        let worker = crate::thread::spawn("afterglow", move || shared.work());
        desk.worker = Some(worker.map_err(|error| Error::Device(error.to_string()))?);
        drop(desk);
        Ok(queue)
    }

    /// Hands a batch to the worker, and returns empty streams.
    pub fn run_later(self: &Arc<Self>, batch: Batch) -> Streams {
        if self.gpu.own.is_none() {
            // On the program's device, a submission from another thread would have no order among its own.
            return self.run_now(batch);
        }
        let Some((mut desk, batch)) = self.admit(batch) else { return Streams::default() };
        desk.waiting = Some(batch);
        self.desk.notify();
        std::mem::take(&mut desk.spare)
    }

    /// Submits a batch on this thread, which is quicker for a caller that waits for it anyway.
    pub fn run_now(self: &Arc<Self>, batch: Batch) -> Streams {
        let run = || self.admit(batch).map(|(mut desk, batch)| desk.executor.execute(batch)).unwrap_or_default();
        // The program's handler is for its own errors, and panics by default.
        if self.gpu.own.is_none() { self.gpu.checked(|_| run()).unwrap_or_default() } else { run() }
    }

    /// Delivers the counts that the GPU has finished, and starts the parked batches, which may owe one.
    pub fn poll(&self) {
        // Callbacks run only under the lock or on the painter, so a thread that has waited knows that they are over.
        if let Some(mut desk) = self.desk.if_free().filter(|_| !self.gpu.exit.shuts_out()) {
            desk.run_parked();
            self.gpu.poll(wgpu::PollType::Poll);
        }
    }

    /// Waits until the GPU passes `fence`, or until `deadline` if there is one. Returns whether it has passed.
    pub fn wait_for(&self, fence: &Fence, deadline: Option<Instant>) -> bool {
        // A thread that is shut out has its batches dropped, so there is nothing for it to wait for.
        if self.gpu.exit.shuts_out() {
            return true;
        }
        let time_left = || deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let desk = || {
            let desk = if time_left() == Some(Duration::ZERO) { self.desk.if_free() } else { self.free_desk() };
            desk.filter(|_| !self.gpu.exit.shuts_out())
        };
        // The fence's batch may be parked.
        desk().iter_mut().for_each(|desk| desk.run_parked());
        fence.wait_for_submission(deadline);
        if let Progress::Submitted(submission) = fence.progress()
            && let Some(_desk) = desk()
            && self.gpu.poll(wgpu::PollType::Wait { submission_index: Some(submission), timeout: time_left() })
        {
            fence.advance(Progress::Passed);
        }
        matches!(fence.progress(), Progress::Passed)
    }

    pub fn wait_idle(&self) {
        if let Some(mut desk) = self.free_desk().filter(|_| !self.gpu.exit.shuts_out()) {
            desk.executor.wait_idle();
        }
    }

    /// Leaves no thread of ours inside the driver.
    pub fn drain(&self) {
        if let Some(ahead) = self.gpu.ahead().filter(|_| !self.gpu.exit.is_in_child()) {
            ahead.rest();
        }
        self.wait_idle_unless_stalled();
    }

    /// Treats this thread as ending from now on, and drops the work of the others.
    pub fn prepare_for_exit(&self) {
        if !self.gpu.exit.is_in_child() {
            self.gpu.exit.begin();
            self.gpu.ahead().inspect(|ahead| ahead.halt());
            self.wait_idle_unless_stalled();
        }
    }

    fn wait_idle_unless_stalled(&self) {
        let desk = self.free_desk_unless_stalled().filter(|_| !self.gpu.exit.shuts_out());
        if let Some(mut desk) = desk
            && stall::retry(|| desk.executor.has_painted_all().then_some(())).is_some()
        {
            desk.executor.wait_idle();
        }
    }

    pub fn stop(&self) {
        let worker = self.free_desk().and_then(|mut desk| desk.worker.take());
        self.desk.notify();
        // The worker catches its own panics.
        let _ = worker.map(JoinHandle::join);
    }

    /// Waits for a batch's turn, or parks it.
    ///
    /// Programs release their contexts in exit handlers, when the Vulkan driver's compiler may be gone already. So a thread
    /// whose locals are destroyed starts only work whose results it reads.
    fn admit(self: &Arc<Self>, mut batch: Batch) -> Option<(Held<'_, Desk>, Batch)> {
        let is_ending = self.drain_at_exit().is_err();
        if self.gpu.exit.is_in_child() && !is_ending {
            self.gpu.note_dropped_work(Error::Forked);
        }
        let mut desk = self.free_desk()?;
        if self.gpu.exit.shuts_out() {
            return None;
        }
        // Taken under the lock, so that no batch that was flushed after these transfers can overtake them.
        let published = std::mem::take(&mut *self.published.lock());
        desk.parked.extend(Some(published).filter(Batch::has_commands));
        if (is_ending || self.gpu.exit.has_begun()) && !batch.reads_back() {
            batch.presentation = None;
            desk.parked.push(batch);
            return None;
        }
        desk.run_parked();
        Some((desk, batch))
    }

    /// `None` in a signal handler whose thread has the desk already, and in a child of `fork`, which has no worker.
    fn free_desk(&self) -> Option<Held<'_, Desk>> {
        if self.gpu.exit.is_in_child() {
            return None;
        }
        if self.gpu.exit.has_begun() {
            return self.free_desk_unless_stalled();
        }
        self.desk.when(|desk| desk.waiting.is_none())
    }

    fn free_desk_unless_stalled(&self) -> Option<Held<'_, Desk>> {
        if self.gpu.exit.is_in_child() || self.desk.is_held_by_this_thread() {
            return None;
        }
        stall::retry(|| self.desk.if_free().filter(|desk| desk.waiting.is_none()))
    }

    fn work(&self) {
        while let Some(mut desk) = self.desk.when(|desk| desk.waiting.is_some() || desk.worker.is_none())
            && let Some(batch) = desk.waiting.take()
        {
            desk.spare = catch_unwind(AssertUnwindSafe(|| desk.executor.execute(batch))).unwrap_or_default();
            self.desk.notify();
        }
    }

    /// `exit` destroys the Vulkan driver's globals, which must not happen under a running batch. The destructors of
    /// the exiting thread's locals run before any `atexit` handler, so the wait is one of those.
    /// This fails once it has run.
    pub fn drain_at_exit(self: &Arc<Self>) -> Result<(), AccessError> {
        if cfg!(windows) {
            // It ends the worker before any destructor runs, and a wait for that would never return.
            return Ok(());
        }
        struct Drain(Weak<Queue>);
        impl Drop for Drain {
            fn drop(&mut self) {
                if let Some(queue) = self.0.upgrade() {
                    let _ = catch_unwind(AssertUnwindSafe(|| queue.drain()));
                }
            }
        }
        thread_local!(static DRAIN: RefCell<Drain> = const { RefCell::new(Drain(Weak::new())) });
        DRAIN.try_with(|drain| drain.borrow_mut().0 = Arc::downgrade(self))
    }
}
