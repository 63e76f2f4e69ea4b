//! The worker thread, which encodes and submits one batch while the program records the next.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock, Weak};
use std::thread::JoinHandle;

use afterglow_renderer::{Batch, Error, Executor, Gate, IfBusy, Scheduler, Streams, Timing};

use crate::gate::ExitGate;
use crate::monitor::{Held, Monitor};
use crate::precompile::PrecompileThread;
use crate::present::PresentThread;
use crate::{stall, thread};

/// Runs all of a device's batches in the order that they arrive, whichever thread they come from.
pub(crate) struct Worker {
    this: Weak<Self>,
    gate: Arc<ExitGate>,
    /// Whoever executes a batch holds this lock throughout, so the program is never more than one batch ahead.
    state: Monitor<QueueState>,
    present: Arc<PresentThread>,
    /// Holds `None` if pipelines were to be kept between runs, and cannot be.
    pub precompile: OnceLock<Option<PrecompileThread>>,
}

struct QueueState {
    executor: Executor,
    /// Whether the thread is to run the executor's queued batches.
    has_work: bool,
    /// Whether the thread has begun to run. Windows holds a new thread back for as long as any `DllMain` runs, and
    /// plug-ins draw in theirs.
    has_started: bool,
    /// The memory of the last batch, for the next.
    spare: Streams,
    /// `None` once the device is gone, or is lost and has been retired.
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn start(executor: Executor, gate: Arc<ExitGate>, present: Arc<PresentThread>) -> Result<Arc<Self>, Error> {
        let state =
            QueueState { executor, has_work: false, has_started: false, spare: Streams::default(), thread: None };
        let state = Monitor::new(state);
        let worker =
            Arc::new_cyclic(|this| Self { this: this.clone(), gate, state, present, precompile: OnceLock::new() });

        // The lock keeps the new thread from finding `thread` empty, which would tell it to return.
        let mut state = worker.take_turn().ok_or(Error::Device("it is busy".into()))?;
        let on_thread = worker.clone();
        let thread = thread::spawn("afterglow", move || on_thread.work());
        state.thread = Some(thread.map_err(|error| Error::Device(error.to_string()))?);
        drop(state);
        Ok(worker)
    }

    fn work(&self) {
        if let Some(mut state) = self.state.when(|_| true) {
            state.has_started = true;
        }
        while let Some(mut state) = self.state.when(|state| state.has_work || state.thread.is_none())
            && std::mem::take(&mut state.has_work)
        {
            // A panic costs only its own batch.
            state.spare = catch_unwind(AssertUnwindSafe(|| state.executor.run_queued())).unwrap_or_default();
            self.state.notify();
        }
    }

