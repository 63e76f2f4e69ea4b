//! How the program's threads hold what the GPU's driver has made.

use std::ops::Deref;
use std::sync::{Arc, Weak};

use super::{Gate, Gpu};
use crate::Error;

/// Shares a value that holds wgpu's objects, and drops it only if the [`Gate`] allows. Compares by identity.
#[derive(Debug)]
pub(crate) struct Handle<T>(Arc<Owner<T>>);

/// A [`Handle`] that does not keep its value alive.
#[derive(Debug)]
pub(crate) struct WeakHandle<T>(Weak<Owner<T>>);

#[derive(Debug)]
struct Owner<T> {
    /// `None` only while it is dropped.
    value: Option<T>,
    gate: Arc<dyn Gate>,
}

impl Gpu {
    /// Has the GPU's driver `make` something, unless the gate keeps this thread out.
    pub(crate) fn make<T>(&self, make: impl FnOnce() -> Result<T, Error>) -> Result<Handle<T>, Error> {
        // A gate is a trait object, which can take neither a `FnOnce` by value nor a type to return.
        let mut make = Some(make);
        let mut made = None;
        self.gate.enter(&mut || made = make.take().map(|make| make()))?;
        let value = made.expect("a gate that lets a thread in runs its work")?;
        Ok(Handle(Arc::new(Owner { value: Some(value), gate: self.gate.clone() })))
    }
}

impl<T> Handle<T> {
    /// Whether it was made by `gpu`, or by a device that `gpu` replaces or is replaced by. Only those share a gate.
    pub fn shares_gate_with(&self, gpu: &Gpu) -> bool {
        Arc::ptr_eq(&self.0.gate, &gpu.gate)
    }

    pub fn downgrade(&self) -> WeakHandle<T> {
        WeakHandle(Arc::downgrade(&self.0))
    }
}

impl<T> WeakHandle<T> {
    pub fn upgrade(&self) -> Option<Handle<T>> {
        self.0.upgrade().map(Handle)
    }

    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl<T> Drop for Owner<T> {
    fn drop(&mut self) {
        self.gate.destroy(&mut || self.value = None);
        // If it is still here, the gate has refused.
        std::mem::forget(self.value.take());
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.value.as_ref().expect("a handle keeps its owner alive")
    }
}

impl<T> Clone for Handle<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Handle<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Handle<T> {}
