//! Keeping out of the GPU's driver while `exit` destroys it, and in a child of `fork`, where it is the parent's.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use crate::{Error, Uncancellable, stall};

thread_local!(static IS_EXITING_THREAD: Cell<bool> = const { Cell::new(false) });

#[derive(Debug)]
pub(crate) struct Exit {
    process: u32,
    has_begun: AtomicBool,
    driver_is_gone: AtomicBool,
    /// Counts what is being made or destroyed. It is no lock, since making one thing can evict another from a cache.
    visits: AtomicUsize,
}

struct Visit<'a> {
    exit: &'a Exit,
    _uncancellable: Uncancellable,
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.exit.visits.fetch_sub(1, SeqCst);
    }
}

impl Default for Exit {
    fn default() -> Self {
        let process = std::process::id();
        Self { process, has_begun: false.into(), driver_is_gone: false.into(), visits: 0.into() }
    }
}

impl Exit {
    /// Shuts out every other thread, and waits for those that are inside.
    pub fn begin(&self) {
        IS_EXITING_THREAD.set(true);
        if !self.has_begun.swap(true, SeqCst) {
            stall::retry(|| (self.visits.load(SeqCst) == 0).then_some(()));
        }
    }

    /// From now on not even the exiting thread destroys anything.
    pub fn give_up_driver(&self) {
        self.driver_is_gone.store(true, SeqCst);
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun.load(SeqCst)
    }

    /// A child has none of the renderer's threads, and any lock that one of them held stays locked.
    pub fn is_in_child(&self) -> bool {
        self.process != std::process::id()
    }

    /// Whether this thread has to keep out. It is not made to wait, since an exit handler may join it.
    pub fn shuts_out(&self) -> bool {
        self.has_begun() && !IS_EXITING_THREAD.get() || self.is_in_child()
    }

    /// Has the GPU's driver `make` something, unless this thread is shut out.
    pub fn enter<T>(&self, make: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        match self.visit() {
            Some(_visit) => make(),
            None if self.is_in_child() => Err(Error::Forked),
            None => Err(Error::Device("the process is ending".into())),
        }
    }

    /// Drops `value`, or leaks it if the driver cannot be asked.
    pub fn destroy<T>(&self, value: T) {
        match self.visit() {
            Some(_visit) if !self.driver_is_gone.load(SeqCst) => drop(value),
            _ => std::mem::forget(value),
        }
    }

    fn visit(&self) -> Option<Visit<'_>> {
        // Counted before the check, so that `begin` either waits for this visit or prevents it.
        self.visits.fetch_add(1, SeqCst);
        Some(Visit { exit: self, _uncancellable: Uncancellable::begin() }).filter(|_| !self.shuts_out())
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;

    #[test]
    fn only_the_exiting_thread_compiles_and_it_waits_only_once() {
        let (exit, start) = (Exit::default(), Instant::now());
        exit.begin();
        let interrupted = || {
            exit.begin();
            Ok(start.elapsed())
        };
        assert!(exit.enter(interrupted).unwrap() < Duration::from_secs(1));
        std::thread::scope(|scope| assert!(scope.spawn(|| exit.enter(|| Ok(()))).join().unwrap().is_err()));
    }
}
