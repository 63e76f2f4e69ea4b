//! How a host keeps the program's threads out of the GPU's driver while `exit` tears that down, or after `fork`.

use std::pin::Pin;

use crate::Error;

/// Puts its caller's stack aside and lets a page's event loop run, until a future is over.
pub type Suspender = fn(Pin<&mut dyn Future<Output = ()>>);

/// Decides whether the calling thread may make and destroy wgpu's objects.
pub trait Gate: Send + Sync + std::fmt::Debug {
    /// Runs `make`, which calls the GPU's driver, or says why this thread must keep out of it.
    fn enter(&self, make: &mut dyn FnMut()) -> Result<(), Error>;

    /// Runs `destroy` only if the GPU's driver can still be called. Otherwise what it would have freed is leaked.
    fn destroy(&self, destroy: &mut dyn FnMut());

    /// Runs `call`, which calls the GPU's driver and may wait there for the display, unless this thread must keep out.
    fn wait_for_display(&self, call: &mut dyn FnMut()) {
        call();
    }

    /// Runs `call`, in which the GPU's driver may start threads of its own.
    fn start_threads(&self, call: &mut dyn FnMut()) {
        call();
    }

    /// The way to wait in a browser, if the host has one. Native back ends do their own waiting.
    fn suspender(&self) -> Option<Suspender> {
        None
    }

    /// Whether the process has begun to end, so that the driver should be called only if there is no other way.
    fn is_closing(&self) -> bool;
}

/// The gate of a host that has no reason to close it.
#[derive(Debug)]
pub struct OpenGate;

impl Gate for OpenGate {
    fn enter(&self, make: &mut dyn FnMut()) -> Result<(), Error> {
        make();
        Ok(())
    }

    fn destroy(&self, destroy: &mut dyn FnMut()) {
        destroy();
    }

    fn is_closing(&self) -> bool {
        false
    }
}