    /// Waits until no batch is waiting, and takes the lock.
    ///
    /// It gives `None` in a signal handler whose thread has the lock already, and in a child of `fork`, which has no
    /// worker.
    fn take_turn(&self) -> Option<Held<'_, QueueState>> {
        if self.gate.is_in_child() || self.gate.is_closing() {
            return self.take_turn_unless_stalled();
        }
        self.state.when(|state| !state.has_work)
    }

    /// [`Self::take_turn`], for a caller that may be a signal handler, and so may itself be what holds the worker up.
    fn take_turn_unless_stalled(&self) -> Option<Held<'_, QueueState>> {
        if self.gate.is_in_child() || self.state.is_held_by_this_thread() {
            return None;
        }
        stall::retry(|| self.state.if_free().filter(|state| !state.has_work))
    }

    /// A child of `fork` has no such thread, and its lock may be held for ever.
    fn precompile_thread(&self) -> Option<&PrecompileThread> {
        self.precompile.get()?.as_ref().filter(|_| !self.gate.is_in_child())
    }

    pub fn resume_precompiling(&self) {
        if let Some(precompile) = self.precompile_thread() {
            precompile.resume();
        }
    }

    /// Leaves none of Afterglow's threads inside the GPU's driver.
    pub fn drain(&self) {
        self.pause_precompiling();
        self.wait_idle_unless_stalled();
    }

    /// [`Self::drain`], and waits for the driver's own threads too.
    #[cfg(target_os = "linux")]
    pub fn prepare_for_fork(&self) {
        self.pause_precompiling();
        // The lock keeps the program's other threads from giving the driver more to do.
        if let Some(_state) = self.wait_idle_unless_stalled() {
            crate::driver_threads::wait_until_asleep();
        }
    }

    fn pause_precompiling(&self) {
        if let Some(precompile) = self.precompile_thread() {
            precompile.pause();
        }
    }

    /// Whether this thread can still load the GPU's driver. One whose locals are destroyed may be in an exit handler.
    pub fn may_open_device(&self) -> bool {
        self.drain_at_thread_end() && !self.gate.is_closing()
    }

    /// Waits for the work under way, once this thread has closed the gate.
    pub fn prepare_for_exit(&self) {
        if let Some(precompile) = self.precompile_thread() {
            precompile.halt();
        }
        self.wait_idle_unless_stalled();
    }

    /// Returns the lock, if the device has become idle.
    fn wait_idle_unless_stalled(&self) -> Option<Held<'_, QueueState>> {
        let mut state = self.take_turn_unless_stalled().filter(|_| !self.gate.shuts_out())?;
        let frames_are_shown = stall::wait_until(|| self.present.is_idle());
        if !frames_are_shown {
            return None;
        }
        state.executor.wait_idle();
        Some(state)
    }

    /// Arranges for this thread to [drain](Self::drain) the device when it ends. Returns false if it is ending already.
    ///
    /// `exit` destroys the Vulkan driver's globals, which must not happen under a running batch. The destructors of
    /// the exiting thread's locals run before any `atexit` handler, so the wait is one of those.
    fn drain_at_thread_end(&self) -> bool {
        struct Drain(Weak<Worker>);
        impl Drop for Drain {
            fn drop(&mut self) {
                if let Some(worker) = self.0.upgrade() {
                    let _ = catch_unwind(AssertUnwindSafe(|| worker.drain()));
                }
            }
        }
        thread_local!(static DRAIN: RefCell<Drain> = const { RefCell::new(Drain(Weak::new())) });

        // Windows ends the worker before any destructor runs, and a wait for it would never return.
        cfg!(windows) || DRAIN.try_with(|drain| drain.borrow_mut().0 = self.this.clone()).is_ok()
    }
}

impl Scheduler for Worker {
    fn run(&self, mut batch: Batch, timing: Timing) -> Result<Streams, Error> {
        let thread_is_ending = !self.drain_at_thread_end();
        if self.gate.is_in_child() && !thread_is_ending {
            return Err(Error::Forked);
        }
        let Some(mut state) = self.take_turn().filter(|_| !self.gate.shuts_out()) else {
            return Ok(Streams::default());
        };
        // Programs release their contexts in exit handlers, when the Vulkan driver's compiler may be gone already. So a
        // thread whose locals are destroyed starts only work whose results it reads. If it was only the thread that
        // was ending, another's next batch runs the rest.
        if (thread_is_ending || self.gate.is_closing()) && !batch.reads_back() {
            batch.drop_presentation();
            state.executor.enqueue(batch);
            return Ok(Streams::default());
        }
        state.executor.enqueue(batch);
        if timing == Timing::Now || !state.has_started || state.thread.is_none() {
            return Ok(state.executor.run_queued());
        }
        state.has_work = true;
        self.state.notify();
        Ok(std::mem::take(&mut state.spare))
    }

    fn with_executor(&self, if_busy: IfBusy, action: &mut dyn FnMut(&mut Executor)) {
        let state = match if_busy {
            IfBusy::Wait => self.take_turn(),
            // A batch that the thread has yet to take counts as busy, or this caller would end up running it.
            IfBusy::Skip => self.state.if_free().filter(|state| !state.has_work),
        };
        if let Some(mut state) = state.filter(|_| !self.gate.shuts_out()) {
            action(&mut state.executor);
        }
    }

    fn drops_batches(&self) -> bool {
        self.gate.shuts_out()
    }

    fn shows_frames(&self) -> bool {
        self.drain_at_thread_end() && !self.gate.is_closing() && !self.gate.shuts_out()
    }

    fn adopt_thread(&self) {
        // A thread that first flushed in an exit handler could not otherwise tell that the process is ending.
        if self.drain_at_thread_end() {
            self.resume_precompiling();
        }
    }

    fn stop(&self) {
        let thread = self.take_turn().and_then(|mut state| state.thread.take());
        let has_stopped = thread.is_some();
        self.state.notify();
        // The thread catches its own panics.
        let _ = thread.map(JoinHandle::join);
        if let Some(precompile) = self.precompile_thread() {
            precompile.stop();
        }
        if has_stopped {
            self.present.stop();
        }
    }
}
