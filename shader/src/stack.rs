//! A stack for deep recursion, since the caller may be a game's thread with little to spare.

pub(crate) use platform::{CAN_SWITCH, on_new_stack};

/// The targets for which corosensei can switch stacks. `Cargo.toml` has the same list.
#[cfg(any(
    all(any(unix, windows), any(target_arch = "x86", target_arch = "x86_64")),
    all(unix, any(target_arch = "arm", target_arch = "aarch64", target_arch = "riscv64")),
))]
mod platform {
    use corosensei::stack::DefaultStack;

    pub const CAN_SWITCH: bool = true;

    /// Runs `work` on the calling thread, but on a new stack of `bytes`. Only the pages that it touches take memory.
    /// A panic passes to the caller.
    pub fn on_new_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> std::io::Result<T> {
        let stack = DefaultStack::new(bytes)?;
        #[cfg(unix)]
        let _signals = DeferredSignals::begin();
        Ok(corosensei::on_stack(stack, work))
    }

    /// While this lives, the thread's signals wait, except for faults.
    ///
    /// The program's handlers expect the thread's own stack. A garbage collector that stops threads with a signal scans
    /// from the handler's frame up to that stack's base, and from another stack it would run into unmapped memory.
    #[cfg(unix)]
    struct DeferredSignals {
        mask_before: libc::sigset_t,
    }

    #[cfg(unix)]
    impl DeferredSignals {
        fn begin() -> Self {
            // SAFETY: a set of signals is plain data, and each call gets valid pointers to one.
            unsafe {
                let mut deferred = std::mem::zeroed();
                let mut mask_before = std::mem::zeroed();
                libc::sigfillset(&mut deferred);
                for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP, libc::SIGSYS] {
                    libc::sigdelset(&mut deferred, fault);
                }
                libc::pthread_sigmask(libc::SIG_BLOCK, &deferred, &mut mask_before);
                Self { mask_before }
            }
        }
    }

    #[cfg(unix)]
    impl Drop for DeferredSignals {
        fn drop(&mut self) {
            // SAFETY: the pointer is to a mask that this thread had.
            unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.mask_before, std::ptr::null_mut()) };
        }
    }
}

/// The other targets, such as WebAssembly, where [`NESTING`](crate::glsl::limits::NESTING) is lower instead.
#[cfg(not(any(
    all(any(unix, windows), any(target_arch = "x86", target_arch = "x86_64")),
    all(unix, any(target_arch = "arm", target_arch = "aarch64", target_arch = "riscv64")),
)))]
mod platform {
    pub const CAN_SWITCH: bool = false;

    pub fn on_new_stack<T>(_bytes: usize, work: impl FnOnce() -> T) -> std::io::Result<T> {
        Ok(work())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_reaches_the_caller() {
        let panic = std::panic::catch_unwind(|| on_new_stack(1 << 20, || std::panic::panic_any(7)));
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&7));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_signal_waits_until_the_thread_is_back_on_its_own_stack() {
        use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

        static IS_HANDLED: AtomicBool = AtomicBool::new(false);
        extern "C" fn handle(_: libc::c_int) {
            IS_HANDLED.store(true, SeqCst);
        }
        // SAFETY: the handler only stores to an atomic, and no other test uses this signal.
        unsafe { libc::signal(libc::SIGUSR1, handle as *const () as libc::sighandler_t) };
        let raise = || {
            // SAFETY: the signal has a handler.
            unsafe { libc::raise(libc::SIGUSR1) };
            IS_HANDLED.load(SeqCst)
        };
        assert!(!on_new_stack(1 << 20, raise).unwrap());
        assert!(IS_HANDLED.load(SeqCst));
    }
}
