//! Keeping out of the GPU's driver while `exit` destroys it, and in a child of `fork`, where it is the parent's.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use afterglow_renderer::{Error, Gate};

use crate::stall;
use crate::thread::{self, Uncancellable};

thread_local! {
    static IS_EXITING_THREAD: Cell<bool> = const { Cell::new(false) };
    /// Whether the thread is in [`Gate::wait_for_display`]. Whatever else it runs then is a signal handler or a window
    /// procedure, and the interrupted call holds locks of wgpu's and of the driver's.
    static IS_WAITING_FOR_DISPLAY: Cell<bool> = const { Cell::new(false) };
}

#[derive(Debug)]
pub(crate) struct ExitGate {
    process: u32,
    is_closed: AtomicBool,
    driver_is_gone: AtomicBool,
    /// Counts what is being made or destroyed. It is no lock, since making one thing can evict another from a cache.
    visits: AtomicUsize,
}

struct Visit<'a> {
    gate: &'a ExitGate,
    _uncancellable: Uncancellable,
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.gate.visits.fetch_sub(1, SeqCst);
    }
}

impl Default for ExitGate {
    fn default() -> Self {
        let process = std::process::id();
        Self { process, is_closed: false.into(), driver_is_gone: false.into(), visits: 0.into() }
    }
}

impl ExitGate {
    /// Shuts out every other thread, and waits for those that are inside.
    pub fn close(&self) {
        IS_EXITING_THREAD.set(true);
        if !self.is_closed.swap(true, SeqCst) {
            // A game's signal handler most often interrupts a swap, and that visit never ends.
            let own_visits = usize::from(IS_WAITING_FOR_DISPLAY.get());
            stall::wait_until(|| self.visits.load(SeqCst) == own_visits);
        }
    }

    /// From now on not even the exiting thread destroys anything.
    pub fn give_up_driver(&self) {
        self.driver_is_gone.store(true, SeqCst);
    }

    /// A child has none of the renderer's threads, and any lock that one of them held stays locked.
    pub fn is_in_child(&self) -> bool {
        self.process != std::process::id()
    }

    /// Whether this thread has to keep out. It is not made to wait, since an exit handler may join it.
    pub fn shuts_out(&self) -> bool {
        self.is_closing() && !IS_EXITING_THREAD.get() || IS_WAITING_FOR_DISPLAY.get() || self.is_in_child()
    }

    fn visit(&self) -> Option<Visit<'_>> {
        // Counted before the check, so that `close` either waits for this visit or prevents it.
        self.visits.fetch_add(1, SeqCst);
        Some(Visit { gate: self, _uncancellable: Uncancellable::begin() }).filter(|_| !self.shuts_out())
    }
}

impl Gate for ExitGate {
    fn enter(&self, make: &mut dyn FnMut()) -> Result<(), Error> {
        match self.visit() {
            Some(_visit) => make(),
            None if self.is_in_child() => return Err(Error::Forked),
            None => return Err(Error::Device("the process is ending".into())),
        }
        Ok(())
    }

    fn destroy(&self, destroy: &mut dyn FnMut()) {
        if let Some(_visit) = self.visit()
            && !self.driver_is_gone.load(SeqCst)
        {
            destroy();
        }
    }

    fn wait_for_display(&self, call: &mut dyn FnMut()) {
        if let Some(_visit) = self.visit() {
            IS_WAITING_FOR_DISPLAY.set(true);
            scopeguard::defer!(IS_WAITING_FOR_DISPLAY.set(false));
            call();
        }
    }

    fn start_threads(&self, call: &mut dyn FnMut()) {
        thread::without_signals(call);
    }

    fn is_closing(&self) -> bool {
        self.is_closed.load(SeqCst)
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;

    #[test]
    fn only_the_exiting_thread_compiles_and_it_waits_only_once() {
        let gate = ExitGate::default();
        gate.close();
        let start = Instant::now();
        // As from a signal handler that interrupts a compile.
        gate.enter(&mut || gate.close()).unwrap();
        assert!(start.elapsed() < Duration::from_secs(1));
        std::thread::scope(|scope| assert!(scope.spawn(|| gate.enter(&mut || ())).join().unwrap().is_err()));
    }
}
