//! What the driver does around a `fork`, after which the child has the parent's memory and none of its threads.

use std::sync::Once;

use afterglow_process::{HostedDevice, fork};

use super::process::{guard, hosted_device};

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
    }
}

extern "C" fn resume_parent() {
    if !fork::may_be_handling_crash() {
        guard(|| hosted_device().map(HostedDevice::resume));
    }
}

/// The child's GL calls do nothing until it binds a context, since the one that it has cannot draw.
extern "C" fn leave_context() {
    super::context::disown();
}
