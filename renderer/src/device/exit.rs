//! Keeping other threads out of the GPU's driver while `exit` destroys it.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use parking_lot::RwLock;

/// A signal handler may call `exit` in the middle of a compile, which then never ends.
const LONGEST_COMPILE: Duration = Duration::from_secs(10);

thread_local!(static IS_EXITING_THREAD: Cell<bool> = const { Cell::new(false) });

#[derive(Debug, Default)]
pub(crate) struct Exit {
    has_begun: AtomicBool,
    /// Read for as long as a compile lasts.
    compiles: RwLock<()>,
}

impl Exit {
    /// Shuts out every other thread, and waits for their compiles.
    pub fn begin(&self) {
        IS_EXITING_THREAD.set(true);
        // Many exit handlers call this, and a compile that never ends must not cost each of them the whole wait.
        if !self.has_begun.swap(true, SeqCst) {
            drop(self.compiles.try_write_for(LONGEST_COMPILE));
        }
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun.load(SeqCst)
    }

    /// Whether another thread is ending the process. This one is not made to wait, since an exit handler may join it.
    pub fn shuts_out(&self) -> bool {
        self.has_begun() && !IS_EXITING_THREAD.get()
    }

    /// Runs `compile`, unless this thread is shut out.
    pub fn compile<T>(&self, compile: impl FnOnce() -> Option<T>) -> Option<T> {
        let _compiling = self.compiles.read();
        if self.shuts_out() { None } else { compile() }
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
            Some(start.elapsed())
        };
        assert!(exit.compile(interrupted).unwrap() < LONGEST_COMPILE);
        std::thread::scope(|scope| assert_eq!(scope.spawn(|| exit.compile(|| Some(()))).join().unwrap(), None));
    }
}
