//! `fork`, after which the child has the parent's memory and none of its threads.

use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fs, ptr};

/// How many threads the parent had. In a child, those whose stacks have not been [retired](retire_parents_threads).
static THREADS_AT_FORK: AtomicUsize = AtomicUsize::new(0);

/// Notes, just before a `fork`, what the child will need to know.
pub fn prepare() {
    THREADS_AT_FORK.store(fs::read_dir("/proc/self/task").map_or(0, Iterator::count), Relaxed);
}

/// Forgets that again in the parent.
pub fn resume_parent() {
    THREADS_AT_FORK.store(0, Relaxed);
}

/// Whether this thread may be in the handler of a crash, as a crash reporter that forks is. A signal is blocked while
/// its handler runs.
pub fn may_be_handling_crash() -> bool {
    // SAFETY: a set of signals is plain data, and each call gets a valid pointer to one.
    unsafe {
        let mut blocked = std::mem::zeroed();
        libc::pthread_sigmask(libc::SIG_BLOCK, ptr::null(), &mut blocked);
        let crashes = [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGABRT];
        crashes.into_iter().any(|signal| libc::sigismember(&blocked, signal) == 1)
    }
}

/// Makes it safe for a child of `fork` to start threads. Anywhere else it does nothing.
///
/// Mesa's exit handler joins the threads that it started in the parent. A thread's handle lies in its stack, and glibc
/// gives the parent's stacks to the child's new threads, or unmaps them. The handler then waits for ever for a thread
/// that is not its own, or crashes. So detached threads that only sleep take those stacks first, and a join of one of
/// them fails at once.
pub fn retire_parents_threads() {
    extern "C" fn sleep(_: *mut c_void) -> *mut c_void {
        loop {
            // SAFETY: it has no preconditions.
            unsafe { libc::pause() };
        }
    }
    // The thread that called `fork` has kept its own stack.
    for _ in 1..THREADS_AT_FORK.swap(0, Relaxed) {
        // SAFETY: the pointer is valid, and the library is never unloaded from under the thread.
        crate::thread::without_signals(|| unsafe {
            let mut thread = 0;
            if libc::pthread_create(&mut thread, ptr::null(), sleep, ptr::null_mut()) == 0 {
                libc::pthread_detach(thread);
            }
        });
    }
}
