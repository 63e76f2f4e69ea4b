//! The renderer's threads, which live in someone else's process.

use std::io;
use std::thread::{Builder, JoinHandle};

/// Drivers compile shaders on the calling thread, and recurse deeply.
const STACK: usize = 8 << 20;

/// Starts a thread that takes none of the program's signals. A handler that ran there could wait for that very thread,
/// and a signal that the program blocks in order to read it would end the process.
pub(crate) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    without_signals(|| Builder::new().name(name.into()).stack_size(STACK).spawn(work))
}

/// The threads that `start` makes inherit its mask. Faults are left out, so a crash still reaches the program's handler.
#[cfg(unix)]
pub(crate) fn without_signals<T>(start: impl FnOnce() -> T) -> T {
    // SAFETY: a set of signals is plain data, and each call gets valid pointers to one.
    unsafe {
        let (mut blocked, mut before) = (std::mem::zeroed(), std::mem::zeroed());
        libc::sigfillset(&mut blocked);
        for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP, libc::SIGSYS] {
            libc::sigdelset(&mut blocked, fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut before);
        let started = start();
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, std::ptr::null_mut());
        started
    }
}

#[cfg(not(unix))]
pub(crate) fn without_signals<T>(start: impl FnOnce() -> T) -> T {
    start()
}
