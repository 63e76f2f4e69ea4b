//! Keeping other threads out of the GPU's driver while `exit` destroys it.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use parking_lot::RwLock;

use crate::Error;

/// A signal handler may call `exit` in the middle of a compile, which then never ends.
const LONGEST_COMPILE: Duration = Duration::from_secs(10);

thread_local!(static IS_EXITING_THREAD: Cell<bool> = const { Cell::new(false) });

#[derive(Debug, Default)]
pub(crate) struct Exit {
    has_begun: AtomicBool,
    /// Read for as long as a compile or an allocation lasts.
    inside: RwLock<()>,
}

impl Exit {
    /// Shuts out every other thread, and waits for those that are inside.
    pub fn begin(&self) {
        IS_EXITING_THREAD.set(true);
        // Many exit handlers call this, and a compile that never ends must not cost each of them the whole wait.
        if !self.has_begun.swap(true, SeqCst) {
            drop(self.inside.try_write_for(LONGEST_COMPILE));
        }
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun.load(SeqCst)
    }

    /// Whether another thread is ending the process. This one is not made to wait, since an exit handler may join it.
    pub fn shuts_out(&self) -> bool {
        self.has_begun() && !IS_EXITING_THREAD.get()
    }

    /// Has the GPU's driver `make` something, unless this thread is shut out.
    pub fn enter<T>(&self, make: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let _inside = self.inside.read();
        if self.shuts_out() { Err(Error::Device("the process is ending".into())) } else { make() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exiting_thread_compiles_and_it_waits_only_once() {
        let (exit, start) = (Exit::default(), std::time::Instant::now());
        exit.begin();
        let interrupted = || {
            exit.begin();
            Ok(start.elapsed())
        };
        assert!(exit.enter(interrupted).unwrap() < LONGEST_COMPILE);
        std::thread::scope(|scope| assert!(scope.spawn(|| exit.enter(|| Ok(()))).join().unwrap().is_err()));
    }
}
