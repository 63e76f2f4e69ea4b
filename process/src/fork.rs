//! `fork`, after which the child has the parent's memory and none of its threads.

use std::cell::Cell;
use std::ffi::c_void;
use std::ops::Range;
use std::{fs, ptr};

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

thread_local! {
    /// What [`note_drivers_threads`] found. All of a `fork`'s handlers run on the thread that calls it, or on its copy.
    static DRIVERS_THREADS: Cell<Vec<libc::pthread_t>> = const { Cell::new(Vec::new()) };
}

/// Comes just before a `fork`, in the parent.
pub fn note_drivers_threads() {
    let _ = DRIVERS_THREADS.try_with(|threads| threads.set(crate::driver_threads::handles()));
}

/// Comes just after a `fork`, in the parent.
pub fn forget_drivers_threads() {
    let _ = DRIVERS_THREADS.try_with(Cell::take);
}

/// Comes just after a `fork`, in the child, and makes a join of one of the driver's threads fail at once.
///
/// Mesa's exit handler joins them, and glibc 2.43 waits for ever for a thread that only the parent has.
pub fn detach_drivers_threads() {
    for thread in DRIVERS_THREADS.try_with(Cell::take).unwrap_or_default() {
        // SAFETY: the thread was running at the `fork`, so its handle lies in a stack that the child has not yet had the
        // chance to unmap. For one that is detached already the call only fails.
        unsafe { libc::pthread_detach(thread) };
    }
}

/// Makes it safe for a child of `fork` to start threads and to exit. Call it only in such a child.
///
/// Mesa's exit handler joins the threads that it started in the parent. A thread's handle lies in its stack, and in the
/// child glibc counts those stacks as spare: it gives them to new threads, and unmaps the oldest whenever a thread is
/// joined. The handler then waits for ever for a thread that is not its own, or crashes. So detached threads that only
/// sleep take all of the spare stacks first, and a join of one of them fails at once.
///
/// This cannot be done at the `fork` itself, since the child may still need data on another thread's stack, such as
/// the arguments for `exec`.
pub fn retire_parents_threads() {
    let mapped_before = mapped_addresses();
    // glibc maps a new stack only when it has no spare one left.
    while let Some(sleeper) = start_sleeper() {
        let took_spare_stack = mapped_before.iter().any(|range| range.contains(&(sleeper as usize)));
        if !took_spare_stack {
            break;
        }
    }
}

/// Starts a detached thread that sleeps for ever, on a stack of the default size as Mesa's threads have.
fn start_sleeper() -> Option<libc::pthread_t> {
    extern "C" fn sleep(_: *mut c_void) -> *mut c_void {
        loop {
            // SAFETY: it has no preconditions.
            unsafe { libc::pause() };
        }
    }
    crate::thread::without_signals(|| {
        let mut thread = 0;
        // SAFETY: the pointer is valid, and the library is never unloaded from under the thread.
        if unsafe { libc::pthread_create(&mut thread, ptr::null(), sleep, ptr::null_mut()) } != 0 {
            return None;
        }
        // SAFETY: the thread has just been started, and nothing else knows of it yet.
        unsafe { libc::pthread_detach(thread) };
        Some(thread)
    })
}

/// The process's mappings, or none if it has no `/proc`.
fn mapped_addresses() -> Vec<Range<usize>> {
    // Each line starts with a range, such as `7f4dad200000-7f4dad226000`.
    let range_of = |line: &str| {
        let (start, rest) = line.split_once('-')?;
        let (end, _) = rest.split_once(' ')?;
        Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
    };
    let maps = fs::read("/proc/self/maps").unwrap_or_default();
    String::from_utf8_lossy(&maps).lines().filter_map(range_of).collect()
}
