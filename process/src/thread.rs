//! Starting threads in someone else's process, and putting off the cancelling of the program's own.

use std::io;
use std::marker::PhantomData;
use std::thread::{Builder, JoinHandle};

/// Drivers compile shaders on the calling thread, and recurse deeply.
const STACK: usize = 8 << 20;

/// Starts a thread that takes none of the program's signals. A handler that ran there could wait for that very thread,
/// and a signal that the program blocks in order to read it would end the process.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    without_signals(|| Builder::new().name(name.into()).stack_size(STACK).spawn(work))
}

/// Runs `start` while the program's signals wait. The threads that it makes inherit that mask.
///
/// Faults are left out, so a crash still reaches the program's handler.
#[cfg(unix)]
pub fn without_signals<T>(start: impl FnOnce() -> T) -> T {
    // SAFETY: a set of signals is plain data, and each call gets valid pointers to one.
    unsafe {
        let mut blocked = std::mem::zeroed();
        let mut before = std::mem::zeroed();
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

/// There are no signals to block.
#[cfg(not(unix))]
pub fn without_signals<T>(start: impl FnOnce() -> T) -> T {
    start()
}

/// While this lives, a `pthread_cancel` of the thread is put off.
///
/// Cancelling unwinds the stack from inside a system call, such as a wait in the GPU's driver or for the X server. That
/// would leave their locks held, and Rust aborts when such an unwind meets an entry point. SDL 1.2's `SDL_KillThread`
/// cancels, and the thread then ends at its next such call outside the driver.
#[must_use = "it lasts until it is dropped"]
pub struct Uncancellable {
    #[cfg(target_os = "linux")]
    state_before: libc::c_int,
    /// The state belongs to the thread.
    _not_send: PhantomData<*const ()>,
}

#[cfg(target_os = "linux")]
unsafe extern "C" {
    fn pthread_setcancelstate(state: libc::c_int, before: *mut libc::c_int) -> libc::c_int;
}

impl Uncancellable {
    /// Puts cancelling off.
    pub fn begin() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            state_before: {
                const PTHREAD_CANCEL_DISABLE: libc::c_int = 1;
                let mut before = 0;
                // SAFETY: the pointer is valid.
                unsafe { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &mut before) };
                before
            },
            _not_send: PhantomData,
        }
    }
}

impl Drop for Uncancellable {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        // SAFETY: the pointer is valid, and the state is one that this thread had.
        unsafe {
            pthread_setcancelstate(self.state_before, &mut 0)
        };
    }
}
