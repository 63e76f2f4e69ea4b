//! What the driver does around a `fork`, after which the child has the parent's memory and none of its threads.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use afterglow_process::{HostedDevice, destructors, fork};

use super::process::{guard, hosted_device};

/// Whether this is a child in which a new thread could be given the stack of one of the GPU driver's.
static HAS_SPARE_STACKS: AtomicBool = AtomicBool::new(false);

/// Whether the GPU's driver holds a device of another process, whether or not this one has since opened its own.
static IS_CHILD: AtomicBool = AtomicBool::new(false);

/// Comes during `exit`, before the dynamic loader runs the libraries' destructors.
pub fn spare_parents_device() {
    if IS_CHILD.load(Relaxed) {
        destructors::disarm_nvidias();
    }
}

/// Comes before a thread is started, if the device may not have been opened in this process yet.
pub fn prepare_to_start_thread() {
    if HAS_SPARE_STACKS.swap(false, Relaxed) {
        fork::retire_parents_threads();
    }
}

/// Adds the handlers, unless this process has inherited them.
pub fn protect() {
    static HANDLERS: Once = Once::new();
    // SAFETY: the library is never unloaded, so the handlers last.
    HANDLERS.call_once(|| unsafe {
        libc::pthread_atfork(Some(prepare), Some(resume_parent), Some(leave_context));
    });
}

/// The driver's exit handlers run in the child too, and would wait for ever for a lock that a worker held.
extern "C" fn prepare() {
    // A crash reporter would wait for a lock that the crashed call holds.
    if !fork::may_be_handling_crash() {
        guard(|| hosted_device().map(HostedDevice::prepare_for_fork));
        guard(fork::note_drivers_threads);
    }
}

extern "C" fn resume_parent() {
    if !fork::may_be_handling_crash() {
        fork::forget_drivers_threads();
        guard(|| hosted_device().map(HostedDevice::resume));
    }
}

/// The child's GL calls do nothing until it binds a context, since the one that it has cannot draw.
extern "C" fn leave_context() {
    super::context::disown();
    IS_CHILD.store(true, Relaxed);
    HAS_SPARE_STACKS.store(true, Relaxed);
    if !fork::may_be_handling_crash() {
        fork::detach_drivers_threads();
    }
}
